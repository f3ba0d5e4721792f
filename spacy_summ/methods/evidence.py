"""Only what bears on the query: for retrieved passages, on their way to a language model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

import numpy as np

from ..analysis.corrections import corrections
from ..analysis.relevance import MENTION
from ..analysis.relevance.index import column_heads
from ..analysis.tables import row_statements
from ..selection.problem import Problem, bundle
from ..text.arrays import TextArrays
from .building.candidates import best_that_fit, candidate_count
from .building.steering import possible_relevance
from .plan import Plan, Request
from .question import among, short_lead_ins, start_of_answer

NO_BUDGET = 10**9  # words
# A sentence is kept while its chance of being the answer is at least so many times its share of
# the words. A budget says how much the user can take, so less doubt will do to use it.
LEAST_LIFT, LEAST_LIFT_IN_BUDGET = 0.36, 0.05
FEW_CANDIDATES = 12


def evidence(request: Request) -> Plan:
    """The likeliest answers that fit."""
    relevance, arrays = possible_relevance(request), request.text
    plan = Plan(np.zeros(len(arrays)), whole_if_fits=False, fills=False, matched=False)
    usable = request.allowed & (arrays.word_count > 0)
    heads = column_heads(arrays)
    usable[heads[heads >= 0]] = False  # they come with the rows
    if relevance is None or not usable.any():
        return replace(plan, has_required_context=lambda _: False)
    chances = among(relevance, usable)
    least = LEAST_LIFT if request.budget > NO_BUDGET / 2 else LEAST_LIFT_IN_BUDGET
    bears = chances * arrays.word_count[usable].sum() >= least * arrays.word_count
    # A question may have several answers, and one with its very words is never dropped.
    bears = usable & (bears | (relevance.sentences >= MENTION))
    request, best = replace(request, eligible=bears), int(chances.argmax())
    rewritten = row_statements(arrays, np.flatnonzero(bears).tolist(), request.query)
    rewritten |= short_lead_ins(request.with_texts(rewritten), best)
    request, needs = request.with_texts(rewritten), companions(arrays)
    candidates = best_that_fit(request, chances, candidate_count(request, FEW_CANDIDATES))
    likely = chances if len(candidates) else chances / chances[best]  # a start beats nothing
    if best not in corrections(arrays) and (cut := start_of_answer(request, likely, rewritten)):
        return replace(cut, whole_if_fits=False, matched=relevance.matched)
    bundles = [bundle(i, needs) for i in candidates.tolist()]
    units = sorted({i for together in bundles if request.allowed[together].all() for i in together})
    place = {unit: i for i, unit in enumerate(units)}
    requires = {place[i]: [place[other] for other in needs[i]] for i in units if i in needs}
    return replace(
        plan,
        scores=relevance.chances,
        problem=Problem(request.lengths[units], request.budget, chances[units], requires=requires),
        units=np.array(units, dtype=int),
        rewritten=rewritten,
        arrange=partial(_by_document, arrays),
        matched=relevance.matched,
    )


def companions(arrays: TextArrays) -> dict[int, list[int]]:
    """What a sentence is never kept without: its lead-in, and what takes it back."""
    needs = dict(corrections(arrays))
    for item in np.flatnonzero(arrays.lead_in >= 0).tolist():
        needs[item] = [*needs.get(item, ()), int(arrays.lead_in[item])]
    return needs


def _by_document(arrays: TextArrays, chosen: Sequence[int]) -> list[list[int]]:
    return [list(group) for _, group in groupby(sorted(chosen), arrays.document.__getitem__)]
