"""The fast solver: no proof, no dependencies beyond numpy."""

import heapq
from collections import defaultdict

import numpy as np

from .beam import Moves, beam_search
from .problem import Problem, Solution, bundle
from .quotas import quota_search
from .sequences import best_random_sequence

MAX_WIDTH = 64
COVERAGE_WIDTH = 16  # within 0.3% of the optimum on news
FEW, FEW_WIDTH = 32, 4  # and so is this, among so few units
TINY = 8  # units; so few can often be tried in every way
WORK = 60_000  # moves tried; the beam narrows as problems grow
BEAM_UNITS = 400  # past this the beam costs more than it gains
LARGEST_BUDGET = 2**53  # the compiled beam counts in machine words
BEAM_STEPS = 25  # over more steps the beam is so narrow that greedy covers more


def search(problem: Problem) -> Solution:
    if not len(problem):
        return Solution((), 0.0, True)
    if problem.sequence_score is not None:
        return Solution.of(problem, best_random_sequence(problem), False)
    simple = problem.simplified()
    if problem.minimums is not None:
        return Solution.of(problem, quota_search(simple), False)
    is_large = len(problem) > BEAM_UNITS and problem.pairs is None
    steps = min(problem.budget / max(int(problem.lengths.sum()), 1), 1) * len(problem)
    is_long = len(problem.covers) > 0 and steps > BEAM_STEPS
    if (is_large or (is_long and len(problem) > 2 * BEAM_STEPS)) and problem.adjacency is None:
        return Solution.of(problem, lazy_greedy(simple), False)
    widest = MAX_WIDTH
    is_knapsack = problem.pairs is None and not problem.is_ordered and len(problem) <= FEW
    if (problem.covers or is_knapsack) and len(problem) > TINY:
        widest = COVERAGE_WIDTH if len(problem) > FEW else FEW_WIDTH
    width = int(min(max(WORK / (max(steps, 1) * len(problem)), 1), widest))
    budget = int(min(problem.budget, LARGEST_BUDGET))
    return Solution.of(problem, *beam_search(_moves(simple), budget, width))


def _moves(problem: Problem) -> Moves:
    def listed(values: np.ndarray | None) -> list:
        return [] if values is None else values.tolist()

    has_quotas = problem.groups is not None and problem.quotas is not None
    return Moves(
        members=[bundle(unit, problem.requires) for unit in range(len(problem))],
        lengths=problem.lengths.astype(int).tolist(),
        scores=problem.scores.tolist(),
        covers=[concepts.tolist() for concepts in problem.covers],
        weights=problem.weights.tolist(),
        pairs=listed(problem.pairs),
        adjacency=listed(problem.adjacency),
        excludes=[(int(first), int(second)) for first, second in problem.excludes],
        groups=listed(problem.groups),
        quotas=[int(quota) for quota in listed(problem.quotas)] if has_quotas else [],
    )


def lazy_greedy(problem: Problem) -> list[int]:
    """Take units by gain per length, rescoring only the one on top. For all but paths."""
    scores, uncovered = problem.scores.astype(float), problem.weights.copy()
    rivals = defaultdict(set)
    for i, j in problem.excludes:
        rivals[i].add(j)
        rivals[j].add(i)
    chosen: set[int] = set()
    room = problem.budget
    heap = [(-np.inf, unit) for unit in range(len(problem))]
    while heap:
        _, unit = heapq.heappop(heap)
        new = [u for u in bundle(unit, problem.requires) if u not in chosen]
        length = problem.lengths[new].sum()
        if not new or length > room or any(r in chosen or r in new for u in new for r in rivals[u]):
            continue
        covered = [problem.covers[u] for u in new] if problem.covers else [np.zeros(0, dtype=int)]
        concepts = np.unique(np.concatenate(covered))
        gain = scores[new].sum() + uncovered[concepts].sum()
        if problem.pairs is not None and len(new) > 1:
            gain += np.triu(problem.pairs[np.ix_(new, new)], 1).sum()
        rate = gain / max(length, 1)
        if heap and -rate > heap[0][0]:
            heapq.heappush(heap, (-rate, unit))
        elif rate > 0 and (problem.quotas is None or problem.allows([*chosen, *new])):
            chosen.update(new)
            uncovered[concepts] = 0
            room -= length
            if problem.pairs is not None:
                earned = problem.pairs[new].sum(axis=0)
                scores += earned
                for partner in np.flatnonzero(earned > 0).tolist():  # its old rate is no bound now
                    heapq.heappush(heap, (-np.inf, partner))
    return sorted(chosen)
