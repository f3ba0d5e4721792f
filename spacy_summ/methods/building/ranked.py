"""What the methods that only rank have in common: passing over fragments and repeats."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from ...analysis.vectors import tf_isf
from ...checks import check_range
from ..plan import Plan, Request
from .steering import matched, query_relevance, steered

MIN_WORDS = 5
MAX_SIMILARITY = 0.3


@dataclass(frozen=True)
class Ranked(ABC):
    min_words: int
    max_similarity: float

    def __post_init__(self) -> None:
        check_range("min_words", self.min_words, 0)
        check_range("max_similarity", self.max_similarity, 0, 1)

    @abstractmethod
    def scores(self, request: Request) -> np.ndarray: ...

    def __call__(self, request: Request) -> Plan:
        relevance = query_relevance(request)
        scores = steered(self.scores(request), relevance)
        plan = skimmed(request, scores, self.min_words, self.max_similarity)
        return replace(plan, matched=matched(request, relevance))


def skimmed(request: Request, scores: np.ndarray, min_words: int, max_similarity: float) -> Plan:
    """Take sentences by score, but not those under `min_words`, nor those whose cosine with one
    already taken is over `max_similarity`. 0 and 1 leave the bare ranking."""
    usable = long_enough(request, min_words)
    if max_similarity < 1:
        by_sentence = tf_isf(request.text).normalized().matrix()
        by_term = by_sentence.T.tocsr()
        room, taken = request.budget, []
        for i in request.ranking(scores).tolist():
            if usable[i] and request.lengths[i] <= room:
                room -= request.lengths[i]
                taken.append(i)
                cosines = by_sentence[[i]] @ by_term
                usable[cosines.indices[cosines.data > max_similarity + 1e-9]] = False
        usable[taken] = True
    return Plan(scores, has_required_context=usable.__getitem__)


def long_enough(request: Request, min_words: int) -> np.ndarray:
    """The sentences with `min_words` words, or all if there are none."""
    enough = request.text.word_count >= min_words
    return enough if (enough & request.eligible).any() else np.ones_like(enough)
