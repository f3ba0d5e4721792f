"""Summarize a paper, in its own words, by the sentences that its citations point to."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from spacy.util import registry

from ..methods.candidates import candidate_count, readable_plan
from ..methods.plan import Method, Plan, Request
from .citations.library import Scorer, library
from .citations.scorers import QUERY_WEIGHT, find_scorer, focused_scores
from .rewriting.screening import needs_the_page

NEEDS_PAGE = 0.3  # the worth of formulas, and of pointers to tables and sections


@registry.misc("spacy_summ.CitationSummary.v1")
def make_citation_summary(scorer: str | Callable = "cnn") -> Method:
    return CitationSummary(find_scorer(scorer))


@dataclass(frozen=True)
class CitationSummary:
    scorer: Scorer

    def __call__(self, request: Request) -> Plan:
        found = library(request.doc)
        scores = focused_scores(found, self.scorer, request.query, QUERY_WEIGHT) * found.in_body
        if (request.eligible & found.in_body).any():
            request = replace(request, eligible=request.eligible & found.in_body)
        for sentence in request.ranking(scores)[: 3 * candidate_count(request)].tolist():
            if needs_the_page(request.text.sentences[sentence].text):
                scores[sentence] *= NEEDS_PAGE
        return readable_plan(request, scores, scores**2 * request.lengths)
