"""Only what bears on the query: for retrieved passages, on their way to a language model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

import numpy as np
from spacy.util import registry

from ..selection.problem import Problem
from ..text.arrays import TextArrays
from .answers import among, start_of_answer
from .candidates import best_that_fit, candidate_count
from .coverage import Coverage
from .plan import Method, Plan, Request
from .steering import asked, matched

LEAST_RELEVANCE = 0.1  # beside the best sentence's 1
FEW_CANDIDATES = 12


@registry.misc("spacy_summ.Evidence.v1")
def make_evidence() -> Method:
    return evidence


def evidence(request: Request) -> Plan:
    """The likeliest answers that fit. With no query to bear on, it is the default method."""
    found, text = asked(request), request.text
    if matched(request, found) is None:
        return Coverage()(request)
    nothing = Plan(np.zeros(len(text)), reads_well=lambda _: False, fills=False, matched=False)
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
        arrange=partial(_by_document, text),
        whole_if_fits=False,
        fills=False,
        matched=True,
    )


def _by_document(text: TextArrays, chosen: Sequence[int]) -> list[list[int]]:
    return [list(own) for _, own in groupby(sorted(chosen), text.document.__getitem__)]
