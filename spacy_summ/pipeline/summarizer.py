from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import SummarizerError
from .extensions import ensure_extension
from .sentences import set_sentences

if TYPE_CHECKING:
    from ..methods.settings import Settings

SELECTION_DEFAULTS: dict[str, Any] = {
    "solver": "auto",
    "words": None,
    "sentences": None,
    "ratio": None,
    "chars": None,
    "bytes": None,
    "exclude": None,
    "attr": "summary",
    "spans_key": "summary",
}


@Language.factory(
    "summarizer",
    default_config={"method": "coverage", "query": None, **SELECTION_DEFAULTS},
    assigns=["doc._.summary", "doc.spans"],
)
def make_summarizer(
    nlp: Language,
    name: str,
    method: str | Callable,
    query: str | None,
    solver: str,
    words: int | None,
    sentences: int | None,
    ratio: float | None,
    chars: int | None,
    bytes: int | None,
    exclude: str | None,
    attr: str,
    spans_key: str,
) -> "Summarizer":
    from ..methods.registry import find_method
    from ..methods.settings import Settings
    from ..selection.budget import Budget

    budget = Budget.of(words=words, sentences=sentences, ratio=ratio, chars=chars, bytes=bytes)
    settings = Settings(find_method(method), budget, solver, query, exclude)
    return Summarizer(settings, attr, spans_key)


class Summarizer:
    """Sets the summary's text on `doc._.<attr>`, and its sentences on `doc.spans[spans_key]`."""

    def __init__(self, settings: "Settings", attr: str, spans_key: str) -> None:
        if spans_key in ("sentences", "documents"):
            raise SummarizerError(f"The span group {spans_key!r} is taken. Use another spans_key.")
        self.settings = settings
        self.attr = attr
        self.spans_key = spans_key
        ensure_extension(Doc, attr)

    def __call__(self, doc: Doc) -> Doc:
        from ..methods.extract import extract

        summary = extract(set_sentences(doc), self.settings)
        ensure_extension(Doc, self.attr)  # an unpickled component has not run __init__
        doc._.set(self.attr, summary.text)
        spans = [Span(doc, start, end) for _, start, end in summary.places]
        attrs = {"version": 1, **summary.to_dict()}
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, spans=spans, attrs=attrs)
        return doc
