"""A text's tables as rows and cells, and a row in words that need no table around them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..lang.en import tables as en
from ..structure.document import HEADING, ROW
from ..text.arrays import TextArrays
from .grids import YEAR, Grid, grids

UNIT_REACH = 4  # sentences and headings above a table
LONGEST_CONTEXT = 14  # words, of a group's or a table's name
MOST_CELLS = 8  # in a row's statement

_NOTE_MARK = re.compile(
    r" ?[⁰¹²³⁴-⁹⁽⁾ᵃ-ᶻʰʲʳʷʸˡˢˣⁱⁿ][⁰¹²³⁴-⁹⁽⁾ᵃ-ᶻʰʲʳʷʸˡˢˣⁱⁿ,]*$|(?: \((?:\d|[a-h])\))+$"
)
_CENTS = re.compile(r"\d\.\d\d")
_DIGIT = re.compile(r"\d")
_SIGN = re.compile(r"[$£€¥]")


class Row(NamedTuple):
    sentence: int
    label: str
    cells: list[str]
    """Those after the label."""
    group: str
    """The last label above it that has no cells, such as "Revenues:"."""
    is_member: bool
    """Whether it is one of that group, which no sum has closed yet."""
    is_aligned: bool = True
    """Whether it is known which column each cell is in."""


class Table(NamedTuple):
    heads: list[str]
    """One for each cell of a row; none if the table has none."""
    unit: str
    rows: list[Row]
    subject: str
    """What stands over the labels."""

    @property
    def years(self) -> list[int]:
        """For each column, the one year that its head names, else 0."""
        named = [YEAR.findall(head) for head in self.heads]
        return [int(years[0]) if len(years) == 1 else 0 for years in named]


def tables(arrays: TextArrays) -> list[Table]:
    bodied = (grid for grid in grids(arrays) if grid.body)
    return arrays.derived("tables", lambda: [_table(arrays, grid) for grid in bodied])


def head_rows(arrays: TextArrays) -> list[int]:
    return [sentence for grid in grids(arrays) for sentence in grid.heads]


def row_statements(
    arrays: TextArrays, sentences: Iterable[int], query: str | None = None
) -> dict[int, str]:
    """For those of `sentences` that are rows under column heads, their `statement`."""
    wanted = {i for i in sentences if arrays.sentences[i].label == ROW}
    rows = ((table, row) for table in (tables(arrays) if wanted else ()) for row in table.rows)
    return {
        row.sentence: words
        for table, row in rows
        if row.sentence in wanted and (words := statement(table, row, query=query))
    }


def statement(table: Table, row: Row, in_context: bool = True, query: str | None = None) -> str:
    """Such as "Revenue (in millions), 2024: $182; 2023: $160."; empty if no cell has a head.
    `in_context` names its group or its table, without which "Europe" could be of anything.
    Of a wide row it gives the cells that `query` asks for, else the first."""
    # A word without a head is part of the row's name. A figure without one means nothing.
    pairs = [(h, c) for h, c in zip(table.heads, row.cells) if c and (h or c[0].isalpha())]
    is_contents = en.CONTENTS.fullmatch("".join(table.heads))
    # Words under years head the next table.
    is_head = any(table.years) and not _DIGIT.search("".join(row.cells))
    if not any(head for head, _ in pairs) or not row.is_aligned or is_contents or is_head:
        return ""
    label = full_label(row)
    if in_context and label == row.label and not (en.SUM.match(label) and " " in label):
        context = row.group if row.is_member else table.subject
        if context.lower() not in label.lower() and context.count(" ") < LONGEST_CONTEXT:
            label = f"{context}, {label}"
    has_own_unit = en.OWN_UNIT.search(label) or all("%" in cell for cell in row.cells if cell)
    unit = f" ({table.unit})" if table.unit and not has_own_unit else ""
    opening = f"{label}{unit}, ".lstrip() if label or unit else ""
    shown = _asked(pairs, query) if query and len(pairs) > MOST_CELLS else pairs[:MOST_CELLS]
    values = "; ".join(f"{head}: {cell}" if head else cell for head, cell in shown)
    return opening + values.removesuffix(".") + "."


def _asked(pairs: list[tuple[str, str]], query: str) -> list[tuple[str, str]]:
    """The heads and cells that share the most with `query`, and those that name the row. If none
    stands out, any may be the answer, so all stay. "Nov" matches "November"."""
    asked = set(_stems(query))
    heads = [asked.intersection(_stems(head)) for head, _ in pairs]
    common = set.intersection(*heads)
    best = [bool(words - common) and not any(words < other for other in heads) for words in heads]
    if not any(best):
        return pairs
    return [
        (head, cell)
        for (head, cell), is_best in zip(pairs, best)
        if is_best or not _DIGIT.search(cell) or asked.intersection(_stems(cell))
    ]


def _stems(words: str) -> list[str]:
    return [word[:3] if word.isalpha() else word for word in re.findall(r"\w+", words.casefold())]


def full_label(row: Row) -> str:
    """With its group's name, where it says too little alone."""
    is_rate = en.OWN_UNIT.search(row.group) and not en.OWN_UNIT.search(row.label)
    is_rate = is_rate and (" " not in row.label or bool(_CENTS.search("".join(row.cells[:1]))))
    is_bare = is_rate or row.label.lower() in ("", en.TOTAL)
    return ", ".join(filter(None, (row.group, row.label))) if is_bare else row.label


