"""Number the words and terms of many texts with one set of arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from .lexicon import STOP
from .segments import Segment
from .tokens import Tokens


@dataclass(frozen=True, eq=False)
class Words:
    """One entry for each word of each sentence. Punctuation is not a word."""

    token: np.ndarray
    sentence: np.ndarray
    term: np.ndarray
    flags: np.ndarray

    @cached_property
    def is_stop(self) -> np.ndarray:
        return (self.flags & STOP) > 0


class Indexed(NamedTuple):
    token_start: np.ndarray
    token_end: np.ndarray
    words: Words
    terms: list[str]
    """In alphabetical order."""


def index(texts: Sequence[Tokens], sentences: Sequence[list[Segment]]) -> Iterator[Indexed]:
    """The texts share a vocabulary. A result has its own arrays, the same in any batch."""
    vocabulary = texts[0].vocabulary
    first_token = np.array([0, *accumulate(len(text.row) for text in texts)])
    first_sentence = np.array([0, *accumulate(map(len, sentences))])
    bounds = [
        text.covering(np.array([s.start for s in each], int), np.array([s.end for s in each], int))
        for text, each in zip(texts, sentences)
    ]
    shift = first_token[:-1].repeat(np.diff(first_sentence))
    starts, ends = (np.concatenate(column) + shift for column in zip(*bounds))

    row = np.concatenate([text.row for text in texts])
    token = np.flatnonzero(vocabulary.term[row] >= 0)
    first_word = token.searchsorted(first_token)
    term, names, first_term = _terms(texts[0], vocabulary.term[row[token]], first_word)

    sentence = starts.searchsorted(token, "right")
    sentence -= 1
    inside = token < np.append(ends, [0])[sentence]
    if not inside.all():
        token, sentence, term = token[inside], sentence[inside], term[inside]
        first_word = token.searchsorted(first_token)
    is_stop = np.concatenate([text.is_stop for text in texts])[token]
    flags = vocabulary.flags[row[token]] | np.int8(STOP) * is_stop

    if len(texts) == 1:
        yield Indexed(*bounds[0], Words(token, sentence, term, flags), names)
        return
    word_ranges, term_ranges = pairwise(first_word.tolist()), pairwise(first_term.tolist())
    offsets = zip(first_token.tolist(), first_sentence.tolist())
    for each, (a, b), (c, d), (tokens, before) in zip(bounds, word_ranges, term_ranges, offsets):
        words = Words(token[a:b] - tokens, sentence[a:b] - before, term[a:b] - c, flags[a:b].copy())
        yield Indexed(*each, words, names[c:d])


def _terms(
    tokens: Tokens, known: np.ndarray, first_word: np.ndarray
) -> tuple[np.ndarray, list[str], np.ndarray]:
    """Each word's term, numbered through the batch; their names; and each text's first."""
    spelled = tokens.vocabulary.term_text
    is_used = np.zeros(spelled.size, dtype=bool)
    is_used[known] = True
    used = np.flatnonzero(is_used)
    names = spelled[used].tolist()
    used = used[sorted(range(len(used)), key=names.__getitem__)]
    rank = np.empty(spelled.size, dtype=int)
    rank[used] = np.arange(len(used))
    count, size = len(first_word) - 1, len(used)
    if count == 1:
        return rank[known], spelled[used].tolist(), np.array([0, size])
    key = rank[known] + (np.arange(count) * size).repeat(np.diff(first_word))
    keys, term = np.unique(key, return_inverse=True)
    first_term = keys.searchsorted(np.arange(count + 1) * size)
    return term, spelled[used[keys % max(size, 1)]].tolist(), first_term
