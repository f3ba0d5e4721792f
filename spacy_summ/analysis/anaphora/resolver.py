"""The built-in resolver."""

from spacy.tokens import Doc

from ...errors import SummarizerError
from .expletives import find_expletives
from .features import analyze
from .linking import link
from .ranker import Ranker, shipped_ranker
from .storage import Chains
from .words import read_words

_INSTALL = "python -m spacy download en_core_web_sm"


def resolve(doc: Doc, ranker: Ranker | None = None) -> Chains:
    """The coreference chains of an English Doc with tags and a parse. The Doc is not changed."""
    _require_parse(doc)
    analysis = analyze(doc) if len(doc) else None
    if analysis is None:
        return []
    return link(analysis, (ranker or shipped_ranker()).probabilities(analysis))


def can_resolve(doc: Doc) -> bool:
    """Whether `resolve` and `pleonastic` accept this Doc."""
    return _missing(doc) is None


def pleonastic(doc: Doc) -> list[int]:
    """The token index of each "it" that refers to nothing."""
    _require_parse(doc)
    if not len(doc):
        return []
    words = read_words(doc)
    return words.token[find_expletives(words)].tolist()


def _missing(doc: Doc) -> str | None:
    if not len(doc):
        return None
    if doc.lang_ != "en":
        return f"English text, but this Doc's language is {doc.lang_!r}"
    if not doc.has_annotation("DEP"):
        return "a dependency parse, but this pipeline has no parser"
    if not doc.has_annotation("TAG"):
        return "part-of-speech tags, but this pipeline has no tagger"
    return None


def _require_parse(doc: Doc) -> None:
    if missing := _missing(doc):
        raise SummarizerError(
            f"Resolving anaphora needs {missing}. Install an English model with: {_INSTALL}"
        )
