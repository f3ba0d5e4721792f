"""The centroid method (Radev et al. 2004): a sentence earns the centroid's value of each term."""

from dataclasses import dataclass

import numpy as np
from spacy.util import registry

from ..analysis.vectors import term_counts, tf_isf
from ..text.arrays import TextArrays
from .building.ranked import MAX_SIMILARITY, MIN_WORDS, Ranked
from .plan import Method, Request


@registry.misc("spacy_summ.Centroid.v1")
def make_centroid(min_words: int = MIN_WORDS, max_similarity: float = MAX_SIMILARITY) -> Method:
    return Centroid(min_words, max_similarity)


@dataclass(frozen=True)
class Centroid(Ranked):
    def scores(self, request: Request) -> np.ndarray:
        return centroid_values(request.text)


def centroid_values(arrays: TextArrays) -> np.ndarray:
    """Scaled so that the best sentence has 1."""
    values = term_counts(arrays).boolean().dot(tf_isf(arrays).total())
    return values / (values.max() or 1)
