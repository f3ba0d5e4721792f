"""Compare the sentences of one paper with texts from outside it, word by word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import regex

from ...analysis.vectors import Vectors
from ...lang.profile import phrase_words
from ...text.arrays import TextArrays
from ...text.lexicon import describer
from ..metadata import Paper
from .marks import without_marks

MOST_CITATIONS = 200  # of one paper; those from the most cited papers are kept

_WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+")


@dataclass(frozen=True, eq=False)
class Phrases:
    """Texts as one run of terms. A term that the paper lacks has the number -1."""

    count: int
    phrase: np.ndarray
    term: np.ndarray
    is_stop: np.ndarray
    sizes: np.ndarray
    """The number of distinct content terms in each, known to the paper or not."""
    shared_term: np.ndarray
    """As `term`, but by the numbers of the whole collection."""


def bigrams(row: np.ndarray, term: np.ndarray, terms: int) -> tuple[np.ndarray, np.ndarray]:
    """The row of each pair of neighbouring known terms, and a number that stands for the pair."""
    first = np.flatnonzero((row[1:] == row[:-1]) & (term[1:] >= 0) & (term[:-1] >= 0))
    return row[first], term[first] * terms + term[first + 1]


def places_in(known: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Where each of `wanted` is in the sorted array `known`, or -1."""
    place = np.searchsorted(known, wanted)
    return np.where(np.append(known, [-2])[place] == wanted, place, -1)


class PaperTerms:
    """Results have a row for each sentence of the paper, and a column for each phrase."""

    def __init__(self, text: TextArrays, rows: slice, paper: Paper, abstract: str) -> None:
        self.text, self.rows, self.paper, self.abstract = text, rows, paper, abstract
        self.size = self.rows.stop - self.rows.start
        words = self.text.words
        self.words = slice(*np.searchsorted(words.sentence, [self.rows.start, self.rows.stop]))
        self.sentence = words.sentence[self.words] - self.rows.start
        self._shared_terms, self.term = np.unique(words.term[self.words], return_inverse=True)
        content = ~words.is_stop[self.words]
        shape = (self.size, len(self._shared_terms))
        self.counts = Vectors.counting(self.sentence[content], self.term[content], shape)
        self.idf = self.counts.isf()

    def phrases(self, texts: Sequence[str]) -> Phrases:
        language, number = self.text.language, self.text.term_number
        describe, stop_words = describer(language.lang), language.stop_words
        terms: list[int] = []
        stops: list[bool] = []
        lengths, sizes = [], []
        for text in texts:
            words = _WORD.findall(text) if language.spaced else phrase_words(text, language)
            described = list(map(describe, words))
            terms += [number.get(term, -1) for _, term, _ in described]
            stops += [form in stop_words for form, _, _ in described]
            lengths.append(len(words))
            sizes.append(len({term for form, term, _ in described if form not in stop_words}))
        phrase = np.repeat(np.arange(len(texts)), lengths)
        shared = np.array(terms, dtype=int)
        in_paper = places_in(self._shared_terms, shared)
        return Phrases(len(texts), phrase, in_paper, np.array(stops, bool), np.array(sizes), shared)

    @cached_property
    def guide_phrases(self) -> Phrases:
        return self.phrases(self.guides[0])

    @cached_property
    def guides(self) -> tuple[list[str], np.ndarray]:
        """The citing sentences, and weights for them that sum to 1. A paper that nothing cites
        is described by its title and abstract instead."""
        citations = sorted(self.paper.citations, key=lambda c: -c.citation_count)[:MOST_CITATIONS]
        if not citations:
            return [self.paper.title, self.abstract], np.array([0.5, 0.5])
        # By raw counts, one famous paper would drown the rest, and a new one count for nothing.
        weights = 1 + np.log1p([citing.citation_count for citing in citations])
        return [without_marks(citing.text) for citing in citations], weights / weights.sum()

    def jaccard(self, phrases: Phrases) -> np.ndarray:
        """The sum of 2^idf over the shared terms, divided by the size of the union."""
        holds = np.minimum(self._counts_in(phrases), 1)
        shared = self._holds @ holds
        sizes = np.bincount(self.counts.row, minlength=self.size)
        union = sizes[:, None] + phrases.sizes - shared
        return (self._holds @ (holds * 2 ** self.idf[:, None])) / np.maximum(union, 1)

    def cosine(self, phrases: Phrases) -> np.ndarray:
        """Between tf-idf vectors."""
        theirs = self._counts_in(phrases) * self.idf[:, None]
        return self._unit_vectors @ (theirs / np.maximum(np.linalg.norm(theirs, axis=0), 1e-12))

    def bigram_share(self, phrases: Phrases, most: int = 1) -> np.ndarray:
        """The mean, over a sentence's bigrams, of how many phrases have it, up to `most`.

        With one phrase, this is the sentence's ROUGE-2 precision against it.
        """
        phrase, theirs = bigrams(phrases.phrase, phrases.term, len(self.idf))
        height = max(phrases.count, 1)
        known, holders = np.unique(
            np.unique(theirs * height + phrase) // height, return_counts=True
        )
        row, ours, place = self._distinct_bigrams
        shared = np.append(holders, [0])[places_in(known, ours)]
        return self.mean_by_sentence(np.minimum(shared, most)[place] / most, row)

    def mean_by_sentence(self, values: np.ndarray, row: np.ndarray | None = None) -> np.ndarray:
        """The mean of a value that each word has."""
        row = self.sentence if row is None else row
        totals = np.bincount(row, values, self.size)
        return totals / np.maximum(np.bincount(row, minlength=self.size), 1)

    @cached_property
    def _distinct_bigrams(self) -> tuple[np.ndarray, ...]:
        row, ours = bigrams(self.sentence, self.term, len(self.idf))
        return row, *np.unique(ours, return_inverse=True)

    def _counts_in(self, phrases: Phrases) -> np.ndarray:
        kept = (phrases.term >= 0) & ~phrases.is_stop
        counts = np.zeros((len(self.idf), phrases.count))
        np.add.at(counts, (phrases.term[kept], phrases.phrase[kept]), 1)
        return counts

    @cached_property
    def _holds(self) -> Any:
        return self.counts.boolean().matrix()

    @cached_property
    def _unit_vectors(self) -> Any:
        return self.counts.weighted(self.idf).normalized().matrix()
