"""Concepts: the stemmed unigrams and bigrams that a summary tries to cover."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from ..text.arrays import TextArrays


@dataclass(frozen=True, eq=False)
class Concepts:
    """Unigrams come first, numbered as their terms. An entry is one concept in one sentence;
    entries are sorted by concept, then by sentence."""

    first: np.ndarray
    second: np.ndarray
    """The second term of a bigram; -1 for a unigram."""
    entry_concept: np.ndarray
    entry_sentence: np.ndarray
    entry_word: np.ndarray
    """The word at which the concept first starts in that sentence."""
    sentence_count: int

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def is_bigram(self) -> np.ndarray:
        return self.second >= 0

    @cached_property
    def _by_sentence(self) -> tuple[np.ndarray, list[int]]:
        order = _narrow(self.entry_sentence, self.sentence_count).argsort(kind="stable")
        counts = np.bincount(self.entry_sentence, minlength=self.sentence_count)
        return self.entry_concept[order], [0, *accumulate(counts.tolist())]

    def of(self, sentence: int) -> np.ndarray:
        concept, bounds = self._by_sentence
        return concept[bounds[sentence] : bounds[sentence + 1]]

    def sum_by_concept(self, entry_values: np.ndarray | None = None) -> np.ndarray:
        return np.bincount(self.entry_concept, entry_values, len(self))

    def sum_by_sentence(self, concept_values: np.ndarray) -> np.ndarray:
        values = concept_values[self.entry_concept]
        return np.bincount(self.entry_sentence, values, self.sentence_count).astype(float)

    def group_count(self, group: np.ndarray) -> np.ndarray:
        """In how many groups each concept occurs, given ascending groups of sentences."""
        entry_group = group[self.entry_sentence]
        is_new = np.ones(len(entry_group), dtype=bool)
        is_new[1:] = (np.diff(self.entry_concept) != 0) | (np.diff(entry_group) != 0)
        return self.sum_by_concept(is_new)

    def names(self, terms: list[str]) -> list[str]:
        pairs = zip(self.first.tolist(), self.second.tolist())
        return [terms[a] if b < 0 else f"{terms[a]} {terms[b]}" for a, b in pairs]


def concepts(text: TextArrays) -> Concepts:
    return text.derived("concepts", lambda: _find(text))


def is_stop_term(text: TextArrays) -> np.ndarray:
    """A term is a stop word if most of its uses are."""
    words = text.words
    return np.bincount(words.term, words.is_stop - 0.5, len(text.terms)) >= 0


def counted_weights(text: TextArrays) -> np.ndarray:
    """The number of documents with each concept or, in one document, of sentences."""
    table = concepts(text)
    stop = np.append(is_stop_term(text), True)
    has_content = ~(stop[table.first] & stop[table.second])
    in_sentences = np.log1p(table.sum_by_concept())
    if len(text.sources) == 1:
        return has_content * (in_sentences - 0.6)
    in_leads = table.sum_by_concept((text.position == 0)[table.entry_sentence])
    return has_content * (table.group_count(text.document) - 1 + in_leads + 0.1 * in_sentences)


def _find(text: TextArrays) -> Concepts:
    word, concept, first, second = _uses(text)
    sentence = text.words.sentence.astype(np.int32, copy=False).take(word)
    is_entry = np.ones(len(word), dtype=bool)
    is_entry[1:] = (concept[1:] != concept[:-1]) | (sentence[1:] != sentence[:-1])
    # One at a time, so that a long text holds only one of them twice.
    word = word[is_entry]
    concept = concept[is_entry]
    sentence = sentence[is_entry]
    size = len(text.terms)
    first = np.concatenate([np.arange(size), first], dtype=int)
    second = np.concatenate([np.full(size, -1), second], dtype=int)
    return Concepts(first, second, concept, sentence, word, len(text))


def _uses(text: TextArrays) -> tuple[np.ndarray, ...]:
    """The word and the concept of each use, by concept; and the two terms of each bigram."""
    words, size = text.words, len(text.terms)
    term, count = _narrow(words.term, size), len(words.term)
    by_term = term.argsort(kind="stable").astype(np.int32)
    # Like ROUGE's, these bigrams run across punctuation. They end at each word but a first one.
    goes_on = np.zeros(count, dtype=bool)
    np.equal(words.sentence[1:], words.sentence[:-1], out=goes_on[1:])
    starts = by_term[goes_on.take(by_term)] - 1
    starts = starts.take(term.take(starts).argsort(kind="stable"))
    first, second = term.take(starts), term.take(starts + 1)
    is_new = np.ones(len(starts), dtype=bool)
    is_new[1:] = (first[1:] != first[:-1]) | (second[1:] != second[:-1])
    bigram = is_new.cumsum(dtype=np.int32) + (size - 1)
    concept = np.concatenate([term.take(by_term), bigram], dtype=np.int32)
    return np.concatenate([by_term, starts]), concept, first[is_new], second[is_new]


def _narrow(values: np.ndarray, limit: int) -> np.ndarray:
    """In as few bytes as hold them: numpy sorts up to two bytes in linear time."""
    return values.astype(np.min_scalar_type(limit))
