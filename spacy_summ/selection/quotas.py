"""Search for problems that must take a least number of units from each group."""

import numpy as np

from .problem import Problem

BISECTIONS = 30
CHANGES = 100


def quota_search(problem: Problem) -> list[int]:
    """Put a price on length, raise it until the groups' own best choices fit, then improve."""
    # At this price one word outweighs any score, so each group takes its shortest few.
    low, high = 0.0, 2 * float(np.abs(problem.scores).max()) + 1
    for _ in range(BISECTIONS):
        price = (low + high) / 2
        if problem.lengths[_best_at(problem, price)].sum() <= problem.budget:
            high = price
        else:
            low = price
    chosen = _best_at(problem, high)
    for _ in range(CHANGES):
        if not _improve(problem, chosen):
            break
    return np.flatnonzero(chosen).tolist()


def _best_at(problem: Problem, price: float) -> np.ndarray:
    assert problem.groups is not None and problem.quotas is not None
    assert problem.minimums is not None
    profit = problem.scores - price * problem.lengths
    rank = problem.rank_in_group(-profit)
    is_needed = rank < problem.minimums[problem.groups]
    return is_needed | ((profit > 0) & (rank < problem.quotas[problem.groups]))


def _improve(problem: Problem, chosen: np.ndarray) -> bool:
    """Add the unit, or exchange the two units, that gain the most; false if none do."""
    groups, lengths, scores = problem.groups, problem.lengths, problem.scores
    assert groups is not None and problem.quotas is not None and problem.minimums is not None
    taken = np.bincount(groups[chosen], minlength=len(problem.quotas))
    room = problem.budget - lengths[chosen].sum()
    free = np.flatnonzero(~chosen)
    has_place = (taken < problem.quotas)[groups[free]]
    best = (0.0, -1, -1)
    for leaving in [-1, *np.flatnonzero(chosen).tolist()]:
        allowed, freed, lost = has_place, 0, 0.0
        if leaving >= 0:
            group, freed, lost = groups[leaving], lengths[leaving], scores[leaving]
            can_spare = taken[group] > problem.minimums[group]
            allowed = (groups[free] == group) | (has_place & can_spare)
        options = free[allowed & (lengths[free] <= room + freed)]
        if len(options):
            entering = int(options[scores[options].argmax()])
            if scores[entering] - lost > best[0]:
                best = (scores[entering] - lost, leaving, entering)
    _, leaving, entering = best
    if leaving >= 0:
        chosen[leaving] = False
    if entering >= 0:
        chosen[entering] = True
    return entering >= 0
