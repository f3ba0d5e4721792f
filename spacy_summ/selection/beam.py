"""Beam search over sets or paths of units.

Problems are small and many, so this is plain Python over lists: a call to numpy would cost more
than a step does. Sets of units are the bits of an int.
"""

from typing import Final

BARRED: Final = float("-inf")
ONE: Final = 1  # a Python int even when compiled, where a literal would overflow in a shift
PRICE: Final = 0.7  # of what the last unit to get in earns for its length


class Moves:
    """A move adds one unit with all that it requires: `members[unit]`.

    The other arguments are the fields of a `Problem` as lists, empty where it has none.
    """

    def __init__(
        self,
        members: list[list[int]],
        lengths: list[int],
        scores: list[float],
        covers: list[list[int]],
        weights: list[float],
        pairs: list[list[float]],
        adjacency: list[list[float]],
        excludes: list[tuple[int, int]],
        groups: list[int],
        quotas: list[int],
    ) -> None:
        self.members, self.lengths, self.scores = members, lengths, scores
        self.covers, self.weights, self.pairs, self.adjacency = covers, weights, pairs, adjacency
        self.groups, self.quotas = groups, quotas
        self.masks: list[int] = []
        self.costs: list[int] = []
        self.gains: list[float] = []
        self.bringing: list[list[int]] = [[] for _ in members]
        self.covering: list[list[int]] = [[] for _ in weights]
        self.barring: list[list[int]] = [[] for _ in members]
        for move in range(len(members)):
            self._index(move)
        for first, second in excludes:
            self.barring[first] += self.bringing[second]
            self.barring[second] += self.bringing[first]
            for move in self.bringing[first]:
                if second in members[move]:
                    self.gains[move] = BARRED

    def _index(self, move: int) -> None:
        mask, cost, gain = 0, 0, 0.0
        own, covering, weights = self.members[move], self.covering, self.weights
        for unit in own:
            mask |= ONE << unit
            cost += self.lengths[unit]
            gain += self.scores[unit]
            self.bringing[unit].append(move)
            if self.pairs:
                gain += sum(self.pairs[unit][other] for other in own if other < unit)
            if self.covers:
                for concept in self.covers[unit]:
                    holders = covering[concept]
                    if not holders or holders[-1] != move:
                        holders.append(move)
                        gain += weights[concept]
        self.masks.append(mask)
        self.costs.append(cost)
        self.gains.append(gain)

    def price_of_length(self, budget: int) -> float:
        rates = [(gain / max(cost, 1), cost) for gain, cost in zip(self.gains, self.costs)]
        last = 0.0
        for rate, cost in sorted(rates, reverse=True):
            last, budget = rate, budget - cost
            if budget <= 0:
                break
        return PRICE * max(last, 0.0)


class State:
    """A selection, with what each move would add to its value and to its length."""

    def __init__(
        self,
        path: list[int],
        mask: int,
        value: float,
        room: int,
        gains: list[float],
        costs: list[int],
        uncovered: list[float],
    ) -> None:
        self.path, self.mask, self.value, self.room = path, mask, value, room
        self.gains, self.costs, self.uncovered = gains, costs, uncovered

    def after(self, moves: Moves, move: int, value: float) -> "State":
        room = self.room - self.costs[move]
        gains, costs, uncovered = self.gains.copy(), self.costs.copy(), self.uncovered.copy()
        state = State(self.path.copy(), self.mask, value, room, gains, costs, uncovered)
        for unit in moves.members[move]:
            if not self.mask >> unit & 1:
                state._take(moves, unit)
        return state

    def _take(self, moves: Moves, unit: int) -> None:
        gains, uncovered, covering = self.gains, self.uncovered, moves.covering
        earned = moves.scores[unit] + (self._pair_up(moves, unit) if moves.pairs else 0.0)
        for move in moves.bringing[unit]:
            gains[move] -= earned
            self.costs[move] -= moves.lengths[unit]
        if moves.covers:
            for concept in moves.covers[unit]:
                weight = uncovered[concept]
                if weight:
                    uncovered[concept] = 0.0
                    for move in covering[concept]:
                        gain = gains[move]
                        gains[move] = gain - weight
        gains[unit] = BARRED
        for move in moves.barring[unit]:
            gains[move] = BARRED
        self.path.append(unit)
        self.mask |= ONE << unit

    def _pair_up(self, moves: Moves, unit: int) -> float:
        """Let other moves earn their pairs with `unit`. Gives what it earns with those chosen."""
        earned, bit = 0.0, ONE << unit
        for other, worth in enumerate(moves.pairs[unit]):
            if not worth:
                continue
            if self.mask >> other & 1:
                earned += worth
            else:
                for move in moves.bringing[other]:
                    if not moves.masks[move] & bit:
                        self.gains[move] += worth
        return earned

    def next_gains(self, moves: Moves) -> list[float]:
        gains = self.gains
        if moves.adjacency and self.path:
            gains = [gain + step for gain, step in zip(gains, moves.adjacency[self.path[-1]])]
        if moves.quotas:
            left = moves.quotas.copy()
            for unit in self.path:
                left[moves.groups[unit]] -= 1
            gains = [g if self._has_places(moves, m, left) else BARRED for m, g in enumerate(gains)]
        return gains

    def _has_places(self, moves: Moves, move: int, left: list[int]) -> bool:
        new = [moves.groups[unit] for unit in moves.members[move] if not self.mask >> unit & 1]
        return not [group for group in new if new.count(group) > left[group]]


def beam_search(moves: Moves, budget: int, width: int) -> tuple[list[int], bool]:
    """The best selection found, and whether every selection was tried."""
    # Length is priced in, or the beam would fill up with the longest units.
    price, shortest = moves.price_of_length(budget), min(moves.lengths)
    best = State([], 0, 0.0, budget, moves.gains, moves.costs, moves.weights)
    beam, best_move, best_value, exhaustive = [best], -1, 0.0, True
    while beam:
        options: list[tuple[float, int, int, float]] = []
        for number, state in enumerate(beam):
            room, costs, base = state.room, state.costs, state.value
            for move, gain in enumerate(state.next_gains(moves)):
                cost = costs[move]
                left = room - cost
                if left >= 0 and gain > BARRED:
                    value = base + gain
                    if value > best_value:
                        best, best_move, best_value = state, move, value
                    if left >= shortest:
                        options.append((-value - price * left, number, move, value))
        options.sort()
        kept: list[State] = []
        seen: set[tuple[int, int]] = set()
        for _, number, move, value in options:
            state = beam[number]
            identity = state.mask | moves.masks[move], move if moves.adjacency else 0
            if identity not in seen:
                if len(kept) == width:
                    exhaustive = False
                    break
                seen.add(identity)
                kept.append(state.after(moves, move, value))
        beam = kept
    return (best.after(moves, best_move, best_value) if best_move >= 0 else best).path, exhaustive
