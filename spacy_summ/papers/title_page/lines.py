"""What a first page's lines are like: their order, their size, and where the text starts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from ...structure.typeset import Line
from ..english import cues as en

PROSE_WORDS = 4  # in lower case, in a line of running text
FULL_PAGE = 12  # lines of running text

LOWER_CASE_WORD = re.compile(r"(?<![^\s(])[a-z]{3,}(?=[.,;:)]?(?:\s|$))")


def letters(text: str) -> str:
    """For comparing titles, whatever their case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def in_order(lines: Sequence[Line]) -> list[Line]:
    """Row by row, without the lines that are only a footnote's mark."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.bottom):
        if sum(map(str.isalnum, line.text)) < 2 and line.text.strip() not in ("A", "&"):
            continue
        if rows and line.bottom - rows[-1][0].bottom < 0.3 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: line.left)]


def is_prose(line: Line) -> bool:
    return len(LOWER_CASE_WORD.findall(line.text)) >= PROSE_WORDS and "@" not in line.text


def is_same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) < 0.06 * one.size


def is_right_under(line: Line, above: Line) -> bool:
    """Whether it is the next line of the same column, with no space between them."""
    return line.overlap(above) > 0 and 0 < line.bottom - above.bottom < 1.55 * line.size


def body_size(lines: Sequence[Line]) -> float:
    sizes = Counter(round(line.size, 1) for line in lines if is_prose(line))
    # An abstract in smaller type may fill most of the page.
    usual = max(sizes, key=sizes.__getitem__, default=min(line.size for line in lines))
    return max([usual, *(size for size in sizes if sizes[size] >= FULL_PAGE / 2)])


def text_start(lines: Sequence[Line], first: int) -> int:
    """The first line from `first` on that heads the abstract, or opens running text."""
    for index in range(first, len(lines)):
        line = lines[index]
        if en.ABSTRACT.match(line.text) or en.AFTER_ABSTRACT.match(line.text):
            return index
        if is_prose(line):
            below = [other for other in lines[index + 1 : index + 7] if line.overlap(other) > 0]
            if len(below) > 1 and all(is_prose(x) and is_same_size(line, x) for x in below[:2]):
                return index
    return len(lines)
