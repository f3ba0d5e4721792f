"""Two ways to put coreference chains in a sentence-by-term matrix (Steinberger et al. 2005)."""

from bisect import bisect_left

import numpy as np

from ...text.arrays import TextArrays
from ..anaphora import Chains
from ..vectors import Vectors, content_words


def added_counts(text: TextArrays, chains: Chains) -> Vectors:
    """Term counts, with a further column for each chain: how often each sentence mentions it."""
    start = np.array([start for chain in chains for start, _ in chain], dtype=int)
    chain = np.repeat(np.arange(len(chains)), [len(chain) for chain in chains])
    sentence, content = text.sentences_at(start), content_words(text)
    kept = (sentence >= 0) & (start < text.token_end[sentence]) & text.is_prose[sentence]
    row = np.append(text.words.sentence[content], sentence[kept])
    column = np.append(text.words.term[content], len(text.terms) + chain[kept])
    return Vectors.counting(row, column, (len(text), len(text.terms) + len(chains)))


def substituted_counts(text: TextArrays, chains: Chains) -> Vectors:
    """Term counts, as if every mention were written like the first of its chain."""
    substitution = _Substitution(text, chains)
    prose = np.flatnonzero(text.is_prose)
    terms = list(map(substitution.terms, text.token_start[prose], text.token_end[prose]))
    row = np.repeat(prose, [len(in_sentence) for in_sentence in terms])
    column = np.array([term for in_sentence in terms for term in in_sentence], dtype=int)
    return Vectors.counting(row, column, (len(text), len(text.terms)))


class _Substitution:
    def __init__(self, text: TextArrays, chains: Chains) -> None:
        # A chain may well start in a heading, though headings get no row.
        content = content_words(text) | ~text.words.is_stop
        self._tokens = text.words.token[content].tolist()
        self._terms = text.words.term[content].tolist()
        firsts, anaphors = [], []
        for number, chain in enumerate(chains):
            # Not an opening "he": that would erase the name.
            first = next((mention for mention in chain if self._written(*mention)), None)
            if first is not None:
                firsts.append((first, number))
                anaphors += [(start, end, number) for start, end in chain if (start, end) != first]
        self._anaphors = sorted(anaphors, key=lambda anaphor: (anaphor[0], -anaphor[1]))
        # In text order, so that "its budget" is "Australia's budget" before "it" stands for that.
        self._wording: dict[int, list[int]] = {}
        for first, number in sorted(firsts, key=lambda entry: (entry[0][1], -entry[0][0])):
            self._wording[number] = sorted(set(self.terms(*first)))

    def terms(self, start: int, end: int) -> list[int]:
        """The terms of these tokens, with the outermost anaphors replaced."""
        low, high = bisect_left(self._anaphors, (start,)), bisect_left(self._anaphors, (end,))
        terms: list[int] = []
        for first, last, chain in self._anaphors[low:high]:
            if start <= first and last <= end and chain in self._wording:
                terms += self._written(start, first) + self._wording[chain]
                start = last
        return terms + self._written(start, end)

    def _written(self, start: int, end: int) -> list[int]:
        return self._terms[bisect_left(self._tokens, start) : bisect_left(self._tokens, end)]
