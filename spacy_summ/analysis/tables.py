"""A text's tables as rows and cells, and a row in words that need no table around them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..lang.en.tables import (
    AND_OTHERS,
    BARE_UNIT,
    CONTENTS,
    CURRENCIES,
    DATED,
    NOTE_REFERENCE,
    OWN_UNIT,
    RESULT,
    SUM,
    TOTAL,
    UNIT,
)
from ..structure.document import FURNITURE, ROW
from ..structure.tables import cells
from ..text.arrays import TextArrays

UNIT_REACH = 4  # sentences and headings above a table
LONGEST_CONTEXT = 14  # words, of a group's or a table's name
MOST_CELLS = 8  # in a row's statement

_NOTE_MARK = re.compile(
    r" ?[⁰¹²³⁴-⁹⁽⁾ᵃ-ᶻʰʲʳʷʸˡˢˣⁱⁿ][⁰¹²³⁴-⁹⁽⁾ᵃ-ᶻʰʲʳʷʸˡˢˣⁱⁿ,]*$|(?: \((?:\d|[a-h])\))+$"
)
_YEAR = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?!\d|[,.]\d)")
_PERIOD = re.compile(rf"(?:[A-Z][a-z]+\.? (?:\d\d?, )?)?{_YEAR.pattern}")
_CENTS = re.compile(r"\d\.\d\d")
_DIGIT = re.compile(r"\d")
_SIGN = re.compile(r"[$£€¥]")
_TYPED_FIGURES = re.compile(r"(?:\s+(?:[$£€]\s*)?(?:[-(]?[$£€]?\d[\d,.]*\)?[%p]?\)?|[-–—]))+$")
_TYPED_FIGURE = re.compile(r"(?:[$£€]\s*)?\S+")


class Row(NamedTuple):
    sentence: int
    label: str
    cells: list[str]
    """Those after the label."""
    group: str
    """The last label above it that has no cells, such as "Revenues:"."""
    is_member: bool
    """Whether it is one of that group, which no sum has closed yet."""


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
        found = [_YEAR.findall(head) for head in self.heads]
        return [int(years[0]) if len(years) == 1 else 0 for years in found]


def tables(text: TextArrays) -> list[Table]:
    return text.derived("tables", lambda: list(_tables(text)))


def head_rows(text: TextArrays) -> list[int]:
    rows = (i for i, sentence in enumerate(text.sentences) if sentence.label == ROW)
    heads = (i for i in rows if _is_head(text, i, _cells(text.sentences[i].text)))
    return text.derived("head rows", lambda: list(heads))


def row_statements(text: TextArrays, sentences: Iterable[int]) -> dict[int, str]:
    """For those of `sentences` that are rows under column heads, their `statement`."""
    wanted = {i for i in sentences if text.sentences[i].label == ROW}
    rows = ((table, row) for table in (tables(text) if wanted else ()) for row in table.rows)
    found = {row.sentence: statement(table, row) for table, row in rows if row.sentence in wanted}
    return {i: words for i, words in found.items() if words}


def statement(table: Table, row: Row, in_context: bool = True) -> str:
    """Such as "Revenue (in millions), 2024: $182; 2023: $160."; empty if no cell has a head.
    `in_context` names its group or its table, without which "Europe" could be of anything."""
    pairs = [f"{head}: {cell}" for head, cell in zip(table.heads, row.cells) if head and cell]
    if (
        not pairs
        or CONTENTS.fullmatch("".join(table.heads))
        or (any(table.years) and not _DIGIT.search("".join(row.cells)))
    ):
        return ""  # words under years head the next table
    label = full_label(row)
    if in_context and label == row.label and not (SUM.match(label) and " " in label):
        context = row.group if row.is_member else table.subject
        if context.lower() not in label.lower() and context.count(" ") < LONGEST_CONTEXT:
            label = f"{context}, {label}"
    has_own_unit = OWN_UNIT.search(label) or all("%" in cell for cell in row.cells if cell)
    unit = f" ({table.unit})" if table.unit and not has_own_unit else ""
    opening = f"{label}{unit}, ".lstrip() if label or unit else ""
    return opening + "; ".join(pairs[:MOST_CELLS]).removesuffix(".") + "."


def full_label(row: Row) -> str:
    """With its group's name, where it says too little alone."""
    is_rate = OWN_UNIT.search(row.group) and not OWN_UNIT.search(row.label)
    is_rate = is_rate and (" " not in row.label or bool(_CENTS.search("".join(row.cells[:1]))))
    is_bare = is_rate or row.label.lower() in ("", TOTAL)
    return ", ".join(filter(None, (row.group, row.label))) if is_bare else row.label


