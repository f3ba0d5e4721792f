"""Find a page's tables by their figures, which stand in columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median
from typing import NamedTuple

from ...structure.typeset import Line, around
from .lines import Row

ROW_GAP = 6  # heights of the type, between two rows of figures

_SIGN = re.compile(r"(?:US|[A-Z])?[$£€¥]")
_AMOUNT = r"[-+–−(]? ?(?:[A-Z]{0,2}[$£€¥])? ?[-+–−(]? ?\.?\d(?:[\d,.]*\d)?"
_FIGURE = re.compile(
    rf"(?:{_AMOUNT}(?: ?[-–] ?{_AMOUNT})? ?\)? ?(?:%|m|bn|p|k|x|pts?|bps)? ?\)?"
    r"|[$£€¥]? ?[-–—]+ ?%?|n/?[am]|N/?[AM]|nil|\*+)(?: ?[*†⁰¹²³⁴-⁹⁽⁾ᵃ-ᶻ,])*"
)
_CLOSER = re.compile(r"[%)]+|pts?|bps|[⁰¹²³⁴-⁹⁽⁾ᵃ-ᶻ,]+")
YEAR = re.compile(r"(?:19|20)\d\d(?:/\d\d)?\W*[⁰¹²³⁴-⁹⁽⁾ᵃ-ᶻ]*")
_BETWEEN_FIGURES = re.compile(r"(?<=[\d)%—]) (?=[$£€¥(\d—])")
_ENDS_IN_SIGN = re.compile(r"(.*\S) ([$£€¥])")
UNIT = re.compile(r"\(.*\)|.*\b(?:in (?:[mb]illions|thousands))\b.*[^.:]", re.IGNORECASE)


class Figures(NamedTuple):
    row: int
    label: Line | None
    cells: list[Line]


@dataclass
class Table:
    figures: list[Figures]
    taken: dict[int, list[Line]] = field(default_factory=dict)

    @cached_property
    def columns(self) -> list[Line]:
        """The fullest rows set the columns, so that a stray cell does not merge two."""
        boxes: list[Line] = []
        for figures in sorted(self.figures, key=lambda figures: -len(figures.cells)):
            for cell in figures.cells:
                over = [i for i, column in enumerate(boxes) if cell.overlap(column) > 0]
                if len(over) == 1:
                    boxes[over[0]] = around([boxes[over[0]], cell])
                elif not over:
                    boxes.append(cell)
        return sorted(boxes, key=lambda column: column.left)

    @cached_property
    def left(self) -> float:
        labels = [figures.label for figures in self.figures if figures.label]
        if not labels:
            return self.columns[0].left
        usual = median(label.left for label in labels)
        return min(label.left for label in labels if label.right > usual - label.size)

    def within(self, row: Row) -> Row:
        right = self.columns[-1].right
        return [line for line in row if line.right > self.left and line.left < right]

    def column_of(self, line: Line) -> int:
        """From 1; the labels are column 0."""
        first = self.columns[0].left
        is_unit = len(line.text) > 10 and UNIT.fullmatch(line.text) and line.left < first
        if is_unit or line.right < first - 2 * line.size or line.left < self.left + line.size:
            return 0 if self.left < first else 1
        return 1 + max(range(len(self.columns)), key=lambda i: line.overlap(self.columns[i]))

    def is_title(self, line: Line) -> bool:
        """Centred over the labels as well as the figures."""
        middle = (self.left + self.columns[-1].right) / 2
        has_labels = self.columns[0].left - self.left > 8 * line.size
        is_centred = abs((line.left + line.right) / 2 - middle) < 2 * line.size
        return has_labels and is_centred and not UNIT.fullmatch(line.text)

    def is_prose(self, line: Line) -> bool:
        is_long = line.right > self.columns[0].right and line.text.count(" ") > 5
        starts_left = line.left < (self.left + self.columns[0].left) / 2
        return (is_long and starts_left) or (line.text[-1] == "." and line.text.count(" ") > 5)


def to_cells(row: Row) -> Row:
    """A figure with its currency sign and its closing marks, which stand apart from it."""
    if len(row) < 2:
        return row
    cells: Row = []
    sign = ""
    parts = [part for run in row for part in _parted(run)]
    for line, after in zip(parts, [*parts[1:], None]):
        if _SIGN.fullmatch(line.text) and not (after and after.text == "%"):  # else both are heads
            sign = line.text
        elif cells and _CLOSER.fullmatch(line.text) and _FIGURE.fullmatch(cells[-1].text):
            cells[-1] = cells[-1]._replace(text=cells[-1].text + line.text)
        else:
            text, sign = sign + line.text, ""
            if match := _ENDS_IN_SIGN.fullmatch(text):
                text, sign = match.groups()
            cells.append(line._replace(text=text.replace(" ", "") if is_figure(text) else text))
    return cells


def _parted(line: Line) -> Iterator[Line]:
    """Figures that stand so close that they were read as one run."""
    parts = _BETWEEN_FIGURES.split(line.text)
    if len(parts) == 1 or not all(is_figure(part) or _SIGN.fullmatch(part) for part in parts):
        yield line
        return
    width, left = line.width / len(line.text), line.left
    for part in parts:
        yield line._replace(text=part, left=left, right=left + width * len(part))
        left += width * (len(part) + 1)


def is_figure(text: str) -> bool:
    return _FIGURE.fullmatch(text) is not None


def _figures(number: int, row: Row) -> Iterator[Figures]:
    """The runs of figures in a row, each with the line before it. Years alone are heads."""
    # A figure is "f". A few characters between two, such as "to", are "s" and join their run.
    shape = "".join("f" if is_figure(x.text) else "s" if len(x.text) < 9 else " " for x in row)
    for run in re.finditer("f(?:s?f)*", shape):
        start, end = run.span()
        if start == 0 and end > 2 and YEAR.fullmatch(row[0].text):
            start = 1
        cells = row[start:end]
        years = sum(YEAR.fullmatch(cell.text) is not None for cell in cells)
        are_years = 2 * years > shape.count("f", start, end)
        if not are_years and (start or len(cells) > 1 or len(row) == 1):
            yield Figures(number, row[start - 1] if start else None, cells)


def find_tables(rows: Sequence[Row]) -> list[Table]:
    groups: list[list[Figures]] = []
    for number, row in enumerate(rows):
        for figures in _figures(number, row):
            above = (table for table in groups[:-5:-1] if _goes_on(table, figures, rows))
            if table := next(above, None):
                table.append(figures)
            elif figures.label or figures.cells[1:]:
                groups.append([figures])
    return [Table(figures) for figures in groups]


def _goes_on(table: list[Figures], figures: Figures, rows: Sequence[Row]) -> bool:
    last = table[-1]
    above, box = around([c for f in table[-3:] for c in f.cells]), around(figures.cells)
    if last.row == figures.row or box.overlap(above) < 0:
        return False
    lines = [line for row in rows[last.row + 1 : figures.row] for line in row]
    if box.bottom - above.bottom > (ROW_GAP + 1.5 * min(len(lines), 4)) * box.size:
        return False
    # Prose or the heads of another table would stand over the figures, as a centred label may.
    over = (line for line in lines if line.overlap(above) > line.size)
    return all(line.left < above.left and line.text.isupper() for line in over)
