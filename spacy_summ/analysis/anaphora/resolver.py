"""The built-in resolver."""

from spacy.tokens import Doc

from ...errors import SummarizerError
from ..parsing import require_parse
from .expletives import find_expletives
from .features import analyze
from .linking import link
from .ranker import Ranker, shipped_ranker
from .storage import Chains, tidy_chains
from .words import read_words


def resolve(doc: Doc, ranker: Ranker | None = None) -> Chains:
    """The coreference chains of an English Doc with tags and a parse. The Doc is not changed."""
    _require_english_parse(doc)
    analysis = analyze(doc) if len(doc) else None
    if analysis is None:
        return []
    return tidy_chains(link(analysis, (ranker or shipped_ranker()).probabilities(analysis)))


def can_resolve(doc: Doc) -> bool:
    """Whether `resolve` and `pleonastic` accept this Doc."""
    return doc.lang_ == "en" and doc.has_annotation("DEP") and doc.has_annotation("TAG")


def pleonastic(doc: Doc) -> list[int]:
    """The token index of each "it" that refers to nothing."""
    _require_english_parse(doc)
    if not len(doc):
        return []
    words = read_words(doc)
    return words.token[find_expletives(words)].tolist()


def _require_english_parse(doc: Doc) -> None:
    if len(doc) and doc.lang_ != "en":
        raise SummarizerError(
            f"The built-in resolver is for English, not {doc.lang_!r}. Use another resolver, or "
            "an English pipeline: python -m spacy download en_core_web_sm"
        )
    require_parse(doc, "Resolving anaphora")
