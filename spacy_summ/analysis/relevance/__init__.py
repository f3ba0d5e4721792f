"""How well each sentence answers a query."""

from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ...text.arrays import TextArrays
from .query import match


class Relevance(NamedTuple):
    sentences: np.ndarray
    """How much each sentence bears on the query, from 0 to 1 for the best."""
    chances: np.ndarray
    """For each sentence, the chance that it is the one that answers. They sum to 1."""
    terms: np.ndarray
    """Each term's share of the query; rare terms have more."""


def relevance(
    doc: Doc,
    text: TextArrays,
    query: str | None,
    encoder: str | None = None,
    weights: bytes | None = None,
) -> Relevance | None:
    """`None` if there is no query, or if nothing in the text answers it."""
    if not (found := match(text, query)):
        return None
    chances = found.sentences**2 / (found.sentences**2).sum()
    return Relevance(found.sentences / found.sentences.max(), chances, found.terms)


def shipped_weights() -> bytes:
    return b""
