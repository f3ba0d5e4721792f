"""MEAD (Radev et al. 2004): centroid value, position, and overlap with the first sentence."""

from dataclasses import dataclass

import numpy as np
from spacy.util import registry

from ..analysis.vectors import term_counts
from ..checks import check_range
from ..text.arrays import TextArrays
from .building.ranked import MAX_SIMILARITY, MIN_WORDS, Ranked
from .centroid import centroid_values
from .plan import Method, Request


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
        arrays = request.text
        document_size = np.bincount(arrays.document, arrays.is_prose)[arrays.document]
        return (
            self.centroid * centroid_values(arrays)
            + self.position * (1 - arrays.position / np.maximum(document_size, 1))
            + self.first_sentence * _first_sentence_overlap(arrays)
        )


def _first_sentence_overlap(arrays: TextArrays) -> np.ndarray:
    """The inner product of each sentence's counts with those of its document's first."""
    counts = term_counts(arrays)
    _, key = np.unique(
        arrays.document[counts.row] * counts.shape[1] + counts.column, return_inverse=True
    )
    in_first = np.bincount(key, counts.value * (arrays.position[counts.row] == 0))
    overlap = np.bincount(counts.row, counts.value * in_first[key], len(arrays))
    return overlap / (overlap.max() or 1)
