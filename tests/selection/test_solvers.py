from itertools import combinations, pairwise, permutations

import numpy as np
import pytest

from spacy_summ import SummarizerError
from spacy_summ.selection import ilp as ilp_module
from spacy_summ.selection.ilp import ilp
from spacy_summ.selection.problem import Problem
from spacy_summ.selection.search import lazy_greedy, search
from spacy_summ.selection.solve import fill, solve

KINDS = ["scores", "concepts", "pairs", "requires", "quotas", "path", "everything"]


def random_problem(kind, seed, size=7, concepts=12):
    rng = np.random.default_rng(seed)
    lengths = rng.integers(1, 9, size)
    parts = {}
    if kind in ("concepts", "requires", "everything"):
        parts["covers"] = [rng.choice(concepts, concepts // 4, replace=False) for _ in range(size)]
        parts["weights"] = rng.random(concepts)
    if kind in ("pairs", "everything"):
        half = np.triu(rng.normal(0, 0.4, (size, size)), 1)
        parts["pairs"] = half + half.T
    if kind in ("requires", "everything"):
        parts["requires"] = {j: [int(rng.integers(size))] for j in range(0, size, 2)}
    if kind in ("quotas", "everything"):
        parts |= {"groups": rng.integers(3, size=size), "quotas": rng.integers(0, 3, 3)}
    if kind == "path":
        gains = rng.normal(0.3, 0.5, (size, size))
        parts["adjacency"] = np.where(rng.random((size, size)) < 0.3, -np.inf, gains)
    excludes = [tuple(sorted(rng.choice(size, 2, replace=False).tolist()))]
    budget = int(lengths.sum() * rng.uniform(0.1, 0.6))
    return Problem(lengths, budget, rng.normal(0.3, 0.5, size), excludes=excludes, **parts)


def worth(problem, units):
    """The objective, written out again without numpy; `None` if a rule is broken."""
    if sum(problem.lengths[u] for u in units) > problem.budget:
        return None
    if any(i in units and j in units for i, j in problem.excludes):
        return None
    if any(other not in units for u in units for other in problem.requires.get(u, ())):
        return None
    for group, quota in enumerate(problem.quotas if problem.quotas is not None else ()):
        if sum(problem.groups[u] == group for u in units) > quota:
            return None
    total = sum(problem.scores[u] for u in units)
    if problem.covers:
        total += sum(problem.weights[c] for c in {c for u in units for c in problem.covers[u]})
    if problem.pairs is not None:
        total += sum(problem.pairs[i, j] for i, j in combinations(units, 2))
    if problem.adjacency is not None:
        total += sum(problem.adjacency[i, j] for i, j in pairwise(units))
    return total


def brute_force(problem):
    choices = permutations if problem.adjacency is not None else combinations
    every = (units for n in range(len(problem) + 1) for units in choices(range(len(problem)), n))
    return max(value for units in every if (value := worth(problem, units)) is not None)


@pytest.mark.parametrize("kind", KINDS)
def test_both_solvers_match_brute_force(kind):
    for seed in range(12):
        problem = random_problem(kind, seed, size=6 if kind == "path" else 7)
        best = brute_force(problem)
        for solution in (ilp(problem), search(problem)):
            assert worth(problem, solution.units) == pytest.approx(solution.objective)
            assert solution.objective == pytest.approx(best, abs=1e-4)
        assert ilp(problem).optimal


def test_a_path_has_no_detached_cycle():
    # Going round 1 and 2 would earn 20, but a path can take only one of those steps.
    adjacency = np.array([[0, -np.inf, -np.inf], [-np.inf, 0, 10], [-np.inf, 10, 0]])
    solution = ilp(Problem(np.ones(3, dtype=int), 3, np.ones(3), adjacency=adjacency))
    assert sorted(solution.units) == [1, 2]
    assert solution.objective == 12


def test_at_its_work_limit_ilp_gives_its_best_answer():
    problem = random_problem("concepts", 0, size=80, concepts=200)
    problem = Problem(problem.lengths, 12, problem.scores, problem.covers, problem.weights)
    stopped = ilp(problem, work_limit=1e-6)
    assert not stopped.optimal
    assert stopped.objective >= search(problem).objective > 0
    assert stopped == ilp(problem, work_limit=1e-6)


@pytest.mark.parametrize("kind", ["requires", "everything"])
def test_greedy_search_of_large_problems_keeps_the_rules(kind):
    for seed in range(10):
        problem = random_problem(kind, seed, size=30)
        assert worth(problem, lazy_greedy(problem)) >= 0


def test_only_search_takes_a_scorer_of_sequences():
    def descending(units):
        return sum(a > b for a, b in pairwise(units))

    problem = Problem(np.ones(4, dtype=int), 4, np.zeros(4), sequence_score=descending)
    assert solve(problem).units == (3, 2, 1, 0)
    with pytest.raises(SummarizerError, match="search"):
        solve(problem, "ilp")


@pytest.mark.parametrize("solver", ["ilp", "search"])
def test_nothing_to_choose(solver):
    assert solve(Problem(np.zeros(0, dtype=int), 5, np.zeros(0)), solver).units == ()
    assert solve(Problem(np.array([9]), 5, np.ones(1)), solver).units == ()


def test_fill_skips_what_does_not_fit_with_its_requirements():
    lengths = np.array([4, 4, 3, 2])
    assert fill([1, 2, 3], lengths, 6, requires={1: [0]}) == [2, 3]
    assert fill([1, 2, 3], lengths, 10, requires={1: [0]}) == [0, 1, 3]


def test_ilp_has_no_variable_for_a_pair_that_scores_nothing(monkeypatch):
    made, variable = [], ilp_module._variable
    monkeypatch.setattr(ilp_module, "_variable", lambda *a: made.append(a) or variable(*a))
    pairs = np.zeros((60, 60))
    pairs[58, 59] = pairs[59, 58] = -100
    solution = ilp(Problem(np.ones(60, dtype=int), 2, np.arange(60.0), pairs=pairs))
    assert (solution.units, solution.optimal, len(made)) == ((57, 59), True, 61)


def test_ilp_says_when_nothing_is_feasible():
    with pytest.raises(SummarizerError, match="No selection meets"):
        ilp(Problem(np.ones(3, dtype=int), -1, np.ones(3)))


def test_long_sequences_avoid_forbidden_pairs_and_take_bounded_work():
    rng, scored = np.random.default_rng(0), []
    problem = Problem(
        np.ones(150, dtype=int),
        60,
        np.zeros(150),
        adjacency=np.where(rng.random((150, 150)) < 0.2, -np.inf, 0),
        excludes=[(i, i + 1) for i in range(0, 40, 2)],
        sequence_score=lambda units: scored.append(units) or float(sum(units)),
    )
    solution = search(problem)
    assert len(solution.units) == 60 and problem.allows(solution.units)
    assert np.isfinite(solution.objective) and len(scored) < 1000
