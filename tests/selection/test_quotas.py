from itertools import combinations

import numpy as np
import pytest

from spacy_summ.selection.problem import Problem
from spacy_summ.selection.solve import solve


def random_problem(seed):
    rng = np.random.default_rng(seed)
    groups = rng.permutation(np.arange(10) % 3)
    lengths = rng.integers(1, 20, 10)
    minimums = rng.integers(0, 3, 3)
    least = sum(np.sort(lengths[groups == g])[:n].sum() for g, n in enumerate(minimums))
    return Problem(
        lengths,
        budget=int(least + rng.integers(0, 40)),
        scores=rng.uniform(-0.1, 1, 10),
        groups=groups,
        quotas=minimums + rng.integers(0, 2, 3),
        minimums=minimums,
    )


def brute_force(problem):
    values = []
    for size in range(len(problem) + 1):
        for units in map(list, combinations(range(len(problem)), size)):
            taken = np.bincount(problem.groups[units], minlength=3)
            fair = (problem.minimums <= taken).all() and (taken <= problem.quotas).all()
            if fair and problem.lengths[units].sum() <= problem.budget:
                values.append(problem.scores[units].sum())
    return max(values)


def test_solvers_meet_minimums_and_agree_with_brute_force():
    found = possible = 0
    for seed in range(60):
        problem = random_problem(seed)
        best, exact, quick = brute_force(problem), solve(problem, "ilp"), solve(problem, "search")
        assert problem.allows(exact.units) and problem.allows(quick.units)
        assert exact.optimal and exact.objective == pytest.approx(best, abs=1e-4)
        found, possible = found + quick.objective, possible + best
    assert found > 0.98 * possible


def test_minimums_that_cannot_be_met_are_refused():
    two = np.array([2])
    with pytest.raises(ValueError, match="No selection"):
        Problem(np.array([5, 5]), 9, np.ones(2), groups=np.zeros(2, int), quotas=two, minimums=two)