def _tables(text: TextArrays) -> Iterator[Table]:
    heads: list[list[str]] = []
    body: list[tuple[int, list[str]]] = []
    first = 0
    for i, sentence in enumerate([*text.sentences, None]):
        if sentence and sentence.label == FURNITURE:
            continue
        row = _cells(sentence.text) if sentence and sentence.label == ROW else None
        is_head = row is not None and _is_head(text, i, row)
        if (heads or body) and (row is None or (is_head and body)):
            if body:
                yield _table(text, first, heads, body)
            heads, body = [], []
        first = first if heads or body else i
        if row and is_head:
            heads.append(row)
        elif row and any(cell.strip("-:= ") for cell in row):
            body.append((i, row))


def _cells(row: str) -> list[str]:
    found = cells(row)
    if len(found) == 1 and (figures := _TYPED_FIGURES.search(" " + row[-400:])):
        label = row[: max(len(row) - len(figures[0]), 0)]
        return [label, *("".join(cell.split()) for cell in _TYPED_FIGURE.findall(figures[0]))]
    return found


def _is_head(text: TextArrays, sentence: int, row: list[str]) -> bool:
    """Plain text does not mark its heads, but a row of years is one."""
    filled = [cell for cell in row[1:] if cell]
    are_years = len(filled) > 1 and all(map(_PERIOD.fullmatch, filled))
    return text.blocks[text.block[sentence]].level == 0 or are_years


def _table(
    text: TextArrays, first: int, heads: list[list[str]], body: list[tuple[int, list[str]]]
) -> Table:
    rows, group, is_open = [], "", False
    for sentence, (label, *rest) in body:
        label = _NOTE_MARK.sub("", NOTE_REFERENCE.sub("", label)).rstrip(": ")
        if any(rest):
            is_open = is_open and not RESULT.match(label)
            rows.append(Row(sentence, label, rest, group, is_open))
            is_open = is_open and bool(label) and not SUM.match(label)
        else:
            group, is_open = label, True
    own = _column_heads(heads)
    corner = " ".join(row[0] for row in heads)
    above = [s.text for s in text.sentences[max(first - UNIT_REACH, 0) : first]]
    # In prose, only a unit in brackets speaks of the table.
    asides = [
        line if len(line) < 100 and line[-1:] != "." else line.partition("(")[2]
        for line in reversed(above)
        if "|" not in line
    ]
    places = [corner, *(cell for row in heads[:-1] for cell in row), body[0][1][0], *asides]
    unit = next(filter(None, map(UNIT.search, places)), None)
    if unit and all(UNIT.search(head) for head in own if head):
        unit = None if any(own) else unit
    words = _in_sentence(unit[0]) if unit else ""
    # Only a table's first and last rows have the sign of its currency.
    sign = _SIGN.search("".join(cell for row in rows for cell in row.cells))
    words = f"{sign[0]} {words}" if sign and BARE_UNIT.match(words) else words
    subject = _NOTE_MARK.sub("", corner.partition("(")[0]).strip(": ")
    is_subject = not (UNIT.search(subject) or DATED.search(subject))
    return Table(own, words, rows, subject * is_subject)


def _column_heads(heads: list[list[str]]) -> list[str]:
    """A head that spans columns goes before each one's own, unless it spans them all."""
    if not heads:
        return []
    own = [_NOTE_MARK.sub("", head) for head in heads[-1][1:]]
    for row in heads[-2::-1]:
        spans = (row[1:] + [""] * len(own))[: len(own)]
        is_common = len(set(filter(None, spans))) == 1 and spans[:1] != [""]
        if is_common and len(set(own)) == len(own) and any(map(_YEAR.search, own)):
            continue
        span = ""
        for column, head in enumerate(own):
            span = spans[column] or span
            own[column] = head if head == span else f"{span} {head}".strip()
    return own


def _in_sentence(unit: str) -> str:
    words = AND_OTHERS.sub("", unit).split()
    return " ".join(word if word in CURRENCIES else word.lower() for word in words)
