"""Continuous LexRank (Erkan and Radev 2004): PageRank over the cosines of tf-isf vectors."""

from dataclasses import dataclass

import numpy as np
from spacy.util import registry

from ..analysis.centrality import DAMPING, cosine_rank
from ..analysis.vectors import tf_isf
from ..checks import check_range
from .building.ranked import MAX_SIMILARITY, MIN_WORDS, Ranked
from .plan import Method, Request


@registry.misc("spacy_summ.LexRank.v1")
def make_lexrank(
    damping: float = DAMPING, min_words: int = MIN_WORDS, max_similarity: float = MAX_SIMILARITY
) -> Method:
    check_range("damping", damping, 0, 0.99)
    return LexRank(min_words, max_similarity, damping)


@dataclass(frozen=True)
class LexRank(Ranked):
    damping: float

    def scores(self, request: Request) -> np.ndarray:
        return cosine_rank(tf_isf(request.text), self.damping)
