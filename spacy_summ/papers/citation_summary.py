"""Summarize a paper, in its own words, by the sentences that its citations point to."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from spacy.util import registry

from ..methods.building.candidates import candidate_count, readable_plan
from ..methods.plan import Method, Plan, Request
from ..structure.broken_words import mended
from .citations.library import Library, Scorer
from .citations.scorers import QUERY_WEIGHT, HoldsScorer, find_scorer, focused_scores
from .rewriting.screening import needs_the_page

NEEDS_PAGE = 0.3  # the worth of formulas, and of pointers to tables and sections


@registry.misc("spacy_summ.CitationSummary.v1")
def make_citation_summary(scorer: str | Callable = "cnn") -> Method:
    return CitationSummary(find_scorer(scorer))


@dataclass(frozen=True)
class CitationSummary(HoldsScorer):
    scorer: Scorer

    def __call__(self, request: Request) -> Plan:
        collection = Library(request.doc)
        scores, matched = focused_scores(collection, self.scorer, request, QUERY_WEIGHT)
        scores = scores * collection.in_body
        if (request.eligible & collection.in_body).any():
            request = replace(request, eligible=request.eligible & collection.in_body)
        whole = {}
        for sentence in request.ranking(scores)[: 3 * candidate_count(request)].tolist():
            words = request.text.sentences[sentence].text
            if needs_the_page(words):
                scores[sentence] *= NEEDS_PAGE
            if request.text.language.lang == "en":
                whole[sentence] = mended(words, "en", collection.known_words)
        whole = {i: words for i, words in whole.items() if words != request.text.sentences[i].text}
        plan = readable_plan(request.with_texts(whole), scores, scores**2 * request.lengths)
        return replace(plan, rewritten={**whole, **plan.rewritten}, matched=matched)
