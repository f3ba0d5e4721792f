"""Carry out a method's plan, under the rules that hold for every method."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..analysis.corrections import corrections
from ..methods.plan import Form, Plan, Request
from ..selection.problem import Solution
from ..selection.solve import fill, solve
from .filling import filled
from .guards import guarded, with_guards


class Choice(NamedTuple):
    paragraphs: list[list[int]]
    """Sentences in reading order; none if nothing readable fits."""
    solution: Solution | None
    forms: Mapping[int, Form]
    """For those that were chosen in a shorter form."""


NO_CHOICE = Choice([], None, {})


def choose(request: Request, plan: Plan, solver: str) -> Choice:
    plan, forms = with_guards(request, plan), None
    if request.trim:
        from ..methods.building.forms import Forms  # its patterns take time to compile

        forms = Forms(request, plan)
    solution = None
    if plan.problem is not None:
        solution = (forms.solve if forms else solve)(plan.problem, solver)
    request = forms.shortest() if forms else request
    if solution is None:
        chosen = _from_ranking(request, plan)
    else:
        chosen = guarded(request, plan, plan.units[list(solution.units)].tolist())
    if plan.fills:
        chosen = filled(request, plan, _top_up(request, plan, chosen))
    shorter = forms.of(chosen) if forms else {}
    if plan.arrange:
        return Choice(plan.arrange(chosen), solution, shorter)
    if plan.problem is None or not plan.problem.is_ordered:
        chosen.sort(key=request.text.reading_rank.__getitem__)
    return Choice([chosen], solution, shorter)


def best_sentence(request: Request, plan: Plan) -> int:
    """The one to cut when nothing fits: the best that can stand alone, else the best."""
    ranking, plan = request.ranking(plan.scores).tolist(), with_guards(request, plan)
    alone = (i for i in _readable(plan, ranking) if i not in plan.requires)
    best = next(alone, ranking[0]) if plan.cut is None else plan.cut
    return next((i for i in corrections(request.text).get(best, ()) if request.allowed[i]), best)


def _from_ranking(request: Request, plan: Plan) -> list[int]:
    ranking = request.ranking(plan.scores)
    ranking = ranking[request.lengths[ranking] <= request.budget]
    if not plan.skips:
        ranking = ranking[np.cumsum(request.lengths[ranking]) <= request.budget]
    readable = _readable(plan, ranking.tolist())
    return fill(readable, request.lengths, request.budget, requires=plan.requires)


def _top_up(request: Request, plan: Plan, chosen: list[int]) -> list[int]:
    """Add to a solution that is empty, or short of the exact number of sentences."""
    if chosen and (not request.counts_sentences or len(chosen) == request.budget):
        return chosen
    wording = request.text.wording
    taken = set(wording[chosen].tolist())
    ranking = [i for i in request.ranking(plan.scores).tolist() if wording[i] not in taken]
    ranking.sort(key=_rivals(plan, chosen).__contains__)
    chosen = fill(_readable(plan, ranking), request.lengths, request.budget, chosen, plan.requires)
    chosen = _without_repeats(chosen, wording)
    if request.counts_sentences:
        taken = set(wording[chosen].tolist())
        rest = [i for i in ranking if wording[i] not in taken]
        rest.sort(key=corrections(request.text).__contains__)
        chosen = fill(rest, request.lengths, request.budget, chosen)
    return chosen


def _rivals(plan: Plan, chosen: list[int]) -> set[int]:
    """The sentences that the solver left out as repeats of `chosen`."""
    excludes = plan.problem.excludes if plan.problem else ()
    pairs = [set(plan.units[list(pair)].tolist()) for pair in excludes]
    return {i for pair in pairs if not pair.isdisjoint(chosen) for i in pair}


def _readable(plan: Plan, ranking: Sequence[int]) -> Iterator[int]:
    return filter(plan.has_required_context, ranking)


def _without_repeats(chosen: Sequence[int], wording: np.ndarray) -> list[int]:
    first: dict[int, int] = {}
    for sentence in chosen:
        first.setdefault(wording[sentence], sentence)
    return list(first.values())
