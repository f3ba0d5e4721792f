"""The route for one document: cover its most valuable words and bigrams, each counted once."""

from dataclasses import replace

from .building.candidates import readable_plan
from .building.conversation import in_conversation
from .building.sections import by_structure
from .building.steering import matched
from .building.worth import general_worth
from .plan import Plan, Request


def document(request: Request) -> Plan:
    worth = general_worth(request)
    if not request.counted:
        gains = by_structure(request, worth.totals, worth.lengths)
        worth = worth.plus(gains + in_conversation(request.text, worth.totals, worth.lengths))
    plan = readable_plan(request, worth.density, worth.unit_scores, worth.weights, worth.costs)
    return replace(plan, matched=matched(request, None))
