"""MEAD (Radev et al. 2004): centroid value, position, and overlap with the first sentence."""

from dataclasses import dataclass

import numpy as np
from spacy.util import registry

from ..analysis.vectors import term_counts
from ..checks import check_range
from ..text.arrays import TextArrays
from .centroid import centroid_values
from .plan import Method, Request
from .ranked import MAX_SIMILARITY, MIN_WORDS, Ranked


@registry.misc("spacy_summ.Mead.v1")
def make_mead(
    centroid: float = 1.0,
    position: float = 1.0,
    first_sentence: float = 1.0,
    min_words: int = MIN_WORDS,
    max_similarity: float = MAX_SIMILARITY,
) -> Method:
    check_range("centroid", centroid, 0)
    check_range("position", position, 0)
    check_range("first_sentence", first_sentence, 0)
    return Mead(min_words, max_similarity, centroid, position, first_sentence)


@dataclass(frozen=True)
class Mead(Ranked):
    """The weights of three features, each of which runs from 0 to 1."""

    centroid: float
    position: float
    first_sentence: float

    def scores(self, request: Request) -> np.ndarray:
        text = request.text
        document_size = np.bincount(text.document, text.is_prose)[text.document]
        return (
            self.centroid * centroid_values(text)
            + self.position * (1 - text.position / np.maximum(document_size, 1))
            + self.first_sentence * _first_sentence_overlap(text)
        )


def _first_sentence_overlap(text: TextArrays) -> np.ndarray:
    """The inner product of each sentence's counts with those of its document's first."""
    counts = term_counts(text)
    _, key = np.unique(
        text.document[counts.row] * counts.shape[1] + counts.column, return_inverse=True
    )
    in_first = np.bincount(key, counts.value * (text.position[counts.row] == 0))
    overlap = np.bincount(counts.row, counts.value * in_first[key], len(text))
    return overlap / (overlap.max() or 1)
