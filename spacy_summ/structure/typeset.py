"""Text with its place on a page and its type, as a PDF has it. y grows downward, in points."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .cleaning import CJK
from .document import PARAGRAPH

_WORD = re.compile(rf"[{CJK}]{{1,2}}|[^\s{CJK}]+")
_BOLD = re.compile(r"bold|black|heavy|demi|medi|ultra|bx|cmb\d|[-,]bd", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obl|[-,]it|(?:cm|ec|sf|bx)(?:ti|sl)", re.IGNORECASE)


class Line(NamedTuple):
    """Words on one baseline, with no wide gap between them."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    """The baseline."""
    font: str = ""
    """That of most of it."""
    fonts: frozenset[str] = frozenset()
    lead: int = 0
    """How many of its first characters are in a bold or italic font that the next are not."""

    @property
    def size(self) -> float:
        return max(self.bottom - self.top, 0.1)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def is_bold(self) -> bool:
        return is_bold(self.font)

    @property
    def is_italic(self) -> bool:
        return _ITALIC.search(self.font) is not None

    def overlap(self, other: "Line") -> float:
        """The width that the two share; negative if there is a gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)


@dataclass(eq=False)
class Piece:
    """Lines that make one block, or as much of one as a column holds."""

    page: int
    """From 0."""
    lines: list[Line]
    kind: str = PARAGRAPH
    level: int | None = None
    continues: bool = False
    """Whether it ends the sentence that the piece before it left open."""

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @cached_property
    def box(self) -> Line:
        return around(self.lines) if self.lines[1:] else self.lines[0]


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int


class FirstPages(NamedTuple):
    """What a PDF says of itself."""

    lines: Sequence[Sequence[Line]]
    """Those of each page."""
    metadata: Mapping[str, str]
    stamp: str
    """What runs along the first page's margin."""


def words_in(text: str) -> list[str]:
    """Roughly: in a script without spaces, two characters count as a word."""
    return text.split() if text.isascii() else _WORD.findall(text)


def is_bold(font: str) -> bool:
    return _BOLD.search(font) is not None


def is_emphatic(font: str) -> bool:
    return bool(_BOLD.search(font) or _ITALIC.search(font))


def around(lines: Sequence[Line]) -> Line:
    """The first line, stretched over them all."""
    _, lefts, tops, rights, bottoms, *_ = zip(*lines)
    return lines[0]._replace(left=min(lefts), top=min(tops), right=max(rights), bottom=max(bottoms))
