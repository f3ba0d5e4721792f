"""Find a page's tables of figures, with their columns and heads."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from ...lang.en.headings import ACCOUNTS, OPEN_END
from ...lang.en.tables import ONE_YEARS_HEAD
from ...structure.document import ROW
from ...structure.tables import row_text
from ...structure.typeset import Line, Piece, around
from .lines import Row

# In heights of the type.
ROW_GAP = 6  # between two rows of figures
HEAD_GAP = 2.6
MOST_HEADS = 7  # lines

_SIGN = re.compile(r"(?:US|[A-Z])?[$£€¥]")
_AMOUNT = r"[-+–−(]? ?(?:[A-Z]{0,2}[$£€¥])? ?[-+–−(]? ?\.?\d(?:[\d,.]*\d)?"
_FIGURE = re.compile(
    rf"(?:{_AMOUNT}(?: ?[-–] ?{_AMOUNT})? ?\)? ?(?:%|m|bn|p|k|x|pts?|bps)? ?\)?"
    r"|[$£€¥]? ?[-–—]+ ?%?|n/?[am]|N/?[AM]|nil|\*+)(?: ?[*†⁰¹²³⁴-⁹⁽⁾ᵃ-ᶻ,])*"
)
_CLOSER = re.compile(r"[%)]+|pts?|bps|[⁰¹²³⁴-⁹⁽⁾ᵃ-ᶻ,]+")
_YEAR = re.compile(r"(?:19|20)\d\d(?:/\d\d)?\W*[⁰¹²³⁴-⁹⁽⁾ᵃ-ᶻ]*")
_BETWEEN_FIGURES = re.compile(r"(?<=[\d)%—]) (?=[$£€¥(\d—])")
_ENDS_IN_SIGN = re.compile(r"(.*\S) ([$£€¥])")
_UNIT = re.compile(r"\(.*\)|.*\b(?:in (?:[mb]illions|thousands))\b.*[^.:]", re.IGNORECASE)


class _Figures(NamedTuple):
    row: int
    label: Line | None
    cells: list[Line]


@dataclass
class _Table:
    figures: list[_Figures]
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
        is_unit = (
            len(line.text) > 10 and _UNIT.fullmatch(line.text) and line.left < self.columns[0].left
        )
        if (
            is_unit
            or line.right < self.columns[0].left - 2 * line.size
            or line.left < self.left + line.size
        ):
            return 0 if self.left < self.columns[0].left else 1
        return 1 + max(range(len(self.columns)), key=lambda i: line.overlap(self.columns[i]))

    def is_title(self, line: Line) -> bool:
        """Centred over the labels as well as the figures."""
        middle = (self.left + self.columns[-1].right) / 2
        has_labels = self.columns[0].left - self.left > 8 * line.size
        is_centred = abs((line.left + line.right) / 2 - middle) < 2 * line.size
        return has_labels and is_centred and not _UNIT.fullmatch(line.text)

    def is_prose(self, line: Line) -> bool:
        is_long = line.right > self.columns[0].right and line.text.count(" ") > 5
        starts_left = line.left < (self.left + self.columns[0].left) / 2
        return (is_long and starts_left) or (line.text[-1] == "." and line.text.count(" ") > 5)


def tables(page: int, rows: Sequence[Row]) -> tuple[list[list[Piece]], list[Row]]:
    """The rows of each table, and the lines that are in none."""
    cells = [_cells(row) for row in rows]
    table_rows, changed = [], set()
    for table in _gathered(cells):
        if pieces := _written(page, table, cells):
            table_rows.append(pieces)
            for number, lines in table.taken.items():
                cells[number] = [line for line in cells[number] if line not in lines]
                changed.add(number)
    return table_rows, [cells[i] if i in changed else row for i, row in enumerate(rows)]


def typed_rows(paragraph: Piece) -> list[Piece]:
    """Its rows, if the paragraph is a table that was typed with single spaces."""
    rows = []
    for line in paragraph.lines[::-1]:
        words = line.text.split()
        count = len(list(takewhile(_is_figure, reversed(words))))
        is_date = count == 2 and not paragraph.lines[1:] and _YEAR.fullmatch(words[-1])
        if count < (1 if paragraph.lines[2:] else 2) or is_date:
            return []
        text = row_text([" ".join(words[:-count]), *words[-count:]])
        level = 0 if count > 1 and all(map(_YEAR.fullmatch, words[-count:])) else None
        rows.append(Piece(paragraph.page, [line._replace(text=text, lead=0)], ROW, level))
    return rows[::-1]


def _cells(row: Row) -> Row:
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
            cells.append(line._replace(text=text.replace(" ", "") if _is_figure(text) else text))
    return cells


def _parted(line: Line) -> Iterator[Line]:
    """Figures that stand so close that they were read as one run."""
    parts = _BETWEEN_FIGURES.split(line.text)
    if len(parts) == 1 or not all(_is_figure(part) or _SIGN.fullmatch(part) for part in parts):
        yield line
        return
    width, left = line.width / len(line.text), line.left
    for part in parts:
        yield line._replace(text=part, left=left, right=left + width * len(part))
        left += width * (len(part) + 1)


def _is_figure(text: str) -> bool:
    return _FIGURE.fullmatch(text) is not None


def _figures(number: int, row: Row) -> Iterator[_Figures]:
    """The runs of figures in a row, each with the line before it. Years alone are heads."""
    marks = [_is_figure(line.text) for line in row]
    start = 0
    while True in marks[start:]:
        end = start = marks.index(True, start)
        while end < len(row) and (
            marks[end] or (len(row[end].text) < 9 and True in marks[end + 1 : end + 2])
        ):
            end += 1
        if start == 0 and end > 2 and _YEAR.fullmatch(row[0].text):
            start = 1
        cells = row[start:end]
        years = sum(_YEAR.fullmatch(cell.text) is not None for cell in cells)
        are_years = 2 * years > sum(marks[start:end])
        if not are_years and (start or len(cells) > 1 or len(row) == 1):
            yield _Figures(number, row[start - 1] if start else None, cells)
        start = end


def _gathered(rows: Sequence[Row]) -> list[_Table]:
    groups: list[list[_Figures]] = []
    for number, row in enumerate(rows):
        for figures in _figures(number, row):
            above = (table for table in groups[:-5:-1] if _goes_on(table, figures, rows))
            if table := next(above, None):
                table.append(figures)
            elif figures.label or figures.cells[1:]:
                groups.append([figures])
    return [_Table(figures) for figures in groups]


def _goes_on(table: list[_Figures], figures: _Figures, rows: Sequence[Row]) -> bool:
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


def _written(page: int, table: _Table, rows: Sequence[Row]) -> list[Piece]:
    first, last = table.figures[0].row, table.figures[-1].row
    if len(table.columns) == 1 and sum(figures.label is not None for figures in table.figures) < 2:
        return []
    start, head_lines = _above(table, first, rows)
    if first == last and not head_lines and len(table.columns) < 3:
        return []
    heads = _heads(table, head_lines)
    body: list[tuple[list[str], Line]] = []
    for number in range(start, last + 1):
        if lines := table.within(rows[number]):
            table.taken[number] = lines
            _add(body, _in_columns(table, lines), around(lines))
    if not body:  # another table took its lines
        return []
    if lines := _last_words(table, rows[last + 1 : last + 2], body[-1][1]):
        table.taken[last + 1] = lines
        _add(body, _in_columns(table, lines), around(lines))
    return [
        Piece(page, [box._replace(text=row_text(cells), lead=0)], ROW, level)
        for part, level in ((heads, 0), (body, None))
        for cells, box in part
    ]


def _in_columns(table: _Table, lines: Row) -> list[str]:
    cells = [""] * (len(table.columns) + 1)
    for line in lines:
        is_label = not lines[1:] and line.left < table.columns[0].left and table.is_title(line)
        column = 0 if is_label else table.column_of(line)
        cells[column] = f"{cells[column]} {line.text}".lstrip()
    return cells


def _add(body: list[tuple[list[str], Line]], cells: list[str], box: Line) -> None:
    """A label that wraps is one row, whichever of its lines the figures stand on."""
    if body:
        above, place = body[-1]
        is_close = box.bottom - place.bottom < 1.45 * box.size and not above[0].endswith(":")
        is_open = _is_open(above[0]) and not (any(above[1:]) and cells[0].endswith(":"))
        is_wrapped = cells[0][:1].islower() or is_open or not (above[0] and cells[0])
        if is_close and is_wrapped and not (any(above[1:]) and any(cells[1:])):
            body[-1] = [f"{a} {b}".strip() for a, b in zip(above, cells)], around([place, box])
            return
    body.append((cells, box))


def _is_open(label: str) -> bool:
    return label.count("(") > label.count(")") or OPEN_END.search(label) is not None


def _last_words(table: _Table, below: Sequence[Row], last: Line) -> Row:
    lines = table.within(below[0]) if below else []
    is_end = len(lines) == 1 and lines[0].text[0].islower() and table.column_of(lines[0]) == 0
    return lines if is_end and lines[0].bottom - last.bottom < 1.45 * last.size else []


def _above(table: _Table, first: int, rows: Sequence[Row]) -> tuple[int, list[Row]]:
    """The row at which the labels start, and the lines of the heads, from the top."""
    heads: list[Row] = []
    start, labels, below = first, first, table.figures[0].cells[0]
    for number in range(first - 1, max(first - 4 - MOST_HEADS, -1), -1):
        lines = table.within(rows[number])
        if not lines:
            continue
        is_far = below.bottom - lines[0].bottom > HEAD_GAP * below.size * (1 if heads else 1.5)
        if is_far or any(table.is_prose(x) and not _UNIT.fullmatch(x.text) for x in lines):
            break
        if not lines[1:] and heads and (table.is_title(lines[0]) or ACCOUNTS.search(lines[0].text)):
            break
        if table.column_of(lines[-1]) or _UNIT.fullmatch(lines[0].text):
            start = labels
            heads.insert(0, lines)
            table.taken[number] = lines
        elif heads:
            break
        else:
            labels = number
        below = lines[0]
    if not heads and table.figures[0].label and table.figures[0].label.text[0].islower():
        start = max(labels, first - 1)
    return start, heads


def _heads(table: _Table, heads: list[Row]) -> list[tuple[list[str], Line]]:
    """A row for each line of heads that span columns, then one with each column's own head."""
    spanning = []
    lowest = [""] * (len(table.columns) + 1)
    fullest = max((sum(table.column_of(line) > 0 for line in lines) for lines in heads), default=0)
    is_upper = True
    for number, lines in enumerate(heads):
        over = [line for line in lines if table.column_of(line)]
        is_upper = is_upper and len(over) < fullest
        spans = _over_years(table, over, heads[number + 1 :])
        wider = _spanned(table, over) if is_upper else {}
        spans = wider if all(set(spans[x]) <= set(wider.get(x, ())) for x in spans) else spans
        if spans:
            cells = [""] * len(lowest)
            for line, columns in spans.items():
                cells[columns.start : columns.stop] = [line.text] * len(columns)
            spanning.append((cells, around(lines)))
        for column, text in enumerate(_in_columns(table, [x for x in lines if x not in spans])):
            lowest[column] = f"{lowest[column]} {text}".strip()
    return [*spanning, (lowest, around(heads[-1]))] if heads else []


