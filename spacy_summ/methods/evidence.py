"""Only what bears on the query: for retrieved passages, on their way to a language model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

import numpy as np

from ..selection.problem import Problem
from ..text.arrays import TextArrays
from .building.candidates import best_that_fit, candidate_count
from .building.steering import query_relevance
from .plan import Plan, Request
from .question import among, start_of_answer

LEAST_RELEVANCE = 0.1  # beside the best sentence's 1
FEW_CANDIDATES = 12


def evidence(request: Request) -> Plan:
    """The likeliest answers that fit."""
    found, arrays = query_relevance(request), request.text
    nothing = Plan(
        np.zeros(len(arrays)), has_required_context=lambda _: False, fills=False, matched=False
    )
    bears = request.allowed & (found.sentences >= LEAST_RELEVANCE) if found else None
    if found is None or bears is None or not bears.any():
        return replace(nothing, whole_if_fits=False)
    request, chances = replace(request, eligible=bears), among(found, bears)
    if cut := start_of_answer(request, chances):
        return replace(cut, whole_if_fits=False)
    units = best_that_fit(request, chances, candidate_count(request, FEW_CANDIDATES))
    return Plan(
        found.chances,
        Problem(request.lengths[units], request.budget, chances[units]),
        units,
        arrange=partial(_by_document, arrays),
        whole_if_fits=False,
        fills=False,
        matched=True,
    )


def _by_document(arrays: TextArrays, chosen: Sequence[int]) -> list[list[int]]:
    return [list(own) for _, own in groupby(sorted(chosen), arrays.document.__getitem__)]
