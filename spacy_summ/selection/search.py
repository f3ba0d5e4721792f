"""The fast solver: no proof, no dependencies beyond numpy."""

import heapq
import random
from collections import defaultdict

import numpy as np

from .beam import beam_search
from .problem import Problem, Solution, bundle
from .quotas import quota_search

BEAM_UNITS = 400  # past this the beam's dense arrays cost more than they gain
BEAM_STEPS = 25  # over more steps the beam is so narrow that greedy covers more
RANDOM_SEQUENCES = 10_000


def search(problem: Problem) -> Solution:
    if not len(problem):
        return Solution((), 0.0, True)
    if problem.sequence_score is not None:
        return Solution.of(problem, _best_random_sequence(problem), False)
    simple = problem.simplified()
    if problem.minimums is not None:
        return Solution.of(problem, quota_search(simple), False)
    is_large = len(problem) > BEAM_UNITS and problem.pairs is None
    is_long = len(problem.covers) > 0 and problem.budget > BEAM_STEPS * problem.lengths.mean()
    if (is_large or (is_long and len(problem) > 2 * BEAM_STEPS)) and problem.adjacency is None:
        return Solution.of(problem, lazy_greedy(simple), False)
    return Solution.of(problem, *beam_search(simple))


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


def _best_random_sequence(problem: Problem) -> list[int]:
    """Wang et al. (2016), Algorithm 1: draw units until one does not fit; keep the best draw."""
    draw = random.Random(0).random  # the one generator that Python keeps fixed across versions
    lengths = problem.lengths.tolist()
    pool = list(range(len(problem)))
    best: list[int] = []
    best_value = -np.inf
    for _ in range(RANDOM_SEQUENCES):
        room, count = problem.budget, 0
        while count < len(pool):
            pick = count + int(draw() * (len(pool) - count))
            pool[count], pool[pick] = pool[pick], pool[count]
            room -= lengths[pool[count]]
            if room < 0:
                break
            count += 1
        sequence = pool[:count]
        value = problem.objective(sequence)
        if value > best_value and problem.allows(sequence):
            best, best_value = sequence, value
    return best
