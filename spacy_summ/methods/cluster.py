"""The route for several documents: cover the words and bigrams that matter, each counted once."""

from dataclasses import replace

from .building.candidates import readable_plan
from .building.conversation import in_conversation
from .building.steering import matched
from .building.worth import Worth, general_worth
from .plan import Plan, Request


def cluster(request: Request) -> Plan:
    worth = cluster_worth(request)
    plan = readable_plan(request, worth.density, worth.unit_scores, worth.weights, worth.costs)
    return replace(plan, matched=matched(request, None))


def cluster_worth(request: Request) -> Worth:
    worth = general_worth(request)
    if request.counted:
        return worth
    return worth.plus(in_conversation(request.text, worth.totals, worth.lengths))
