"""The route for one document: the sentences that are likeliest to be its key points."""

from dataclasses import replace

from ..analysis.chains import available_chains
from ..analysis.readability.dependence import Dependence
from ..analysis.salience.labels import Labels, knows_words, sentence_labels
from ..analysis.salience.prediction import has_custom_salience, stored_labels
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
    if request.salience is None and request.labels is None:  # another method falls back on this
        request = replace(request, labels=_default_labels(request))
    arrays, share = request.text, _concept_share(request)
    worth = blended_worth(request, share)
    if not request.counted:
        gains = by_structure(arrays, worth)
        if request.labels is None:
            gains += in_conversation(arrays, worth.totals)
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


def _default_labels(request: Request) -> Labels | None:
    doc, arrays = request.doc, request.text
    is_custom = has_custom_salience(doc, arrays)
    if not is_custom and not knows_words(arrays):
        return None
    return sentence_labels([doc], [arrays])[0] if is_custom is None else stored_labels(doc, arrays)


def _concept_share(request: Request) -> float:
    if request.labels is None:
        return 1
    if request.labels.trained_on:
        return trained_share(request.labels)
    if reports_results(request.text):  # no such text is labelled, and the concepts have a rule
        return 1
    return SHARE_WHEN_LONG * (len(request.text.words.term) > LONG)
