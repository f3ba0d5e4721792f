"""A page's tables as rows of cells, under their heads."""

from collections.abc import Sequence
from itertools import takewhile

from ...lang.en.headings import ACCOUNTS, OPEN_END
from ...lang.en.tables import ONE_YEARS_HEAD
from ...structure.document import ROW
from ...structure.tables import row_text
from ...structure.typeset import Line, Piece, around
from .figures import UNIT, YEAR, Table, find_tables, is_figure, to_cells
from .lines import Row

HEAD_GAP = 2.6  # heights of the type
MOST_HEADS = 7  # lines


def tables(page: int, rows: Sequence[Row]) -> tuple[list[list[Piece]], list[Row]]:
    """The rows of each table, and the lines that are in none."""
    cells = [to_cells(row) for row in rows]
    table_rows, changed = [], set()
    for table in find_tables(cells):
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
        count = len(list(takewhile(is_figure, reversed(words))))
        is_date = count == 2 and not paragraph.lines[1:] and YEAR.fullmatch(words[-1])
        if count < (1 if paragraph.lines[2:] else 2) or is_date:
            return []
        text = row_text([" ".join(words[:-count]), *words[-count:]])
        level = 0 if count > 1 and all(map(YEAR.fullmatch, words[-count:])) else None
        rows.append(Piece(paragraph.page, [line._replace(text=text, lead=0)], ROW, level))
    return rows[::-1]


def _written(page: int, table: Table, rows: Sequence[Row]) -> list[Piece]:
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
    return [
        Piece(page, [box._replace(text=row_text(cells), lead=0)], ROW, level)
        for part, level in ((heads, 0), (body, None))
        for cells, box in part
    ]


def _in_columns(table: Table, lines: Row) -> list[str]:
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
        is_open = above[0].count("(") > above[0].count(")") or OPEN_END.search(above[0])
        is_next_group = any(above[1:]) and cells[0].endswith(":")
        is_wrapped = (is_open and not is_next_group) or cells[0][:1].islower()
        is_wrapped = is_wrapped or not (above[0] and cells[0])
        if is_close and is_wrapped and not (any(above[1:]) and any(cells[1:])):
            body[-1] = [f"{a} {b}".strip() for a, b in zip(above, cells)], around([place, box])
            return
    body.append((cells, box))


def _above(table: Table, first: int, rows: Sequence[Row]) -> tuple[int, list[Row]]:
    """The row at which the labels start, and the lines of the heads, from the top."""
    heads: list[Row] = []
    start, labels, below = first, first, table.figures[0].cells[0]
    for number in range(first - 1, max(first - 4 - MOST_HEADS, -1), -1):
        lines = table.within(rows[number])
        if not lines:
            continue
        is_far = below.bottom - lines[0].bottom > HEAD_GAP * below.size * (1 if heads else 1.5)
        if is_far or any(table.is_prose(x) and not UNIT.fullmatch(x.text) for x in lines):
            break
        if not lines[1:] and heads and (table.is_title(lines[0]) or ACCOUNTS.search(lines[0].text)):
            break
        if table.column_of(lines[-1]) or UNIT.fullmatch(lines[0].text):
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


def _heads(table: Table, heads: list[Row]) -> list[tuple[list[str], Line]]:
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


def _over_years(table: Table, heads: Row, below: list[Row]) -> dict[Line, range]:
    """The columns of each head that stands alone over a run of years, and over none of them."""
    years = {table.column_of(x): x for lines in below for x in lines if YEAR.fullmatch(x.text)}
    runs: list[list[int]] = []
    for column in sorted(years.keys() - {0}):
        run = runs[-1] if runs else []
        is_again = any(years[other].text[:4] == years[column].text[:4] for other in run)
        if is_again or run[-1:] != [column - 1]:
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


def _spanned(table: Table, heads: Row) -> dict[Line, range]:
    """The columns under each head, if they are centred over groups of columns."""
    spans = {}
    columns, end = table.columns, len(table.columns)
    for head in reversed(heads):
        middle = (head.left + head.right) / 2
        groups = ((a, b) for b in range(end, 0, -1) for a in range(b - 1))  # the widest first
        offsets = {(a, b): (columns[a].left + columns[b - 1].right) / 2 - middle for a, b in groups}
        group = next((g for g, offset in offsets.items() if abs(offset) < 2 * head.size), None)
        is_narrow = head.text.count(" ") < 2 and any(head.overlap(c) > 0 for c in columns)
        if group is None or (is_narrow and len(heads) * 2 > len(columns)):
            return {}
        end, spans[head] = group[0], range(group[0] + 1, group[1] + 1)
    return spans
