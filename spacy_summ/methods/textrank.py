"""TextRank (Mihalcea and Tarau 2004): PageRank over the words that sentences share."""

from dataclasses import dataclass

import numpy as np
from spacy.util import registry

from ..analysis.centrality import DAMPING, overlap_rank
from ..analysis.vectors import term_counts
from ..checks import check_range
from .building.ranked import MAX_SIMILARITY, MIN_WORDS, Ranked
from .plan import Method, Request


@registry.misc("spacy_summ.TextRank.v1")
def make_textrank(
    damping: float = DAMPING, min_words: int = MIN_WORDS, max_similarity: float = MAX_SIMILARITY
) -> Method:
    check_range("damping", damping, 0, 0.99)
    return TextRank(min_words, max_similarity, damping)


@dataclass(frozen=True)
class TextRank(Ranked):
    damping: float

    def scores(self, request: Request) -> np.ndarray:
        return overlap_rank(term_counts(request.text), self.damping)
