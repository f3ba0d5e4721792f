"""The route for several documents: cover the words and bigrams that matter, each counted once."""

from dataclasses import replace

from .building.candidates import readable_plan
from .building.conversation import in_conversation
from .building.steering import matched
from .building.worth import Worth, blended_worth, general_worth
from .plan import Plan, Request

SHARE_IN_CONVERSATIONS = 0.3  # of concepts; the rest is the sentence model's


def cluster(request: Request) -> Plan:
    worth = cluster_worth(request)
    plan = readable_plan(request, worth.density, worth.unit_scores, worth.weights, worth.costs)
    return replace(plan, matched=matched(request, None))


def cluster_worth(request: Request) -> Worth:
    if request.labels and not request.labels.trained_on and request.text.speakers:
        return blended_worth(request, SHARE_IN_CONVERSATIONS)
    worth = general_worth(request)
    return worth if request.counted else worth.plus(in_conversation(request.text, worth.totals))
