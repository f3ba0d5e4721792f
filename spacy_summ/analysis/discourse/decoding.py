"""From scores of splits to the tree with the most spans expected to be right.

The scorer gives the chance of each split of a run, and so a distribution over trees. Its single
likeliest splits make a worse tree, because one wrong split high up spoils many spans below it.
"""

from collections.abc import Callable

import numpy as np

from .features import Splits, Units
from .syntax import SECTION

LONGEST_RUN = 256  # EDUs; longer runs are split by layout, which keeps the cost linear
LEAST_CHANCE = 0.1  # a lower one costs time and gains nothing

Run = tuple[int, int]
Split = tuple[int, int, int]
Scorer = Callable[[Splits], np.ndarray]


def split_by_layout(gap: np.ndarray) -> tuple[list[Split], list[Run]]:
    """Part documents and sections, and halve long runs at a strong break. Gives the splits made,
    and the runs of several EDUs that are left, in order."""
    splits, runs, pending = [], [], [(0, len(gap))]
    while pending:
        start, end = pending.pop()
        inner = np.arange(start + 1, end)
        if not (gap[inner] >= SECTION).any():
            if end - start <= LONGEST_RUN:
                runs += [(start, end)] if len(inner) else []
                continue
            inner = inner[len(inner) // 8 : -(len(inner) // 8)]
        strongest = inner[gap[inner] == gap[inner].max()]
        split = int(strongest[len(strongest) // 2])
        splits.append((start, split, end))
        pending += [(split, end), (start, split)]
    return splits, runs


def likeliest_spans(units: Units, score: Scorer, runs: list[Run]) -> list[Split]:
    """The splits of one tree over each of `runs`."""
    first = runs[0][0]
    chances = span_chances(units, score, runs)
    splits = best_trees(chances, [(start - first, end - first) for start, end in runs])
    return [(start + first, split + first, end + first) for start, split, end in splits]


def span_chances(units: Units, score: Scorer, runs: list[Run]) -> np.ndarray:
    """At [i, n], the chance that the n EDUs from the i-th of `runs` on are a subtree."""
    first = runs[0][0]
    start, end = np.array(runs).T
    shape = (runs[-1][1] - first, int((end - start).max()) + 1)
    chances, waiting = np.zeros(shape), np.zeros(shape)
    waiting[start - first, end - start] = 1
    # Long spans go first, so that each span gathers most of its chance before it is scored.
    longest = shape[1] - 1
    while longest > 1:
        shortest = max(2, longest - longest // 6)
        start, size = np.nonzero(waiting[:, shortest : longest + 1] > 0)
        size += shortest
        chance = waiting[start, size]
        chances[start, size] += chance
        waiting[start, size] = 0
        kept = _thinned(chance)
        if not kept.any():
            longest = shortest - 1
            continue
        start, size, chance = start[kept], size[kept], np.maximum(chance[kept], LEAST_CHANCE)
        splits = units.splits(start + first, start + first + size)
        share = splits.shares(score(splits)[:, 0]) * chance[splits.run]
        split, start, end = splits.split - first, start[splits.run], (start + size)[splits.run]
        np.add.at(waiting, (start, split - start), share)
        np.add.at(waiting, (split, end - split), share)
        longest = int(np.maximum(split - start, end - split).max(initial=shortest - 1))
    return chances


def _thinned(chance: np.ndarray) -> np.ndarray:
    """Likely spans, and evenly spaced unlikely ones to stand for the rest."""
    is_likely = chance >= LEAST_CHANCE
    steps = np.floor(np.cumsum(chance * ~is_likely) / LEAST_CHANCE + 0.5)
    return is_likely | (np.diff(steps, prepend=0) > 0)


def best_trees(chances: np.ndarray, runs: list[Run]) -> list[Split]:
    """For each run, the binary tree whose spans' chances have the greatest sum, by CKY."""
    count, sizes = chances.shape
    by_start, by_end = np.zeros((2, count + 1, sizes), dtype="float32")
    left_size = np.zeros(chances.shape, dtype=int)
    for size in range(2, sizes):
        fitting = count - size + 1
        totals = by_start[:fitting, 1:size] + by_end[size:, size - 1 : 0 : -1]
        best = totals.argmax(axis=1)
        left_size[:fitting, size] = best + 1
        value = totals[np.arange(fitting), best] + chances[:fitting, size]
        by_start[:fitting, size] = by_end[size:, size] = value
    splits, pending = [], list(runs)
    while pending:
        start, end = pending.pop()
        if end - start > 1:
            split = start + int(left_size[start, end - start])
            splits.append((start, split, end))
            pending += [(start, split), (split, end)]
    return splits
