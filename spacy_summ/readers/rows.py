"""One record, from its JSON."""

import json
from collections.abc import Iterable
from itertools import chain
from typing import Any

from ..errors import SummarizerError
from ..structure.dates import ORDERS, known_date, shared_orders
from .columns import find_columns
from .formats import Reading
from .records import Item
from .streams import MAX_DEPTH, not_text, too_deep


def parse_record(item: Item, options: Reading) -> dict[str, Any]:
    """A task, or a row whose fields have the names in `options`. Either has an id."""
    if item.format == "error":
        raise SummarizerError(item.data.decode())
    try:
        record = json.loads(item.data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise not_text(item.where) from None
    except RecursionError:
        raise too_deep(item.where) from None
    except ValueError as error:
        reason = getattr(error, "msg", error)
        raise SummarizerError(
            f"{item.where} is not valid JSON ({reason}). Write one JSON object on each line."
        ) from None
    check_depth(record, item.where)
    if isinstance(record, dict) and "documents" not in record:
        keys = list(record)
        record |= {name: record[keys[i]] for name, i in find_columns(keys, options).items()}
        if options.text_column in record:
            name = record.get(options.id_column)
            name = item.where if name in (None, "") else name
            record["id"] = name if isinstance(name, int) else str(name)
    if not isinstance(record, dict) or not isinstance(record.get("id"), str | int):
        raise SummarizerError(
            f"{item.where} must be a JSON object with an 'id' and 'documents'; or with "
            f"{options.text_column!r}, or another field named by --text-column."
        )
    return record


def check_depth(value: Any, name: str) -> None:
    """Refuse parsed JSON that is nested past the limit, which later steps would recurse into."""
    level: list[Any] = [[value]]
    for _ in range(MAX_DEPTH + 1):
        inner = chain.from_iterable(v.values() if isinstance(v, dict) else v for v in level)
        if not (level := [v for v in inner if isinstance(v, dict | list)]):
            return
    raise too_deep(name)


def settle_dates(documents: Iterable[Any]) -> None:
    """Where 01/25/2024 shows how the dates of one file are written, 01/02/2024 is clear too."""
    dated = [entry for entry in documents if isinstance(entry, dict) and entry.get("date")]
    orders = shared_orders(entry["date"] for entry in dated)
    for entry in dated if 0 < len(orders) < len(ORDERS) else ():
        entry["date"] = known_date(entry["date"], orders) or entry["date"]
