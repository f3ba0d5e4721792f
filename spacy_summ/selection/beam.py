"""Beam search over sets or paths of units, a whole beam at a time."""

from functools import lru_cache

import numpy as np

from .problem import Problem, bundle

MAX_WIDTH = 64
COVERAGE_WIDTH = 16  # within 0.3% of the optimum on news
TINY = 10  # units; so few can often be tried in every way
WORK = 4e7  # multiplications; the beam narrows as problems grow


def beam_search(problem: Problem) -> tuple[list[int], bool]:
    """The best selection found, and whether every selection was tried."""
    moves = _Moves(problem)
    n = len(problem)
    lengths = problem.lengths.astype(float)
    steps = max(1.0, min(n, problem.budget / max(lengths.mean(), 1)))
    widest = COVERAGE_WIDTH if problem.covers and n > TINY else MAX_WIDTH
    width = int(min(max(WORK / (steps * n * (n + len(problem.weights))), 1), widest))
    price = moves.price_of_length()
    keys, fullest = _keys(n), problem.budget - lengths.min()

    chosen = np.zeros((1, n))
    uncovered = problem.weights[None, :].astype(float)
    value = np.zeros(1)
    paths = np.zeros((1, 0), dtype=int)
    best_value, best_path, exhaustive = 0.0, [], True
    while True:
        free = 1 - chosen
        used = (chosen @ lengths)[:, None] + moves.added(free, lengths)
        values = value[:, None] + moves.gains(chosen, uncovered, paths)
        allowed = (used <= problem.budget) & moves.allowed(chosen) & np.isfinite(values)
        state, unit = np.nonzero(allowed)
        if not len(state):
            break
        values, used = values[state, unit], used[state, unit]
        top = values.argmax()
        if values[top] > best_value:
            best_value, best_path = values[top], [*paths[state[top]], unit[top]]

        # Length is priced in, or the beam would fill up with the longest units.
        order = np.argsort(price * used - values, kind="stable")
        order = order[used[order] <= fullest]
        if not len(order):
            break
        identity = ((chosen @ keys[0])[:, None] + moves.added(free, keys[0]))[state, unit]
        if problem.adjacency is not None:
            identity += keys[1][unit]
        head = order[: width * 8]
        distinct = np.sort(np.unique(identity[head], return_index=True)[1])
        exhaustive &= len(head) == len(order) and len(distinct) <= width
        kept = head[distinct[:width]]
        state, unit, value = state[kept], unit[kept], values[kept]
        chosen = np.maximum(chosen[state], moves.members[unit])
        uncovered = uncovered[state] * (1 - moves.covered[unit])
        paths = np.column_stack([paths[state], unit])
    units = [u for move in best_path for u in bundle(int(move), problem.requires)]
    return list(dict.fromkeys(units)), exhaustive


@lru_cache(maxsize=64)
def _keys(count: int) -> np.ndarray:
    """Two random numbers for each unit, whose sums tell selections apart."""
    return np.random.default_rng(0).integers(1, 2**40, (2, count)).astype(float)


class _Moves:
    """A move adds one unit, with all that it requires. Results are arrays of states by moves."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        n = len(problem)
        self.members = np.eye(n)
        for unit in problem.requires:
            self.members[unit, bundle(unit, problem.requires)] = 1
        self.covered = np.zeros((n, len(problem.weights)))
        if problem.covers:
            holders = np.arange(n).repeat(list(map(len, problem.covers)))
            self.covered[holders, np.concatenate(problem.covers)] = 1
        self.clashes = np.zeros((n, n))
        for i, j in problem.excludes:
            self.clashes[i, j] = self.clashes[j, i] = 1
        if problem.requires:
            self.covered = np.minimum(self.members @ self.covered, 1)
            self.clashes = self.members @ self.clashes
        self.possible = (self.clashes * self.members).sum(axis=1) == 0

    def added(self, free: np.ndarray, amounts: np.ndarray) -> np.ndarray:
        """The sum of `amounts` over the units that a move brings in."""
        return (free * amounts) @ self.members.T if self.problem.requires else free * amounts

    def gains(self, chosen: np.ndarray, uncovered: np.ndarray, paths: np.ndarray) -> np.ndarray:
        problem, free = self.problem, 1 - chosen
        gains = self.added(free, problem.scores) + uncovered @ self.covered.T
        if problem.pairs is not None:
            gains += self.added(free, chosen @ problem.pairs)
            if problem.requires:
                new = free[:, None, :] * self.members
                gains += ((new @ np.triu(problem.pairs, 1)) * new).sum(axis=2)
        if problem.adjacency is not None and paths.shape[1]:
            gains += problem.adjacency[paths[:, -1]]
        return gains

    def allowed(self, chosen: np.ndarray) -> np.ndarray:
        problem = self.problem
        allowed = (chosen == 0) & self.possible
        if problem.excludes:
            allowed &= chosen @ self.clashes.T == 0
        if problem.groups is not None and problem.quotas is not None:
            for group, quota in enumerate(problem.quotas):
                inside = (problem.groups == group).astype(float)
                allowed &= (chosen @ inside)[:, None] + self.added(1 - chosen, inside) <= quota
        return allowed

    def price_of_length(self) -> float:
        """Roughly what a word of the budget is worth to the last unit that gets in."""
        problem = self.problem
        lengths = np.maximum(self.members @ problem.lengths, 1)
        rates = (self.members @ problem.scores + self.covered @ problem.weights) / lengths
        order = np.argsort(-rates, kind="stable")
        last = min(int(np.searchsorted(np.cumsum(lengths[order]), problem.budget)), len(order) - 1)
        return 0.7 * max(float(rates[order[last]]), 0.0)
