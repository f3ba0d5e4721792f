"""From a problem or a ranking to the chosen units."""

from collections.abc import Iterable, Sequence

import numpy as np

from .ilp import ilp
from .problem import Problem, Requirements, Solution, bundle
from .search import search

SOLVERS = ("auto", "search", "ilp")
EXACT_PATH_UNITS = 40


def solve(problem: Problem, solver: str = "auto") -> Solution:
    """`auto` is exact for small path problems, and searches otherwise."""
    if solver == "auto":
        is_path = problem.adjacency is not None and problem.sequence_score is None
        solver = "ilp" if is_path and len(problem) <= EXACT_PATH_UNITS else "search"
    return ilp(problem) if solver == "ilp" else search(problem)


def fill(
    ranking: Iterable[int],
    lengths: np.ndarray,
    budget: int,
    chosen: Sequence[int] = (),
    requires: Requirements | None = None,
) -> list[int]:
    """Add to `chosen` each unit of `ranking` that still fits, with what it requires."""
    taken = dict.fromkeys(chosen)
    sizes = lengths.tolist()
    room = budget - sum(sizes[unit] for unit in taken)
    for unit in ranking:
        if sizes[unit] > room:
            continue
        new = [u for u in bundle(int(unit), requires or {}) if u not in taken]
        needed = sum(sizes[u] for u in new)
        if needed <= room:
            taken.update(dict.fromkeys(new))
            room -= needed
    return list(taken)
