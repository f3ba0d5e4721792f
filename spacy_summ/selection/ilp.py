"""The exact solver, on OR-Tools' CP-SAT."""

from collections import defaultdict
from itertools import pairwise, permutations
from typing import Any

import numpy as np

from ..errors import SummarizerError
from .problem import Problem, Solution
from .search import search

WORK_LIMIT = 10.0  # CP-SAT's deterministic time: a count of work, about a second a unit

Terms = list[tuple[Any, float]]


def ilp(problem: Problem, work_limit: float = WORK_LIMIT) -> Solution:
    """Improve on the search's answer until it is proved best or `work_limit` is spent."""
    from ortools.sat.python import cp_model  # slow to import

    if problem.sequence_score is not None:
        raise SummarizerError("This method scores whole sequences. Use the solver 'search'.")
    start = search(problem)
    if not len(problem):
        return start
    simple = problem.simplified()
    model: Any = cp_model.CpModel()
    hinted = set(start.units)
    chosen = [_variable(model, unit in hinted) for unit in range(len(problem))]
    _constrain(model, simple, chosen)
    terms: Terms = list(zip(chosen, simple.scores))
    terms += _concept_terms(model, simple, chosen, hinted)
    terms += _pair_terms(model, simple, chosen, hinted)
    arcs = {}
    if simple.adjacency is not None:
        arcs = _path_arcs(model, simple, chosen, start.units)
        terms += [(arc, simple.adjacency[i, j]) for (i, j), arc in arcs.items() if min(i, j) >= 0]
    model.maximize(sum(int(weight) * variable for variable, weight in terms))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_deterministic_time = work_limit
    solver.parameters.linearization_level = 2
    solver.parameters.catch_sigint_signal = False
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        raise SummarizerError("No selection meets this problem's budget and constraints.")
    if status == cp_model.MODEL_INVALID:
        raise SummarizerError(f"The solver 'ilp' cannot take this problem: {model.validate()}")
    if status == cp_model.UNKNOWN:  # the limit came before any answer
        return Solution(start.units, start.objective, False)
    units = [unit for unit, variable in enumerate(chosen) if solver.value(variable)]
    if arcs and units:
        following = {i: j for (i, j), arc in arcs.items() if solver.value(arc)}
        units = [following[-1]]
        while following[units[-1]] != -1:
            units.append(following[units[-1]])
    best = units if problem.objective(units) > start.objective else start.units
    return Solution.of(problem, best, status == cp_model.OPTIMAL)


def _variable(model: Any, hint: bool) -> Any:
    variable = model.new_bool_var("")
    model.add_hint(variable, hint)
    return variable


def _constrain(model: Any, problem: Problem, chosen: list) -> None:
    model.add(sum(int(n) * x for n, x in zip(problem.lengths, chosen)) <= int(problem.budget))
    for unit, required in problem.requires.items():
        for other in required:
            model.add_implication(chosen[unit], chosen[other])
    for i, j in problem.excludes:
        model.add_at_most_one(chosen[i], chosen[j])
    if problem.quotas is not None:
        for group, quota in enumerate(problem.quotas):
            taken = sum(chosen[u] for u in np.flatnonzero(problem.groups == group))
            model.add(taken <= int(quota))
            if problem.minimums is not None:
                model.add(taken >= int(problem.minimums[group]))


def _concept_terms(model: Any, problem: Problem, chosen: list, hinted: set[int]) -> Terms:
    holders = defaultdict(list)
    for unit, concepts in enumerate(problem.covers):
        for concept in concepts.tolist():
            holders[concept].append(unit)
    # Concepts that the same units hold are one variable.
    merged: dict[tuple[int, ...], float] = defaultdict(float)
    for concept, members in holders.items():
        merged[tuple(members)] += problem.weights[concept]
    terms = []
    for units, weight in merged.items():
        covered = _variable(model, not hinted.isdisjoint(units))
        model.add(covered <= sum(chosen[unit] for unit in units))
        terms.append((covered, weight))
    return terms


def _pair_terms(model: Any, problem: Problem, chosen: list, hinted: set[int]) -> Terms:
    if problem.pairs is None:
        return []
    terms = []
    partners: list[list] = [[] for _ in chosen]
    fit = np.add.outer(problem.lengths, problem.lengths) <= problem.budget
    for i, j in np.argwhere(np.triu((problem.pairs != 0) & fit, 1)).tolist():
        both = _variable(model, i in hinted and j in hinted)
        model.add_implication(both, chosen[i])
        model.add_implication(both, chosen[j])
        model.add_bool_or(both, ~chosen[i], ~chosen[j])
        partners[i].append(int(problem.lengths[j]) * both)
        partners[j].append(int(problem.lengths[i]) * both)
        terms.append((both, problem.pairs[i, j]))
    # The budget times each variable. It is implied, but it makes the relaxation tight.
    for unit, lengths in enumerate(partners):
        if lengths:
            model.add(sum(lengths) <= int(problem.budget - problem.lengths[unit]) * chosen[unit])
    return terms


def _path_arcs(model: Any, problem: Problem, chosen: list, hint: tuple[int, ...]) -> dict:
    """One circuit through a depot, -1, and the chosen units: a path with no detached cycle."""
    assert problem.adjacency is not None
    hinted = set(pairwise((-1, *hint, -1)))
    arcs = {
        (i, j): _variable(model, (i, j) in hinted)
        for i, j in permutations(range(-1, len(problem)), 2)
        if min(i, j) < 0 or np.isfinite(problem.adjacency[i, j])
    }
    empty = _variable(model, not hint)
    for variable in chosen:
        model.add_implication(variable, ~empty)
    skipped = [(unit + 1, unit + 1, ~variable) for unit, variable in enumerate(chosen)]
    taken = [(i + 1, j + 1, arc) for (i, j), arc in arcs.items()]
    model.add_circuit([(0, 0, empty), *skipped, *taken])
    return arcs
