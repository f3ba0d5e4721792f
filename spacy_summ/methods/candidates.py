"""Prune a text to the sentences worth putting in a problem."""

from collections.abc import Sequence

import numpy as np

from ..analysis.concepts import concepts
from ..selection.problem import Problem
from .plan import Plan, Request

CANDIDATES = 40
CANDIDATES_PER_PLACE = 4
NEAR_REPEAT = 0.8  # share of the shorter sentence's bigrams
MOST_COMPARED = 1000


def candidate_count(request: Request, least: int = CANDIDATES) -> int:
    places = request.budget / max(request.lengths[request.eligible].mean(), 1)
    return max(least, int(CANDIDATES_PER_PLACE * places))


def best_that_fit(request: Request, scores: np.ndarray, count: int) -> np.ndarray:
    """Up to `count` of the best sentences that fit the budget, in source order."""
    ranking = request.ranking(scores)
    return np.sort(ranking[request.lengths[ranking] <= request.budget][:count])


def readable_plan(
    request: Request,
    scores: np.ndarray,
    unit_scores: np.ndarray,
    weights: np.ndarray | None = None,
) -> Plan:
    """Choose among the best by `scores`, without near repeats.

    A chosen sentence earns its `unit_scores`, and the `weights` of the concepts that it adds.
    """
    units = best_that_fit(request, scores, candidate_count(request))
    found = concepts(request.text)
    covers = [found.of(unit) for unit in units.tolist()]
    problem = Problem(
        lengths=request.lengths[units],
        budget=request.budget,
        scores=unit_scores[units],
        covers=() if weights is None else covers,
        weights=np.zeros(0) if weights is None else weights,
        excludes=near_repeats([c[c >= len(request.text.terms)] for c in covers]),
    )
    return Plan(scores, problem, units)


def near_repeats(bigrams: Sequence[np.ndarray]) -> list[tuple[int, int]]:
    """Pairs of units that say the same thing in nearly the same words."""
    if not 1 < len(bigrams) <= MOST_COMPARED:
        return []
    sizes = np.array([len(b) for b in bigrams])
    unit = np.repeat(np.arange(len(bigrams)), sizes)
    _, column, counts = np.unique(np.concatenate(bigrams), return_inverse=True, return_counts=True)
    shared = counts[column] > 1
    holds = np.zeros((len(bigrams), int((counts > 1).sum())), dtype="float32")
    holds[unit[shared], (np.cumsum(counts > 1) - 1)[column[shared]]] = 1
    shorter = np.maximum(np.minimum.outer(sizes, sizes), 4)
    return [
        (i, j)
        for i, j in np.argwhere(np.triu(holds @ holds.T >= NEAR_REPEAT * shorter, 1)).tolist()
    ]
