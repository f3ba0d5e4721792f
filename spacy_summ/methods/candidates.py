"""Prune a text to the sentences worth putting in a problem."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ..analysis.concepts import concepts
from ..analysis.readability.dependence import Dependence, dependence
from ..selection.problem import Problem
from .ordering import arrange
from .plan import Plan, Request

CANDIDATES = 40
CANDIDATES_PER_PLACE = 4
NEAR_REPEAT = 0.8  # share of the shorter sentence's bigrams
MOST_COMPARED = 1000


class Costs(NamedTuple):
    """What a summary pays, in words of the best sentences."""

    word: float = 0.1
    sentence: float = 0.5
    doubt: float = 10
    """For a pronoun that is sure to be unclear."""
    doubt_with_chains: float = 40
    """Chains tell safe pronouns from unsafe ones, so caution loses less."""


USUAL_COSTS = Costs()


def candidate_count(request: Request, least: int = CANDIDATES) -> int:
    places = request.budget / max(request.lengths[request.eligible].mean(), 1)
    return max(least, int(CANDIDATES_PER_PLACE * places))


def best_that_fit(request: Request, scores: np.ndarray, count: int) -> np.ndarray:
    """Up to `count` of the best sentences that fit the budget, in source order."""
    ranking = request.ranking(scores)
    return np.sort(ranking[request.lengths[ranking] <= request.budget][:count])


def readable_plan(
    request: Request,
    scores: np.ndarray,
    unit_scores: np.ndarray,
    weights: np.ndarray | None = None,
    costs: Costs = USUAL_COSTS,
) -> Plan:
    """Choose among the best by `scores`, each with the sentences that it leans on, and without
    near repeats.

    A chosen sentence earns its `unit_scores`, and the `weights` of the concepts that it adds.
    """
    text, count = request.text, candidate_count(request)
    needs = dependence(request.doc, text, request.replaced)

    def reads_well(sentence: int) -> bool:
        bundle = needs.bundle(sentence)
        return bundle is not None and bool(request.eligible[bundle].all())

    ranking = request.ranking(scores).tolist()
    units = _best_bundles(request, needs, ranking, count)
    if not units and (request.counts_sentences or not any(map(reads_well, ranking))):
        # Nothing can stand alone, and plain choosing beats a single sentence.
        plain = best_that_fit(request, scores, count)
        return Plan(scores, _problem(request, plain.tolist(), unit_scores, weights, {}), plain)
    place = {unit: i for i, unit in enumerate(units)}
    requires = {place[u]: [place[other] for other in needs[u]] for u in units if u in needs}
    problem = _problem(request, units, unit_scores, weights, requires)
    return Plan(
        scores,
        _with_costs(request, problem, units, needs, costs),
        np.array(units, dtype=int),
        requires=needs,
        reads_well=reads_well,
        arrange=partial(arrange, text, needs),
    )


def _best_bundles(request: Request, needs: Dependence, ranking: list[int], count: int) -> list[int]:
    lengths, eligible = request.lengths.tolist(), request.eligible.tolist()
    units: set[int] = set()
    for sentence in ranking:
        bundle = needs.bundle(sentence) if lengths[sentence] <= request.budget else None
        if bundle and all(eligible[i] for i in bundle):
            if sum(lengths[i] for i in bundle) <= request.budget:
                units.update(bundle)
            if len(units) >= count:
                break
    return sorted(units)


def _problem(
    request: Request,
    units: list[int],
    unit_scores: np.ndarray,
    weights: np.ndarray | None,
    requires: dict[int, list[int]],
) -> Problem:
    text = request.text
    covers = [concepts(text).of(unit) for unit in units]
    excludes = set(near_repeats([c[c >= len(text.terms)] for c in covers]))
    twins: dict[int, list[int]] = {}
    for i, wording in enumerate(text.wording[units].tolist()):
        excludes.update((earlier, i) for earlier in twins.setdefault(wording, []))
        twins[wording].append(i)
    return Problem(
        lengths=request.lengths[units],
        budget=request.budget,
        scores=unit_scores[units],
        covers=() if weights is None else covers,
        weights=np.zeros(0) if weights is None else weights,
        requires=requires,
        excludes=sorted(excludes),
    )


def _with_costs(
    request: Request, problem: Problem, units: list[int], needs: Dependence, costs: Costs
) -> Problem:
    """Charge for each word and sentence, so that spare room stays empty rather than go to filler,
    and for each pronoun that may be unclear."""
    if not units:
        return problem
    worth = problem.scores + ([problem.weights[c].sum() for c in problem.covers] or 0)
    words = np.maximum(request.text.word_count[units], 1)
    best = np.argsort(-worth / words, kind="stable")
    best = best[: np.searchsorted(np.cumsum(problem.lengths[best]), problem.budget) + 1]
    word_worth = max(worth[best].sum() / words[best].sum(), 0)
    doubt = np.array([needs.doubt(unit) for unit in units])
    doubt_cost = costs.doubt_with_chains if needs.has_chains else costs.doubt
    cost = word_worth * (costs.word * words + costs.sentence + doubt_cost * doubt)
    return replace(problem, scores=problem.scores - cost)


def near_repeats(bigrams: Sequence[np.ndarray]) -> list[tuple[int, int]]:
    """Pairs of units that say the same thing in nearly the same words."""
    if not 1 < len(bigrams) <= MOST_COMPARED:
        return []
    sizes = np.array([len(b) for b in bigrams])
    unit = np.repeat(np.arange(len(bigrams)), sizes)
    column = np.concatenate(bigrams)
    counts = np.bincount(column)
    shared = counts[column] > 1
    holds = np.zeros((len(bigrams), int((counts > 1).sum())), dtype="float32")
    holds[unit[shared], (np.cumsum(counts > 1) - 1)[column[shared]]] = 1
    shorter = np.maximum(np.minimum.outer(sizes, sizes), 4)
    first, second = (holds @ holds.T >= NEAR_REPEAT * shorter).nonzero()
    return [(i, j) for i, j in zip(first.tolist(), second.tolist()) if i < j]
