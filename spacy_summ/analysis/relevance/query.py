"""How much of a query each sentence and concept answers."""

import re
import unicodedata
from typing import NamedTuple

import numpy as np

from ...text.arrays import TextArrays
from ...text.lexicon import UPPER, content_terms
from ..vectors import Vectors, content_words

_ACCENTS = re.compile("[\u0300-\u036f]")


class Match(NamedTuple):
    terms: np.ndarray
    """Each term's share of the query; rare terms have more. The shares sum to 1."""
    sentences: np.ndarray
    """The share of the query that each sentence holds."""


def match(text: TextArrays, query: str | None) -> Match | None:
    """`None` if there is no query, or if none of its content words is in the prose."""
    if not query:
        return None
    counts = text.derived("boolean_terms", lambda: _searched(text))
    holders = counts.total()
    shares = np.zeros(len(text.terms))
    asked = _asked(text, query)
    asked = asked[holders[asked] > 0]
    if not len(asked):
        return None
    shares[asked] = np.log1p(text.is_prose.sum() / holders[asked])
    shares /= shares.sum()
    return Match(shares, counts.dot(shares))


def _asked(text: TextArrays, query: str) -> np.ndarray:
    """The query's terms. One that the text lacks matches those that differ only in accents."""
    wanted = content_terms(query, text.language, keep_acronyms=True)
    if missing := {_unaccented(term) for term in wanted if term not in text.term_number}:
        plain = text.derived("unaccented_terms", lambda: list(map(_unaccented, text.terms)))
        wanted.update(term for term, bare in zip(text.terms, plain) if bare in missing)
    return text.numbers_of(wanted)


def _unaccented(term: str) -> str:
    return term if term.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", term))


def _searched(text: TextArrays) -> Vectors:
    """Content words, and stop words in capitals: "WHO" and "US" are names."""
    words = text.words
    kept = content_words(text) | (((words.flags & UPPER) > 0) & text.is_prose[words.sentence])
    shape = len(text), len(text.terms)
    return Vectors.counting(words.sentence[kept], words.term[kept], shape).boolean()