def _table(arrays: TextArrays, grid: Grid) -> Table:
    heads, body = list(grid.heads.values()), list(grid.body.items())
    rows, group, is_open = [], "", False
    for sentence, (label, *rest) in body:
        label = _NOTE_MARK.sub("", en.NOTE_REFERENCE.sub("", label)).rstrip(": ")
        if any(rest):
            is_open = is_open and not en.RESULT.match(label)
            rows.append(Row(sentence, label, rest, group, is_open, sentence not in grid.unaligned))
            is_open = is_open and bool(label) and not en.SUM.match(label)
        else:
            group, is_open = label, True
    columns = _column_heads(heads)
    corner = " ".join(dict.fromkeys(row[0] for row in heads))
    first = min([*grid.heads, *grid.body])
    asides, is_near = [], True
    for i in reversed(range(max(first - UNIT_REACH, grid.earliest), first)):
        line = arrays.sentences[i].text
        if arrays.document[i] != arrays.document[first]:
            break
        if len(line) < 100 and line[-1:] != ".":
            asides.append(line)
        elif is_near:  # in prose, only a unit in brackets, under the same heading, is the table's
            asides.append(line.partition("(")[2])
        is_near &= arrays.sentences[i].label != HEADING
    places = [corner, *(cell for row in heads[:-1] for cell in row), body[0][1][0], *asides]
    unit = next(filter(None, map(en.UNIT.search, places)), None)
    if unit and all(en.UNIT.search(head) for head in columns if head):
        unit = None if any(columns) else unit
    words = _in_sentence(unit[0]) if unit else ""
    # Only a table's first and last rows have the sign of its currency.
    sign = _SIGN.search("".join(cell for row in rows for cell in row.cells))
    words = f"{sign[0]} {words}" if sign and en.BARE_UNIT.match(words) else words
    subject = _NOTE_MARK.sub("", corner.partition("(")[0]).strip(": ")
    is_subject = not (en.UNIT.search(subject) or en.DATED.search(subject))
    return Table(columns, words, rows, subject * is_subject)


def _column_heads(heads: list[list[str]]) -> list[str]:
    """A head that spans columns goes before each one's own, unless it spans them all."""
    if not heads:
        return []
    lowest = [_NOTE_MARK.sub("", head) for head in heads[-1][1:]]
    for row in heads[-2::-1]:
        spans = (row[1:] + [""] * len(lowest))[: len(lowest)]
        is_common = len(set(filter(None, spans))) == 1 and spans[:1] != [""]
        if is_common and len(set(lowest)) == len(lowest) and any(map(YEAR.search, lowest)):
            continue
        span, is_filled = "", any(a and a == b for a, b in zip(spans, spans[1:]))
        for column, head in enumerate(lowest):
            span = spans[column] if is_filled else spans[column] or span
            lowest[column] = head if head == span else f"{span} {head}".strip()
    return lowest


def _in_sentence(unit: str) -> str:
    words = en.AND_OTHERS.sub("", unit).split()
    return " ".join(word if word in en.CURRENCIES else word.lower() for word in words)
