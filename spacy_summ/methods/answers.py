"""The default method with a query: what answers it, then what makes that readable."""

from dataclasses import replace

import numpy as np

from ..analysis.concepts import concepts
from ..analysis.relevance import Relevance, relevance
from .candidates import Costs, readable_plan
from .plan import Plan, Request

SHORT = 16  # words; a shorter sentence does not rank higher for its density


def asked(request: Request) -> Relevance | None:
    """How each sentence bears on the request's query; `None` if none does, or there is none."""
    return relevance(request.doc, request.text, request.query, request.encoder)


def matched(request: Request, found: Relevance | None) -> bool | None:
    """For `Plan.matched`."""
    return found is not None if request.query and request.query.strip() else None


def plan(
    request: Request, weights: np.ndarray, unit_scores: np.ndarray, costs: Costs
) -> Plan | None:
    """`weights` and `unit_scores` are what concepts and sentences are worth with no query.
    `None` if there is no query, or nothing answers it."""
    if not (answer := asked(request)):
        return None
    text, found = request.text, concepts(request.text)
    lengths = np.maximum(text.word_count, SHORT)
    best = ((found.sum_by_sentence(weights) + unit_scores) / lengths).max() * SHORT
    context = found.sum_by_concept(answer.sentences[found.entry_sentence])
    weights = weights * (1 + context / np.maximum(found.sum_by_concept(), 1))
    weights[: len(text.terms)] += best * answer.terms
    unit_scores = unit_scores + best * answer.sentences**2
    scores = (found.sum_by_sentence(weights) + unit_scores) / lengths
    return replace(readable_plan(request, scores, unit_scores, weights, costs), matched=True)
