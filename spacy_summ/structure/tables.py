"""How the row of a table is written in a document's text, whatever its format was."""

import re
from collections.abc import Iterable, Sequence

_BAR = re.compile(r"(?<!\\)\|")
_SIGNS, _CLOSERS = frozenset("$£€¥"), frozenset((")", "%", ")%", "%)"))


def row_text(cells: Iterable[str]) -> str:
    """Empty cells stay, so that the columns line up."""
    written = (" ".join(cell.split()).replace("|", r"\|") for cell in cells)
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in written)


def closed_up(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Accounts are typeset with a column for each currency sign and closing mark, and empty ones
    for space. Any other table stays as it is."""
    found = [list(row) for row in rows]
    if not any(cell in _SIGNS or cell in _CLOSERS for row in found[1:] for cell in row[1:]):
        return found
    for row in found:
        for column in range(len(row) - 1, 1, -1):
            if row[column - 1] in _SIGNS or (row[column] in _CLOSERS and row[column - 1]):
                row[column - 1 : column + 1] = row[column - 1] + row[column], ""
    used = sorted({0, *(column for row in found for column, cell in enumerate(row) if cell)})
    # Where a row has no sign, its figure stands beside an empty cell.
    groups: list[list[int]] = []
    filled = {
        column: {i for i, row in enumerate(found) if any(row[column : column + 1])}
        for column in used
    }
    for column in used:
        last = groups[-1][-1] if groups else 0
        if (
            last
            and last == column - 1
            and len(groups[-1]) == 1
            and not filled[last] & filled[column]
        ):
            groups[-1].append(column)
        else:
            groups.append([column])
    return [["".join(row[group[0] : group[-1] + 1]) for group in groups] for row in found]


def cells(row: str) -> list[str]:
    """The cells of a row with bars between them. Any other row is one cell."""
    parts = _BAR.split(row.strip())
    parts = parts[not parts[0] : len(parts) - (len(parts) > 1 and not parts[-1])]
    return [part.strip().replace(r"\|", "|") for part in parts]
