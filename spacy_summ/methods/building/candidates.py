"""Prune a text to the sentences worth putting in a problem."""

from collections.abc import Collection
from functools import partial
from typing import NamedTuple

import numpy as np

from ...analysis.concepts import concepts
from ...analysis.readability.dependence import Dependence, dependence
from ...lang.en.pronouns import PERSON_OPENINGS
from ...selection.problem import Problem, Requirements
from ..plan import Plan, Request
from .ordering import arrange
from .repeats import repeats

CANDIDATES = 40
CANDIDATES_PER_PLACE = 4
FEW_CANDIDATES = 12  # in one document, whose sentences seldom repeat one another
SHORT_CANDIDATES = 3
SHORT_SHARE = 0.2  # of the budget
TRIMMED_CANDIDATES = 20
TRIMMED_REACH = 1.5  # budgets; so long a sentence may fit once it is trimmed
QUOTED_SHARE = 0.7  # of the budget, that an answer's whole quotation may take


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
    lengths = request.lengths[request.eligible].tolist()
    places = request.budget * len(lengths) / max(sum(lengths), len(lengths), 1)
    return max(least, int(CANDIDATES_PER_PLACE * places))


def _usual_count(request: Request) -> int:
    """Of one document, a summary seldom takes a sentence that is not among the best third."""
    if len(request.text.sources) > 1:
        return candidate_count(request)
    most = candidate_count(request, 0)
    if request.trim:  # a long sentence may be among the best once it is short
        return max(most, TRIMMED_CANDIDATES)
    return max(FEW_CANDIDATES, min(most, max(most // 2, len(request.text) // 3)))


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
    answers: Collection[int] = (),
    count: int | None = None,
    needs: Dependence | None = None,
) -> Plan:
    """Choose among the `count` best by `scores`, each with the sentences that it leans on, and
    without near repeats.

    A chosen sentence earns its `unit_scores`, and the `weights` of the concepts that it adds.
    Each of `answers` is a candidate however it reads, and requires only what guards its meaning.
    """
    arrays = request.text
    count = count or _usual_count(request)
    if needs is None:
        needs = dependence(request.doc, arrays, request.replaced, request.trim)
    eligible = request.eligible.tolist()

    def has_required_context(sentence: int) -> bool:
        members = needs.bundle(sentence)
        return members is not None and all(eligible[i] for i in members)

    ranking = request.ranking(scores).tolist()
    requires = {unit: needs.needs(unit) for unit in _best_bundles(request, needs, ranking, count)}
    for answer in map(int, answers):
        context = (needs.bundle(answer) or []) if has_required_context(answer) else []
        requires.update({i: needs.needs(i) for i in context if i not in requires})
    for answer in map(int, answers):
        requires.update(_guarded(request, needs, answer))

    if not requires and (request.counts_sentences or not any(map(has_required_context, ranking))):
        # Nothing can stand alone, and plain choosing beats a single sentence.
        plain = best_that_fit(request, scores, count).tolist()
        problem = _problem(request, dict.fromkeys(plain, ()), unit_scores, weights)
        return Plan(scores, problem, np.array(plain, dtype=int))
    requires = dict(sorted(requires.items()))
    return Plan(
        scores,
        _problem(request, requires, unit_scores, weights, _Charges(needs, costs, answers)),
        np.array(list(requires), dtype=int),
        requires=needs,
        has_required_context=has_required_context,
        arrange=partial(arrange, arrays, needs),
    )


def _best_bundles(request: Request, needs: Dependence, ranking: list[int], count: int) -> set[int]:
    """The best, and then the best of those that are short enough for the room that they leave."""
    lengths, eligible, budget = request.lengths.tolist(), request.eligible.tolist(), request.budget
    short = min(SHORT_SHARE * budget, sum(lengths) / max(len(lengths), 1))
    if request.trim and not request.counts_sentences:
        budget = int(TRIMMED_REACH * budget)
    units: set[int] = set()
    for most, longest in ((count, budget), (count + SHORT_CANDIDATES, short)):
        for sentence in ranking:
            if len(units) >= most:
                break
            if lengths[sentence] <= longest and sentence not in units:
                group = needs.bundle(sentence) or []
                if sum([lengths[i] if eligible[i] else budget + 1 for i in group]) <= budget:
                    units.update(group)
    return units


def _guarded(request: Request, needs: Dependence, answer: int) -> dict[int, list[int]]:
    """An answer with its lead-in and ending, and with its other guards if there is room.
    One that opens with "She" or "They" also comes with who that is."""

    def vital(sentence: int) -> list[int]:
        others = int(request.text.lead_in[sentence]), needs.ending(sentence)
        return [other for other in others if other is not None and other >= 0]

    tries = [(needs.guards, QUOTED_SHARE * request.budget), (vital, np.inf)]
    if request.text.sentences[answer].text.startswith(PERSON_OPENINGS) and needs.bundle(answer):
        tries.insert(0, (needs.needs, request.budget))
    for guards, most in tries:
        requires, members = {}, [answer]
        for sentence in members:
            requires[sentence] = guards(sentence)
            members += [other for other in requires[sentence] if other not in members]
        if request.lengths[members].sum() <= most and request.eligible[members].all():
            return requires
    return {}


class _Charges(NamedTuple):
    needs: Dependence
    costs: Costs
    exempt: Collection[int]


def _problem(
    request: Request,
    requires: Requirements,
    unit_scores: np.ndarray,
    weights: np.ndarray | None,
    charges: _Charges | None = None,
) -> Problem:
    """The keys of `requires` are the units, in ascending order."""
    units, table = list(requires), concepts(request.text)
    place = {unit: i for i, unit in enumerate(units)}
    covers = [] if weights is None else [table.of(unit) for unit in units]
    lengths, scores = request.lengths[units], unit_scores[units]
    if charges and units:
        worth = scores if weights is None else scores + _sums(weights, covers)
        # What only introduces earns through what follows it, and so is never chosen alone.
        for unit in sorted({other for needed in requires.values() for other in needed}):
            if unit not in charges.exempt and charges.needs.only_introduces(unit):
                scores[place[unit]] = 0
                _pass_on(covers, place[unit], [place[u] for u in units if unit in requires[u]])
        scores = scores - _costs(request, units, worth.tolist(), charges)
    return Problem(
        lengths=lengths,
        budget=request.budget,
        scores=scores,
        covers=covers,
        weights=np.zeros(0) if weights is None else weights,
        requires={place[u]: [place[o] for o in needed] for u, needed in requires.items() if needed},
        excludes=repeats(request, units),
    )


def _sums(weights: np.ndarray, covers: list[np.ndarray]) -> np.ndarray:
    unit = np.arange(len(covers)).repeat(list(map(len, covers)))
    return np.bincount(unit, weights[np.concatenate(covers)], len(covers))


def _pass_on(covers: list[np.ndarray], giver: int, takers: list[int]) -> None:
    if covers:
        for taker in takers:
            covers[taker] = np.union1d(covers[taker], covers[giver])
        covers[giver] = covers[giver][:0]


def _costs(request: Request, units: list[int], worth: list[float], charges: _Charges) -> np.ndarray:
    """Charge for each word and sentence, so that spare room stays empty rather than go to filler,
    and for each pronoun that may be unclear."""
    needs, costs, exempt = charges
    words = [count or 1 for count in request.text.word_count[units].tolist()]
    lengths = request.lengths[units].tolist()
    room, earned, spent = request.budget, 0.0, 0
    for i in sorted(range(len(units)), key=lambda i: -worth[i] / words[i]):
        room, earned, spent = room - lengths[i], earned + worth[i], spent + words[i]
        if room <= 0:
            break
    doubt_cost = costs.doubt_with_chains if needs.has_chains else costs.doubt
    in_words = [
        costs.word * count
        + costs.sentence
        + (0 if u in exempt or not doubt_cost else doubt_cost * needs.doubt(u))
        for u, count in zip(units, words)
    ]
    return max(earned / spent, 0) * np.array(in_words)
