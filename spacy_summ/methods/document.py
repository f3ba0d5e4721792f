"""The route for one document: the sentences that are likeliest to be its key points."""

from dataclasses import replace

from ..analysis.chains import available_chains
from ..analysis.readability.dependence import Dependence
from ..analysis.salience.preferences import reports_results
from .building.candidates import readable_plan
from .building.conversation import in_conversation
from .building.lists import list_companions
from .building.sections import by_structure
from .building.steering import matched
from .building.worth import blended_worth, trained_share
from .plan import Plan, Request

# The sentence model learned from short texts. In a long one, what is often repeated counts too.
LONG, SHARE_WHEN_LONG = 2500, 0.8


def document(request: Request) -> Plan:
    arrays, share = request.text, _concept_share(request)
    worth = blended_worth(request, share)
    if not request.counted:
        gains = by_structure(request, worth.totals, worth.lengths)
        if request.labels is None:
            gains += in_conversation(arrays, worth.totals, worth.lengths)
        worth = worth.plus(gains)
    scores, needs = worth.density, None
    if request.labels:
        chains, companions = available_chains(request.doc, arrays), list_companions(request, scores)
        needs = Dependence(
            arrays, chains, request.replaced, request.trim, request.labels, companions
        )
    weights = worth.weights if share else None
    plan = readable_plan(request, scores, worth.unit_scores, weights, worth.costs, needs=needs)
    return replace(plan, matched=matched(request, None))


def needs_concepts(request: Request) -> bool:
    return _concept_share(request) > 0


def _concept_share(request: Request) -> float:
    if request.labels is None:
        return 1
    if request.labels.trained_on:
        return trained_share(request.labels)
    if reports_results(request.text):  # no such text is labelled, and the concepts have a rule
        return 1
    return SHARE_WHEN_LONG * (len(request.text.words.term) > LONG)
