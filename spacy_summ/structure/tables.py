"""A table as a grid, and how its rows are written in a document's text, whatever its format."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

MOST_SPANS = 64  # cells that reach down into one row

_BAR = re.compile(r"(?<!\\)\|")
_SIGNS, _CLOSERS = frozenset("$£€¥"), frozenset((")", "%", ")%", "%)"))


class Cell(NamedTuple):
    text: str
    width: int = 1
    height: int = 1


def grid(rows: Iterable[Iterable[Cell]]) -> list[list[str]]:
    """Each cell's text in every place that it spans, except that a row's label is not repeated
    to its right, where it would pass for a value."""
    placed = list(_placed(rows))
    edges = sorted({column for row in placed for column in row})
    texts, spread = [], []
    for row in placed:
        size = bisect_left(edges, max((at + cell.width for at, cell in row.items()), default=0))
        texts.append([row[at].text if at in row else "" for at in edges[:size]])
        spread.append(dict[int, str]())
        for at, cell in row.items():
            places = range(bisect_left(edges, at) + 1, bisect_left(edges, at + cell.width))
            spread[-1] |= dict.fromkeys(places if at else (), cell.text)
    columns = _close_up(texts) or [[column] for column in range(len(edges))]
    return [
        [
            "".join(row[group[0] : group[-1] + 1]) or spans.get(group[0], "")
            for group in columns[: len(row)]
        ]
        for row, spans in zip(texts, spread)
    ]


def _placed(rows: Iterable[Iterable[Cell]]) -> Iterator[dict[int, Cell]]:
    """For each row, its cells and those that reach down into it, by their first column."""
    above: dict[int, Cell] = {}
    for row in rows:
        column, starts = 0, above
        for cell in row:
            while column in starts:
                column += starts[column].width
            starts[column] = cell
            column += cell.width
        yield starts
        tall = [(at, cell) for at, cell in starts.items() if cell.height > 1][:MOST_SPANS]
        above = {at: cell._replace(height=cell.height - 1) for at, cell in tall}


def row_text(cells: Iterable[str]) -> str:
    """Empty cells stay, so that the columns line up."""
    written = (" ".join(cell.split()).replace("|", r"\|") for cell in cells)
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in written)


def _close_up(rows: list[list[str]]) -> list[list[int]]:
    """Accounts are typeset with a column for each currency sign and closing mark, and empty ones
    for space. Join those to their figures, and give the columns that make each real one."""
    if not any(cell in _SIGNS or cell in _CLOSERS for row in rows[1:] for cell in row[1:]):
        return []
    filled: dict[int, set[int]] = {0: set()}
    for number, row in enumerate(rows):
        for column in range(len(row) - 1, 1, -1):
            if row[column - 1] in _SIGNS or (row[column] in _CLOSERS and row[column - 1]):
                row[column - 1 : column + 1] = row[column - 1] + row[column], ""
        for column in (column for column, cell in enumerate(row) if cell):
            filled.setdefault(column, set()).add(number)
    groups = [[0]]
    for column in sorted(filled)[1:]:
        # Where a row has no sign, its figure stands beside an empty cell.
        if column > 1 and groups[-1] == [column - 1] and not filled[column - 1] & filled[column]:
            groups[-1].append(column)
        else:
            groups.append([column])
    return groups


def cells(row: str) -> list[str]:
    """The cells of a row with bars between them. Any other row is one cell."""
    parts = _BAR.split(row.strip())
    parts = parts[not parts[0] : len(parts) - (len(parts) > 1 and not parts[-1])]
    return [part.strip().replace(r"\|", "|") for part in parts]
