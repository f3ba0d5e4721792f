"""How a query reaches a method."""

import numpy as np

from ...analysis.relevance import Relevance, relevance
from ..plan import Request

LEAST_SHARE = 0.5  # of its relevance, kept by a sentence that the method itself gives nothing
ELSEWHERE = 0.01  # keeps the method's own order among sentences that the query does not reach
STRENGTH = 4.0


def query_relevance(request: Request) -> Relevance | None:
    """How each sentence bears on the request's query; `None` if none does, or there is none."""
    result = possible_relevance(request)
    return result if result and result.matched else None


def possible_relevance(request: Request) -> Relevance | None:
    """The same, but `None` only if the text is surely on another subject."""
    inputs = request.query, request.encoder, request.relevance_weights
    return relevance(request.doc, request.text, *inputs)


def matched(request: Request, bearing: Relevance | None) -> bool | None:
    """For `Plan.matched`."""
    return bearing is not None if request.has_query else None


def steered(scores: np.ndarray, bearing: Relevance | None) -> np.ndarray:
    """Relevance first; a method's `scores` decide among sentences that are about as relevant.
    The result has their scale."""
    if bearing is None:
        return scores
    best = scores.max() if scores.max() > 0 else 1
    share = np.maximum(scores, 0) / best
    return best * (
        bearing.sentences * (LEAST_SHARE + (1 - LEAST_SHARE) * share) + ELSEWHERE * share
    )


def earned(bearing: Relevance, most: float) -> np.ndarray:
    """What each sentence adds to the objective of a method in which the best adds about `most`."""
    return STRENGTH * (most if most > 0 else 1) * bearing.sentences**2
