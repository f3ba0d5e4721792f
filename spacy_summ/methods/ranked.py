"""What the methods that only rank have in common: passing over fragments and repeats."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..analysis.vectors import tf_isf
from ..errors import SummarizerError
from .plan import Plan, Request

MIN_WORDS = 5
MAX_SIMILARITY = 0.5


def check_range(name: str, value: Any, low: float, high: float = np.inf) -> None:
    if not isinstance(value, int | float) or not low <= value <= high or value == np.inf:
        span = f"from {low} to {high}" if high < np.inf else f"of at least {low}"
        raise SummarizerError(f"{name} must be a number {span}, not {value!r}.")


@dataclass(frozen=True)
class Ranked:
    """Takes sentences by score, as MEAD does: not those under `min_words`, nor those whose cosine
    with one already taken is over `max_similarity`. 0 and 1 leave the bare ranking."""

    min_words: int
    max_similarity: float

    def __post_init__(self) -> None:
        check_range("min_words", self.min_words, 0)
        check_range("max_similarity", self.max_similarity, 0, 1)

    def scores(self, request: Request) -> np.ndarray:
        raise NotImplementedError

    def __call__(self, request: Request) -> Plan:
        scores = self.scores(request)
        usable = request.text.word_count >= self.min_words
        if not (usable & request.eligible).any():
            usable[:] = True
        if self.max_similarity < 1:
            usable &= ~self._repeats(request, scores, usable)
        return Plan(scores, reads_well=usable.__getitem__)

    def _repeats(self, request: Request, scores: np.ndarray, usable: np.ndarray) -> np.ndarray:
        by_sentence = tf_isf(request.text).normalized().matrix()
        by_term = by_sentence.T.tocsr()
        repeats = np.zeros(len(scores), dtype=bool)
        room = request.budget
        for i in request.ranking(scores).tolist():
            if usable[i] and not repeats[i] and request.lengths[i] <= room:
                room -= request.lengths[i]
                cosines = by_sentence[[i]] @ by_term
                repeats[cosines.indices[cosines.data > self.max_similarity + 1e-9]] = True
                repeats[i] = False
        return repeats
