"""The built-in resolver: coreference chains from tags and a dependency parse."""

from spacy.tokens import Doc

from ...errors import SummarizerError
from ..parsing import require_parse
from .features import analyze
from .linking import link
from .ranker import Ranker, shipped_ranker
from .storage import Chains, store_chains, stored_chains

__all__ = ["Chains", "resolve", "store_chains", "stored_chains"]


def resolve(doc: Doc, ranker: Ranker | None = None) -> Chains:
    """The coreference chains of an English Doc with tags and a parse. The Doc is not changed."""
    if len(doc) and doc.lang_ != "en":
        raise SummarizerError(
            f"The built-in resolver is for English, not {doc.lang_!r}. Use another resolver, or "
            "an English pipeline: python -m spacy download en_core_web_sm"
        )
    require_parse(doc, "Resolving anaphora")
    analysis = analyze(doc)
    return link(analysis, (ranker or shipped_ranker()).probabilities(analysis)) if analysis else []
