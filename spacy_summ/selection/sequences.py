"""Random search for a problem that scores whole sequences (Wang et al. 2016, Algorithm 1)."""

import random
from collections.abc import Iterator
from itertools import islice

import numpy as np

from .problem import Problem

DRAWS = 10_000
STEPS = 20_000  # units in all the draws together, which bounds their time


def best_random_sequence(problem: Problem) -> list[int]:
    places = min(problem.budget / max(problem.lengths.mean(), 1), len(problem))
    sequences = islice(_allowed_draws(problem), min(DRAWS, 1 + int(STEPS / max(places, 1))))
    # Few sequences are checked for what the draws ignore, such as quotas.
    ranked = sorted(sequences, key=problem.objective, reverse=True)
    return next(filter(problem.allows, ranked), [])


def _allowed_draws(problem: Problem) -> Iterator[list[int]]:
    """Pass over each unit that does not fit, is excluded, or may not follow the last."""
    draw = random.Random(0).random  # the one generator that Python keeps fixed across versions
    size = len(problem)
    lengths, pool = problem.lengths.tolist(), list(range(size))
    adjacency = np.zeros((size, size)) if problem.adjacency is None else problem.adjacency
    may_follow = np.isfinite(adjacency).tolist()
    rivals: list[set[int]] = [set() for _ in pool]
    for i, j in problem.excludes:
        rivals[i].add(j)
        rivals[j].add(i)
    while True:
        room, sequence, barred = problem.budget, list[int](), set[int]()
        for count in range(size):  # shuffles the pool
            pick = count + int(draw() * (size - count))
            pool[count], pool[pick] = pool[pick], pool[count]
            unit = pool[count]
            follows = not sequence or may_follow[sequence[-1]][unit]
            if follows and lengths[unit] <= room and unit not in barred:
                sequence.append(unit)
                room -= lengths[unit]
                barred |= rivals[unit]
        yield sequence
