"""How the row of a table is written in a document's text, whatever its format was."""

import re
from collections.abc import Iterable

_BAR = re.compile(r"(?<!\\)\|")


def row_text(cells: Iterable[str]) -> str:
    """Empty cells stay, so that the columns line up."""
    written = (" ".join(cell.split()).replace("|", r"\|") for cell in cells)
    return "|" + "".join(f" {cell} |" if cell else " |" for cell in written)


def cells(row: str) -> list[str]:
    """The cells of a row with bars between them. Any other row is one cell."""
    parts = _BAR.split(row.strip())
    parts = parts[not parts[0] : len(parts) - (len(parts) > 1 and not parts[-1])]
    return [part.strip().replace(r"\|", "|") for part in parts]
