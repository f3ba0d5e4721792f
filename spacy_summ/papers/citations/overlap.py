"""Compare the sentences of one paper with texts from outside it, word by word."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex

from ...analysis.vectors import Vectors
from ...lang.profile import Profile, phrase_words
from ...text.arrays import TextArrays
from ...text.lexicon import describer
from ..metadata import Paper
from .links import without_marks

MOST_CITATIONS = 200  # of one paper; those from the most cited papers are kept

_WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+")


def plain_words(text: str, language: Profile) -> list[str]:
    return _WORD.findall(text) if language.spaced else phrase_words(text, language)


class Phrase(NamedTuple):
    """A text from outside the paper, as stems."""

    terms: set[str]
    bigrams: set[tuple[str, str]]
    content: Counter[str]
    """The uses of each term that is no stop word."""


class PaperTerms:
    """Results have a row for each sentence of the paper, and a column for each phrase."""

    def __init__(self, text: TextArrays, rows: slice, paper: Paper, abstract: str) -> None:
        self.text, self.rows, self.paper, self.abstract = text, rows, paper, abstract
        self.size = rows.stop - rows.start
        self.words = slice(*text.words.sentence.searchsorted([rows.start, rows.stop]))
        self.sentence = text.words.sentence[self.words] - rows.start
        used, self.term = np.unique(text.words.term[self.words], return_inverse=True)
        self.stems = [text.terms[term] for term in text.words.term[self.words].tolist()]
        self._columns = {text.terms[term]: column for column, term in enumerate(used.tolist())}
        content, shape = ~text.words.is_stop[self.words], (self.size, len(used))
        self.counts = Vectors.counting(self.sentence[content], self.term[content], shape)
        self.idf = self.counts.isf()
        self.guides, self.guide_weights = _guides(paper, abstract)
        self.guide_phrases = list(map(self.phrase, self.guides))

    def phrase(self, text: str) -> Phrase:
        language = self.text.language
        described = list(map(describer(language.lang), plain_words(text, language)))
        terms = [term for _, term, _ in described]
        content = Counter(term for form, term, _ in described if form not in language.stop_words)
        return Phrase(set(terms), set(pairwise(terms)), content)

    def jaccard(self, phrases: Sequence[Phrase]) -> np.ndarray:
        """The sum of 2^idf over the shared terms, divided by the size of the union."""
        ours, theirs = self.counts.boolean().matrix(), np.minimum(self._counts_in(phrases), 1)
        sizes = ours.sum(axis=1)[:, None] + [len(phrase.content) for phrase in phrases]
        return (ours @ (theirs * 2 ** self.idf[:, None])) / np.maximum(sizes - ours @ theirs, 1)

    def cosine(self, phrases: Sequence[Phrase]) -> np.ndarray:
        """Between tf-idf vectors."""
        ours = self.counts.weighted(self.idf).normalized().matrix()
        theirs = self._counts_in(phrases) * self.idf[:, None]
        return ours @ (theirs / np.maximum(np.linalg.norm(theirs, axis=0), 1e-12))

    def bigram_share(self, phrases: Sequence[Phrase], most: int = 1) -> np.ndarray:
        """With one phrase, this is each sentence's ROUGE-2 precision against it. A bigram counts
        in full once `most` of the phrases have it."""
        holders = Counter(bigram for phrase in phrases for bigram in phrase.bigrams)
        return self.mean_by_bigram({pair: min(n / most, 1) for pair, n in holders.items()})

    def mean_by_bigram(self, worth: Mapping[tuple[str, str], float]) -> np.ndarray:
        """The mean worth of each sentence's bigrams."""
        values = np.array([worth.get(bigram, 0) for bigram in pairwise(self.stems)])
        is_inside = np.diff(self.sentence) == 0
        totals = np.bincount(self.sentence[1:], values * is_inside, self.size)
        return totals / np.maximum(self.text.word_count[self.rows] - 1, 1)

    def mean_by_word(self, values: np.ndarray, padding: int = 0) -> np.ndarray:
        """Each sentence's mean of its words' `values`, and of `padding` more that have 0."""
        totals = np.bincount(self.sentence, values, self.size)
        return totals / np.maximum(self.text.word_count[self.rows] + padding, 1)

    def _counts_in(self, phrases: Sequence[Phrase]) -> np.ndarray:
        counts = np.zeros((len(self.idf), len(phrases)))
        for number, phrase in enumerate(phrases):
            for term in phrase.content.keys() & self._columns.keys():
                counts[self._columns[term], number] = phrase.content[term]
        return counts


def _guides(paper: Paper, abstract: str) -> tuple[list[str], np.ndarray]:
    """The citing sentences, and weights for them that sum to 1. A paper that nothing cites is
    described by its title and abstract instead."""
    citations = sorted(paper.citations, key=lambda c: -c.citation_count)[:MOST_CITATIONS]
    if not citations:
        return [paper.title, abstract], np.array([0.5, 0.5])
    # By raw counts, one famous paper would drown the rest, and a new one count for nothing.
    weights = 1 + np.log1p([citing.citation_count for citing in citations])
    return [without_marks(citing.text) for citing in citations], weights / weights.sum()
