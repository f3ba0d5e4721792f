"""The selection problem that every method states and both solvers solve."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

Requirements = Mapping[int, Sequence[int]]


@dataclass(frozen=True, eq=False)
class Problem:
    """Choose units whose `lengths` fit `budget`, for the largest sum of these terms.

    scores: earned by each chosen unit.
    covers, weights: unit i covers the concepts `covers[i]`; each earns its weight (>= 0) once.
    pairs: symmetric; earned once by each two chosen units.
    adjacency: `[i, j]` is earned when j directly follows i; `-inf` forbids that.
    sequence_score: scores a whole sequence. Only `search` takes it.

    requires: unit j is chosen only with all of `requires[j]`.
    excludes: pairs of units that are never chosen together.
    groups, quotas: at most `quotas[g]` units of group g are chosen.
    minimums: at least `minimums[g]` are. They must fit the budget, and go only with `scores`.
    """

    lengths: np.ndarray
    budget: int
    scores: np.ndarray
    covers: Sequence[np.ndarray] = ()
    weights: np.ndarray = field(default_factory=lambda: np.zeros(0))
    pairs: np.ndarray | None = None
    adjacency: np.ndarray | None = None
    sequence_score: Callable[[Sequence[int]], float] | None = None
    requires: Requirements = field(default_factory=dict)
    excludes: Sequence[tuple[int, int]] = ()
    groups: np.ndarray | None = None
    quotas: np.ndarray | None = None
    minimums: np.ndarray | None = None

    def __post_init__(self) -> None:
        if self.is_ordered and self.requires:
            raise ValueError("A problem that scores the order of units cannot have `requires`.")
        if self.minimums is not None:
            others = self.covers or self.requires or self.excludes or self.pairs is not None
            if others or self.is_ordered or self.groups is None or self.quotas is None:
                raise ValueError("`minimums` needs `groups` and `quotas`, and only `scores`.")
            shortest = self.rank_in_group(self.lengths) < self.minimums[self.groups]
            if not self.allows(np.flatnonzero(shortest).tolist()):
                raise ValueError("No selection meets `minimums`.")

    def rank_in_group(self, keys: np.ndarray) -> np.ndarray:
        """For each unit, how many of its group come before it by ascending `keys`."""
        assert self.groups is not None
        order = np.lexsort((keys, self.groups))
        rank = np.empty(len(self), dtype=int)
        rank[order] = np.arange(len(self)) - np.searchsorted(self.groups[order], self.groups[order])
        return rank

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def is_ordered(self) -> bool:
        return self.adjacency is not None or self.sequence_score is not None

    def objective(self, units: Sequence[int]) -> float:
        chosen = np.asarray(units, dtype=int)
        total = self.scores[chosen].sum()
        if self.covers and len(chosen):
            covered = np.bincount(np.concatenate([self.covers[unit] for unit in units]))
            total += self.weights[covered.nonzero()].sum()
        if self.pairs is not None:
            total += np.triu(self.pairs[np.ix_(chosen, chosen)], 1).sum()
        if self.adjacency is not None:
            total += self.adjacency[chosen[:-1], chosen[1:]].sum()
        if self.sequence_score is not None and len(chosen):
            total += self.sequence_score(units)
        return float(total)

    def allows(self, units: Sequence[int]) -> bool:
        chosen = set(units)
        if self.groups is not None and self.quotas is not None:
            taken = np.bincount(self.groups[list(units)], minlength=len(self.quotas))
            least = 0 if self.minimums is None else self.minimums
            if (taken > self.quotas).any() or (taken < least).any():
                return False
        return (
            self.lengths[list(units)].sum() <= self.budget
            and all(chosen.issuperset(self.requires.get(unit, ())) for unit in units)
            and not any(i in chosen and j in chosen for i, j in self.excludes)
        )

    def simplified(self) -> "Problem":
        """An equivalent problem that is cheaper to solve, up to scale and rounding.

        A concept that only one unit covers moves into that unit's score. Values become whole
        numbers, whose sums are exact, so ties fall the same way on every machine.
        """
        scores, covers, weights = self.scores, self.covers, self.weights
        if covers:
            concept = np.concatenate(covers)
            unit = np.arange(len(self)).repeat(list(map(len, covers)))
            shared = np.bincount(concept, minlength=len(weights)) > 1
            kept = shared[concept]
            scores = scores + np.bincount(unit, weights[concept] * ~kept, len(self))
            ends = np.bincount(unit[kept], minlength=len(self)).cumsum().tolist()
            renumbered = shared.cumsum()[concept[kept]] - 1
            covers = [renumbered[start:end] for start, end in zip([0, *ends], ends)]
            weights = weights[shared]
        terms = [
            scores,
            weights,
            *(t.ravel() for t in (self.pairs, self.adjacency) if t is not None),
        ]
        sizes = np.abs(np.concatenate(terms))
        scale = 1e6 / (float(sizes[sizes < np.inf].max(initial=0)) or 1)
        return replace(
            self,
            covers=covers,
            scores=np.rint(scores * scale),
            weights=np.rint(weights * scale),
            pairs=None if self.pairs is None else np.rint(self.pairs * scale),
            adjacency=None if self.adjacency is None else np.rint(self.adjacency * scale),
        )


@dataclass(frozen=True)
class Solution:
    """Units in order (ascending, unless the problem scores order), and what they are worth."""

    units: tuple[int, ...]
    objective: float
    optimal: bool

    @classmethod
    def of(cls, problem: Problem, units: Iterable[int], optimal: bool) -> "Solution":
        chosen = [int(unit) for unit in units]
        ordered = tuple(chosen if problem.is_ordered else sorted(chosen))
        return cls(ordered, problem.objective(ordered), optimal)


def bundle(unit: int, requires: Requirements) -> list[int]:
    """`unit` with all that it requires, directly or not, in ascending order."""
    if unit not in requires:
        return [unit]
    members, pending = {unit}, [unit]
    while pending:
        new = set(requires.get(pending.pop(), ())) - members
        members |= new
        pending.extend(new)
    return sorted(map(int, members))
