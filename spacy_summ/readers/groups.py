"""Rows sorted into tasks by the value of a column."""

import json
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ..errors import SummarizerError
from .columns import no_column
from .formats import Reading
from .records import Item
from .rows import parse_record, settle_dates
from .streams import too_large

BLANK = "(blank)"


def grouped(items: Iterable[Item], column: str, options: Reading) -> Iterator[Item]:
    """A task for each value, in the order in which they first occur, after any bad rows.
    Letter case does not tell values apart."""
    groups: dict[str, list[dict[str, Any]]] = {}
    files: dict[str, list[dict[str, Any]]] = {}
    sizes: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for item in items:
        if item.format not in ("record", "error"):
            raise SummarizerError(
                f"{item.where} has no columns to group by. Give a table or JSON Lines."
            )
        try:
            row = _row(item, column, options)
        except SummarizerError as error:
            yield Item.error(item.where, error)
            continue
        value = ("" if row[column] is None else str(row[column])).strip() or BLANK
        value = spellings.setdefault(value.casefold(), value)
        row["text"] = row.pop(options.text_column)
        sizes[value] += len(row["text"]) + 1
        if sizes[value] <= options.max_chars + 1:
            groups.setdefault(value, []).append(row)
            files.setdefault(item.file, []).append(row)
    if BLANK in groups:
        warnings.warn(
            f"Rows without a {column!r} are in the group {BLANK}. If they were merged cells, "
            "give the XLSX file.",
            stacklevel=2,
        )
    for rows in files.values():
        settle_dates(rows)
    for value, size in sizes.items():
        where = f"{column} {value!r}"
        if size > options.max_chars + 1:
            yield Item.error(value, too_large(where, options.max_chars))
            continue
        task = {"id": value, **_shared(groups[value]), "documents": groups.pop(value)}
        yield Item(where, "record", json.dumps(task).encode())


def _row(item: Item, column: str, options: Reading) -> dict[str, Any]:
    row = parse_record(item, options)
    if column not in row:
        raise no_column(item.where, column, row, "--group-by")
    if not isinstance(row.get(options.text_column), str):
        raise SummarizerError(f"{item.where}: {options.text_column!r} must be a string.")
    return row


def _shared(rows: list[dict[str, Any]]) -> dict[str, Any]:
    first = {key: rows[0].get(key) for key in ("query", "lang")}
    return {k: v for k, v in first.items() if v and all(row.get(k) == v for row in rows)}
