"""A list item comes with its lead-in or not at all, whatever the method."""

from dataclasses import replace

import numpy as np

from ..analysis.readability.dependence import Dependence
from ..methods.plan import Plan, Request
from ..selection.problem import bundle
from ..selection.solve import fill
from ..structure.sentences import ends_sentence


def with_lead_ins(request: Request, plan: Plan) -> Plan:
    """The plan, with this rule among its own."""
    lead_ins = {} if isinstance(plan.requires, Dependence) else _lead_ins(request, plan)
    if not lead_ins:
        return plan
    unfinished = _unfinished(request, lead_ins)
    requires = {**plan.requires}
    requires.update({i: [*requires.get(i, ()), *own] for i, own in lead_ins.items()})

    def has_required_context(sentence: int) -> bool:
        is_whole = sentence not in unfinished and _may_be_led_in(request, lead_ins, sentence)
        return is_whole and plan.has_required_context(sentence)

    return replace(plan, requires=requires, has_required_context=has_required_context)


def with_whole_items(request: Request, plan: Plan, chosen: list[int]) -> list[int]:
    """Mend a solution: bring in the lead-ins that it lacks, at the cost of its worst sentences,
    and drop those that lead to nothing."""
    lead_ins = _lead_ins(request, plan)
    if not lead_ins:
        return chosen
    unfinished = _unfinished(request, lead_ins)
    ranking = [
        i
        for i in sorted(chosen, key=lambda i: -plan.scores[i])
        if i not in unfinished and _may_be_led_in(request, lead_ins, i)
    ]
    among = set(chosen)
    requires = {i: [j for j in plan.requires.get(i, ()) if j in among] for i in chosen}
    requires.update({i: [*requires.get(i, ()), *own] for i, own in lead_ins.items()})
    kept = set(fill(ranking, request.lengths, request.budget, requires=requires))
    in_order = (j for i in chosen if i in kept for j in bundle(i, lead_ins))
    return list(dict.fromkeys(in_order))


def _lead_ins(request: Request, plan: Plan) -> dict[int, list[int]]:
    if plan.arrange and plan.rewritten and not isinstance(plan.requires, Dependence):
        return {}  # the method writes a text of its own
    lead_in = request.text.lead_in
    return {item: [int(lead_in[item])] for item in np.nonzero(lead_in >= 0)[0].tolist()}


def _may_be_led_in(request: Request, lead_ins: dict[int, list[int]], sentence: int) -> bool:
    return all(request.eligible[i] for i in bundle(sentence, lead_ins) if i != sentence)


def _unfinished(request: Request, lead_ins: dict[int, list[int]]) -> set[int]:
    sentences = request.text.sentences
    return {i for (i,) in lead_ins.values() if not ends_sentence(sentences[i].text)}
