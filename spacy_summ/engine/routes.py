"""The default method: choose a route for each text, and follow it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
from spacy.util import registry
from thinc.api import Model

from ..analysis.concepts import counted_weights
from ..analysis.salience.labels import Labels, knows_words, sentence_labels
from ..analysis.salience.prediction import (
    MOST_WORDS,
    Salience,
    has_custom_salience,
    predict_once,
    saliences,
    stored_labels,
)
from ..analysis.salience.weights import (
    FILE_NAME,
    dump_weights,
    is_custom,
    load_weights,
    shipped_weights,
)
from ..checks import check_choice
from ..errors import SummarizerError
from ..methods.building.steering import query_relevance
from ..methods.cluster import cluster
from ..methods.document import document, needs_concepts
from ..methods.evidence import evidence
from ..methods.llm import llm
from ..methods.opinions import are_opinions, needs_salience, opinions
from ..methods.plan import Method, Plan, Request
from ..methods.question import question
from ..methods.roles import asked_roles, role_plan
from ..reports.filings.method import filing, is_filing


def _roles_or_answers(request: Request) -> Plan:
    return role_plan(request) or question(request)


ROUTES: dict[str, Method] = {
    "llm": llm,
    "filing": filing,
    "question": _roles_or_answers,
    "opinions": opinions,
    "cluster": cluster,
    "document": document,
}


def choose_route(request: Request, weights: str) -> str:
    """`weights` are "shipped", "custom" or "counted". Rules decide most of "filing" and "opinions",
    so weights that a user trained take neither."""
    if request.llm_choice:
        return "llm"
    if weights == "shipped" and is_filing(request):
        return "filing"
    if query_relevance(request) or (weights != "counted" and asked_roles(request)):
        return "question"
    if weights != "custom" and are_opinions(request):
        return "opinions"
    return "cluster" if len(request.text.sources) > 1 else "document"


def _needs_labels(request: Request, route: str, weights: str) -> bool:
    """The shipped sentence model chooses from one document, and gives a conversation its roles."""
    if route == "llm" or weights != "shipped":
        return route != "llm" and weights == "custom"
    if len(request.text.words.term) > MOST_WORDS:  # concepts decide, and labels would cost memory
        return bool(asked_roles(request))
    is_wanted = route == "document" or bool(request.text.speakers or asked_roles(request))
    return is_wanted and knows_words(request.text)


def _needs_salience(request: Request, route: str) -> bool:
    if route == "document":
        return needs_concepts(request)
    return needs_salience(request) if route == "opinions" else route != "llm"


@registry.misc("spacy_summ.Coverage.v1")
def make_coverage(
    weights: str = "learned", path: str | None = None, default_words: int = 100
) -> Method:
    """The default method.

    weights (str): "learned", or "counted" for counts of documents and sentences alone.
    path (str | None): A pipeline with a trained `summ_salience`. Without it, the weights are those
        that this component left on the Doc; else those that the pipeline was saved with; else the
        shipped ones.
    default_words (int): The budget where none is given.
    RETURNS (Method): The method, for a summarizer's `method`.
    """
    return Coverage(weights, path, default_words)


@registry.misc("spacy_summ.Report.v1")
def make_report(path: str | None = None) -> Method:
    """An annual report's narrative. Any other text is left to the default method.

    path (str | None): Narrative weights of your own.
    RETURNS (Method): The method.
    """
    from ..reports.report import Report

    return Report(Coverage(), path)


@registry.misc("spacy_summ.Evidence.v1")
def make_evidence() -> Method:
    """RETURNS (Method): Only what bears on the query; with no query, the default method."""
    return _evidence_or_default


def _evidence_or_default(request: Request) -> Plan:
    if request.llm_choice:
        return llm(request)
    return evidence(request) if request.has_query else replace(Coverage()(request), route=None)


def takes_llm(method: Method) -> bool:
    return isinstance(method, Coverage) or method is _evidence_or_default


class Coverage:
    """Holds the salience weights, and gives each route its text's salience."""

    def __init__(
        self, weights: str = "learned", path: str | None = None, default_words: int = 100
    ) -> None:
        check_choice("weights", weights, ("learned", "counted"))
        self.weights, self.path, self.default_words = weights, path, default_words
        self._network: Model | None = None

    def __call__(self, request: Request) -> Plan:
        return self.plan_batch([request])[0]

    def plan_batch(self, requests: Sequence[Request]) -> list[Plan]:
        kinds = list(map(self._kind_of_weights, requests))
        routes = list(map(choose_route, requests, kinds))
        labels_of = self._labels(
            list(compress(requests, map(_needs_labels, requests, routes, kinds)))
        )
        requests = [
            replace(request, labels=labels_of.get(request), counted=self.weights == "counted")
            for request in requests
        ]
        scored = list(compress(requests, map(_needs_salience, requests, routes)))
        salience_of = dict(zip(scored, self._saliences(scored)))
        plans = []
        for request, route in zip(requests, routes):
            plan = ROUTES[route](replace(request, salience=salience_of.get(request)))
            roles = plan.roles or (request.labels.roles() if request.labels else {})
            plans.append(replace(plan, route=route, roles=roles))
        return plans

    def to_bytes(self) -> bytes:
        """So that a saved pipeline needs no `path`, and an upgrade does not change its weights."""
        if self.weights == "counted":
            return b""
        network = self._loaded_network()
        return dump_weights(network) if network else shipped_weights()

    def from_bytes(self, data: bytes) -> None:
        self._network = load_weights(data)

    def _kind_of_weights(self, request: Request) -> str:
        if self.weights == "counted":
            return "counted"
        network = self._loaded_network()
        on_doc = has_custom_salience(request.doc, request.text) if self.path is None else None
        return "custom" if (is_custom(network) if on_doc is None else on_doc) else "shipped"

    def _labels(self, requests: Sequence[Request]) -> dict[Request, Labels | None]:
        labels = {
            r: stored_labels(r.doc, r.text)
            for r in requests
            if self.path is None and has_custom_salience(r.doc, r.text) is not None
        }
        if missing := [request for request in requests if request not in labels]:
            docs, texts = [r.doc for r in missing], [r.text for r in missing]
            labels.update(zip(missing, sentence_labels(docs, texts, self._loaded_network())))
        return labels

    def _saliences(self, requests: Sequence[Request]) -> list[Salience]:
        docs, texts = [r.doc for r in requests], [r.text for r in requests]
        if self.weights == "counted":
            return [Salience(counted_weights(text), np.zeros(len(text))) for text in texts]
        network = self._loaded_network()
        if network and self.path is not None:
            return predict_once(network, docs, texts)
        return saliences(docs, texts, network)

    def _loaded_network(self) -> Model | None:
        # Not read in __init__: a saved pipeline has its own copy, and the folder may be gone.
        if self._network is None and self.path is not None:
            path = Path(self.path)
            places = (path, path / FILE_NAME, *path.glob(f"*/{FILE_NAME}"))
            file = next((place for place in places if place.is_file()), None)
            if file is None:
                raise SummarizerError(
                    f"There are no salience weights in {path}. Give the folder of a pipeline that "
                    "was trained with 'summ_salience', such as training/model-best."
                )
            self.from_bytes(file.read_bytes())
        return self._network
