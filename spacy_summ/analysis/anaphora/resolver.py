"""The built-in resolver."""

from spacy.tokens import Doc

from ...errors import SummarizerError
from ..parsing import require_parse
from .features import analyze
from .linking import link
from .ranker import Ranker, shipped_ranker
from .storage import Chains


def resolve(doc: Doc, ranker: Ranker | None = None) -> Chains:
    """The coreference chains of an English Doc with tags and a parse. The Doc is not changed."""
    if len(doc) and doc.lang_ != "en":
        raise SummarizerError(
            f"The built-in resolver is for English, not {doc.lang_!r}. Use another resolver, or "
            "an English pipeline: python -m spacy download en_core_web_sm"
        )
    require_parse(doc, "Resolving anaphora")
    analysis = analyze(doc) if len(doc) else None
    if analysis is None:
        return []
    return link(analysis, (ranker or shipped_ranker()).probabilities(analysis))


def can_resolve(doc: Doc) -> bool:
    """Whether `resolve` accepts this Doc."""
    return doc.lang_ == "en" and doc.has_annotation("DEP") and doc.has_annotation("TAG")
