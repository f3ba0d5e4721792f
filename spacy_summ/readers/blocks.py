"""Headings, list items and table rows, in the plain text that the sentence finder knows."""

from collections.abc import Iterable, Sequence

LONGEST_CELL = 25  # words; a table with more in a cell only lays out prose


def heading(text: str, level: int) -> str:
    return text.strip() and f"{'#' * min(max(level, 1), 6)} {' '.join(text.split())}"


def list_item(text: str) -> str:
    return text.strip() and f"- {text.strip()}"


def table_row(cells: Sequence[str]) -> str:
    filled = [cell for cell in cells if cell.strip()]
    if len(filled) < 2 or any(len(cell.split()) > LONGEST_CELL for cell in filled):
        return join_blocks(filled)
    return f"| {' | '.join(' '.join(cell.split()) for cell in filled)} |"


def join_blocks(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map(str.strip, blocks)))
