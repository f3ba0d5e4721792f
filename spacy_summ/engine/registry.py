"""Methods by name."""

from collections.abc import Callable
from functools import cache

from spacy.util import registry

from ..errors import SummarizerError
from ..methods.plan import Method

METHODS = {
    "coverage": "spacy_summ.Coverage.v1",
    "evidence": "spacy_summ.Evidence.v1",
    "lead": "spacy_summ.Lead.v1",
    "lexrank": "spacy_summ.LexRank.v1",
    "textrank": "spacy_summ.TextRank.v1",
    "centroid": "spacy_summ.Centroid.v1",
    "mead": "spacy_summ.Mead.v1",
    "lsa": "spacy_summ.Lsa.v1",
    "pairwise": "spacy_summ.Pairwise.v1",
    "entity-path": "spacy_summ.EntityPath.v1",
    "entity-global": "spacy_summ.EntityGlobal.v1",
    "related-work": "spacy_summ.RelatedWork.v1",
    "citation-summary": "spacy_summ.CitationSummary.v1",
    "runner": "spacy_summ.Runner.v1",
    "report": "spacy_summ.Report.v1",
}


def find_method(method: str | Method) -> Method:
    """A method from its short name or its name in spaCy's `misc` registry."""
    if callable(method):
        return method
    name = method if isinstance(method, str) else ""
    if name in METHODS:
        return _built_in(name)()
    if not registry.has("misc", name):
        raise SummarizerError(f"Unknown method {method!r}. Choose from: {', '.join(METHODS)}.")
    return registry.get("misc", name)()


@cache
def _built_in(name: str) -> Callable[[], Method]:
    # A lookup scans every installed entry point. Users' names stay uncached: they get redefined.
    return registry.get("misc", METHODS[name])
