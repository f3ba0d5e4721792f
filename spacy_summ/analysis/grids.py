"""The rows of a text as grids of cells, whether bars, tabs or only spaces part them."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ..structure.document import FURNITURE, ROW
from ..structure.tables import cells
from ..text.arrays import TextArrays

YEAR = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?!\d|[,.]\d)")

_PERIOD = re.compile(rf"(?:[A-Z][a-z]+\.? (?:\d\d?, )?)?{YEAR.pattern}")
_FIGURE = re.compile(r"\W*\d")
_RULE = re.compile(r"[-=:+|_ \t]*")
_SPACED_CELL = re.compile(r"(?:[$£€] +)?\S+(?: \S+)*")
_TYPED_FIGURES = re.compile(r"(?:\s+(?:[$£€]\s*)?(?:[-(]?[$£€]?\d[\d,.]*\)?[%p]?\)?|[-–—]))+$")
_TYPED_FIGURE = re.compile(r"(?:[$£€]\s*)?\S+")
_WIDEST_MARGIN = 200  # characters


class Grid(NamedTuple):
    heads: dict[int, list[str]]
    """The cells of each row of column heads, by its sentence."""
    body: dict[int, list[str]]
    unaligned: set[int]
    """Rows whose cells may not be under their heads."""
    earliest: int
    """The first sentence after the table before it."""


def grids(arrays: TextArrays) -> list[Grid]:
    return arrays.derived("grids", lambda: list(_grids(arrays)))


def _grids(arrays: TextArrays) -> Iterator[Grid]:
    sentences, earliest = arrays.sentences, 0
    read = (i for i, sentence in enumerate(sentences) if sentence.label != FURNITURE)
    runs = groupby(read, lambda i: (sentences[i].label == ROW, arrays.document[i]))
    for run in (run for (is_row, _), run in runs if is_row):
        rows = {i: _line(arrays, i) for i in run if not _RULE.fullmatch(sentences[i].text)}
        if not rows:
            continue
        split = _cells(list(rows.values()))
        grid = Grid({}, {}, set(), earliest)
        first = min(rows)
        is_underlined = len(rows) > 1 and split[0] and _RULE.fullmatch(sentences[first + 1].text)
        # The reader of PDFs tells heads by their look, and its tables are often only forms.
        is_typeset = arrays.block_of(first).page and "|" in rows[first]
        has_heads = is_underlined or (not is_typeset and _opens_with_heads(split))
        for place, (i, line) in enumerate(rows.items()):
            row = split[place] or _figures(line)
            is_head = arrays.block_of(i).level == 0 or _are_years(row)
            if is_head and grid.body:
                yield grid
                grid = Grid({}, {}, set(), earliest := i)
            if is_head or (place == 0 and has_heads):
                grid.heads[i] = row
            else:
                grid.body[i] = row
                if not split[place] and any(len(head) != len(row) for head in grid.heads.values()):
                    grid.unaligned.add(i)
        yield grid
        earliest = max(rows) + 1 if grid.body else earliest


def _line(arrays: TextArrays, sentence: int) -> str:
    """A row as it is in the text, with the margin that tells which column it starts in."""
    text, block = arrays.tokens.text, arrays.block_of(sentence)
    if "|" in arrays.sentences[sentence].text:
        return arrays.sentences[sentence].text
    before = text[max(block.start - _WIDEST_MARGIN, 0) : block.start]
    return before[len(before.rstrip(" \t")) :] + text[block.start : block.end]


def _cells(lines: list[str]) -> list[list[str]]:
    """Those of each line; none where nothing shows which columns they are in."""
    if any("|" in line for line in lines):
        return [row if len(row := cells(line)) > 1 or line[0] == "|" else [] for line in lines]
    tabbed = [[cell.strip() for cell in line.split("\t")] for line in lines]
    # Tabs part cells if no row has more of them than the first, and else only line them up.
    if all(1 < len(row) <= len(tabbed[0]) for row in tabbed) and all(tabbed[0][1:]):
        return tabbed
    spaced = [list(_SPACED_CELL.finditer(line.expandtabs().replace("\xa0", " "))) for line in lines]
    width = max(map(len, spaced))
    columns = [
        (min(cell.start() for cell in column), max(cell.end() for cell in column))
        for column in zip(*(row for row in spaced if len(row) == width))
    ]
    is_lined_up = width > 1 and all(a[1] <= b[0] for a, b in zip(columns, columns[1:]))
    return [_in_columns(row, columns, is_lined_up) for row in spaced]


def _in_columns(
    row: list[re.Match], columns: list[tuple[int, int]], is_lined_up: bool
) -> list[str]:
    texts = [re.sub(r"^([$£€]) +", r"\1", cell[0]) for cell in row]
    if len(row) == len(columns) > 1:
        return texts
    placed = [""] * len(columns)
    for cell, text in zip(row, texts):
        overlaps = [min(cell.end(), end) - max(cell.start(), start) for start, end in columns]
        column = overlaps.index(max(overlaps))
        if not is_lined_up or placed[column] or sum(overlap > 0 for overlap in overlaps) > 1:
            return []
        placed[column] = text
    return placed


def _figures(line: str) -> list[str]:
    """A label, and the figures at the end of a line in which single spaces part them."""
    line = " ".join(line.split())
    if not (figures := _TYPED_FIGURES.search(" " + line[-400:])):
        return [line]
    label = line[: max(len(line) - len(figures[0]), 0)]
    return [label, *("".join(cell.split()) for cell in _TYPED_FIGURE.findall(figures[0]))]


def _are_years(row: list[str]) -> bool:
    filled = [cell for cell in row[1:] if cell]
    return len(filled) > 1 and all(map(_PERIOD.fullmatch, filled))


def _opens_with_heads(rows: list[list[str]]) -> bool:
    """Many tables do not mark their heads. Words over a column of figures are heads."""
    first, *body = rows
    if len(first) < 2 or not all(first[1:]) or len(body) < 2 - (len(first) > 2):
        return False
    columns = ([row[i] for row in body if row[i : i + 1] > [""]] for i in range(1, len(first)))
    has_figures = any(2 * len(list(filter(_FIGURE.match, col))) > len(col) for col in columns)
    return has_figures and all(map(YEAR.fullmatch, filter(_FIGURE.match, first[1:])))
