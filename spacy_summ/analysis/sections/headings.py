"""What the finders of headings share."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ...structure import furniture
from ...text.arrays import TextArrays

_LINE = re.compile(r"\S(?:[^\r\n\f\u2028\u2029]*\S)?")


class Heading(NamedTuple):
    start: int
    end: int
    label: str
    text: str


class Body:
    """One document's lines and sentences. Offsets count from the document's start."""

    def __init__(self, text: TextArrays, document: int) -> None:
        source = text.sources[document]
        self.text = text.tokens.text[source.start : source.end]
        self.language = text.language
        found = list(_LINE.finditer(self.text))
        self.lines = [match[0] for match in found]
        self.line_starts = [match.start() for match in found]
        self.offset = source.start
        first, last = np.searchsorted(text.document, [document, document + 1]).tolist()
        self.sentences = text.sentences[first:last]
        prose = [s for s in self.sentences if s.label == furniture.SENTENCE]
        self._prose_ends = [sentence.end - source.start for sentence in prose]
        self._prose_size = [0, *accumulate(len(sentence.text) for sentence in prose)]

    def line(self, index: int) -> str:
        return self.lines[index] if 0 <= index < len(self.lines) else ""

    def prose_between(self, start: int, end: int) -> int:
        """The characters of the sentences that end in that stretch."""
        first, last = (bisect_right(self._prose_ends, offset) for offset in (start, end))
        return self._prose_size[last] - self._prose_size[first]

    def follows_blank(self, index: int) -> bool:
        if not 0 < index < len(self.lines):
            return True
        gap = self.text[
            self.line_starts[index - 1] + len(self.lines[index - 1]) : self.line_starts[index]
        ]
        return gap.count("\n") > 1 or gap.count("\r") > 1 or "\f" in gap