def _over_years(table: _Table, heads: Row, below: list[Row]) -> dict[Line, range]:
    """The columns of each head that stands alone over a run of years, and over none of them."""
    years = {table.column_of(x): x for lines in below for x in lines if _YEAR.fullmatch(x.text)}
    runs: list[list[int]] = []
    for column in sorted(years.keys() - {0}):
        run = runs[-1] if runs else []
        if run[-1:] != [column - 1] or any(
            years[c].text[:4] == years[column].text[:4] for c in run
        ):
            runs.append([])
        runs[-1].append(column)
    spans = {}
    for run in (run for run in runs if run[1:]):
        box = around([years[column] for column in run])
        over = [head for head in heads if head.overlap(box) > 0]
        if len(over) == 1 and not ONE_YEARS_HEAD.search(over[0].text):
            head, outer = over[0], (years[run[0]], years[run[-1]])
            is_of_one = any(_is_aligned(head, year) for year in outer)
            if not is_of_one or head.width > (outer[1].left - outer[0].left) / (len(run) - 1):
                spans[head] = range(run[0], run[-1] + 1)
    return spans


def _is_aligned(head: Line, year: Line) -> bool:
    left, right = head.left - year.left, head.right - year.right
    return min(abs(left), abs(right), abs(left + right) / 2) < head.size / 2


def _spanned(table: _Table, heads: Row) -> dict[Line, range]:
    """The columns under each head, if they are centred over groups of columns."""
    spans = {}
    columns, end = table.columns, len(table.columns)
    for head in reversed(heads):
        middle = (head.left + head.right) / 2
        groups = [(a, b) for b in range(end, 0, -1) for a in range(b - 1)]
        centred = (
            (a, b)
            for a, b in groups
            if abs((columns[a].left + columns[b - 1].right) / 2 - middle) < 2 * head.size
        )
        group = next(centred, None)
        is_narrow = head.text.count(" ") < 2 and any(head.overlap(c) > 0 for c in columns)
        if group is None or (is_narrow and len(heads) * 2 > len(columns)):
            return {}
        end, spans[head] = group[0], range(group[0] + 1, group[1] + 1)
    return spans
