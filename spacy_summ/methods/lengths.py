"""Measure and cut text in the unit of a budget."""

import re
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from ..lang.profile import blank
from ..selection.budget import Budget
from ..structure.cleaning import readable
from ..text.arrays import TextArrays

_WORD = re.compile(r"\S+")


class Ruler:
    """Lengths that add up: sentences fit exactly when their lengths sum to at most `limit`."""

    def __init__(self, text: TextArrays, budget: Budget) -> None:
        self.text = text
        self.separator = " " if text.language.lang not in ("zh", "ja") else ""
        self.budget = budget
        if budget.unit == "ratio":
            self.budget = Budget("words", 1)
            whole = readable(text.tokens.text)
            self.budget = budget.in_words(self.size(whole, 0, len(text.tokens.text)))
        self.counts_sentences = self.budget.unit == "sentences"
        self._gap = len(self.separator) if self.budget.unit in ("chars", "bytes") else 0
        self.limit = int(self.budget.amount) + self._gap

    def size(self, clean: str, start: int, end: int) -> int:
        """The length of `clean`, the readable form of the characters from `start` to `end`."""
        if self.budget.unit == "words" and not self.text.language.spaced:
            first, last = self.text.tokens.covering(np.array(start), np.array(end))
            return int((~self.text.tokens.is_space[first:last]).sum())
        return self.budget.size(clean)

    def lengths(self) -> np.ndarray:
        if self.counts_sentences:
            return np.ones(len(self.text), dtype=int)
        unit = self.budget.unit
        return self.text.derived(("lengths", unit), self._sizes) + self._gap

    def length(self, rewritten: str, sentence: int | None = None) -> int:
        """The length of a sentence that is not a slice of the source."""
        if self.counts_sentences:
            return 1
        if self.budget.unit == "words" and not self.text.language.spaced:
            return sum(not t.is_space for t in blank(self.text.language.lang).make_doc(rewritten))
        return self.budget.size(rewritten) + self._gap

    def cut_rewritten(self, rewritten: str) -> str:
        """The longest start of a rewritten sentence that fits: whole words, if one fits."""
        word_ends = [word.end() for word in _WORD.finditer(rewritten)]
        for stops in (word_ends, range(1, len(rewritten) + 1)):
            if fitting := bisect_right(stops, self.limit, key=lambda n: self.length(rewritten[:n])):
                return rewritten[: stops[fitting - 1]]
        return ""

    def _sizes(self) -> np.ndarray:
        return np.array([self.size(s.text, s.start, s.end) for s in self.text.sentences], dtype=int)

    def cut(self, start: int, end: int) -> int:
        """Where to stop so that the text from `start` fits: at a word, if one fits."""
        tokens = self.text.tokens
        if self.text.language.spaced:
            ends: Sequence[int] = [word.end() for word in _WORD.finditer(tokens.text, start, end)]
        else:
            ends = tokens.end[
                (tokens.end > start) & (tokens.end <= end) & ~tokens.is_space
            ].tolist()

        def size(stop: int) -> int:
            return self.size(readable(tokens.text[start:stop]), start, stop)

        for stops in (ends, range(start + 1, end + 1)):
            fitting = bisect_right(stops, self.budget.amount, key=size)
            if fitting and size(stops[fitting - 1]):  # a control character is no word
                return stops[fitting - 1]
        return start
