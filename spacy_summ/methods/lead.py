"""The opening sentences: of several documents, each one's first, then each one's second."""

from spacy.util import registry

from .plan import Method, Plan, Request


@registry.misc("spacy_summ.Lead.v1")
def make_lead() -> Method:
    return lead


def lead(request: Request) -> Plan:
    return Plan(scores=1 / (1 + request.text.position), skips=False)
