"""In any method, an item comes with its lead-in, and a statement with what takes it back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..analysis.corrections import corrections
from ..analysis.readability.dependence import Dependence
from ..methods.plan import Plan, Request
from ..selection.problem import bundle
from ..selection.solve import fill
from ..structure.sentences import ends_sentence

Guards = Mapping[int, Sequence[int]]


def with_guards(request: Request, plan: Plan) -> Plan:
    """The plan, with these rules among its own. A `Dependence` has them already."""
    guards = {} if isinstance(plan.requires, Dependence) else _guards(request, plan)
    if not guards:
        return plan
    unfinished = _unfinished(request)

    def has_required_context(sentence: int) -> bool:
        is_whole = sentence not in unfinished and _may_be_guarded(request, guards, sentence)
        return is_whole and plan.has_required_context(sentence)

    requires = _merged(plan.requires, guards)
    return replace(plan, requires=requires, has_required_context=has_required_context)


def guarded(request: Request, plan: Plan, chosen: list[int]) -> list[int]:
    """Mend a solution: bring in what it lacks at the cost of its worst sentences, and drop lead-ins
    that lead to nothing. A statement that has no room beside its correction gives way to it."""
    guards = _guards(request, plan)
    if not guards:
        return chosen
    unfinished, taken_back = _unfinished(request), corrections(request.text)
    offered = [j for i in chosen for j in (i, *taken_back.get(i, ()))]
    best_first = sorted(chosen, key=lambda i: -plan.scores[i])
    ranking = [j for i in best_first for j in (i, *taken_back.get(i, ()))]
    ranking = [i for i in ranking if i not in unfinished and _may_be_guarded(request, guards, i)]
    among = set(chosen)
    ranking = [i for i in ranking if i in among or request.allowed[i]]
    requires = {i: [j for j in plan.requires.get(i, ()) if j in among] for i in chosen}
    kept = set(fill(ranking, request.lengths, request.budget, requires=_merged(requires, guards)))
    return list(dict.fromkeys(j for i in offered if i in kept for j in bundle(i, guards)))


def _guards(request: Request, plan: Plan) -> Guards:
    if plan.arrange and plan.rewritten and not isinstance(plan.requires, Dependence):
        return {}  # the method writes a text of its own
    lead_in = request.text.lead_in
    lead_ins = {item: [int(lead_in[item])] for item in np.nonzero(lead_in >= 0)[0].tolist()}
    return _merged(lead_ins, corrections(request.text))


def _merged(first: Guards, second: Guards) -> Guards:
    return {**first, **{i: [*first.get(i, ()), *more] for i, more in second.items()}}


def _may_be_guarded(request: Request, guards: Guards, sentence: int) -> bool:
    return all(request.allowed[i] for i in bundle(sentence, guards) if i != sentence)


def _unfinished(request: Request) -> set[int]:
    """The lead-ins that are no whole sentence."""
    arrays = request.text
    lead_ins = set(arrays.lead_in.tolist()) - {-1}
    return {i for i in lead_ins if not ends_sentence(arrays.sentences[i].text)}
