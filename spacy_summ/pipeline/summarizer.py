from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import SummarizerError
from .extensions import mark_extensions, register_extensions
from .sentences import set_sentences

if TYPE_CHECKING:
    from ..methods.settings import Settings

FORMAT_VERSION = 1
_FILE_NAME = "summarizer.bin"

SELECTION_DEFAULTS: dict[str, Any] = {
    "solver": "auto",
    "words": None,
    "sentences": None,
    "ratio": None,
    "chars": None,
    "bytes": None,
    "exclude": None,
    "replace_pronouns": False,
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
    replace_pronouns: bool,
    attr: str,
    spans_key: str,
) -> "Summarizer":
    from ..methods.registry import find_method
    from ..methods.settings import Settings
    from ..selection.budget import Budget

    budget = Budget.of(words=words, sentences=sentences, ratio=ratio, chars=chars, bytes=bytes)
    settings = Settings(find_method(method), budget, solver, query, exclude, replace_pronouns)
    return Summarizer(settings, attr, spans_key)


class Summarizer:
    """Sets the summary's text on `doc._.<attr>`, and its sentences on `doc.spans[spans_key]`."""

    def __init__(self, settings: "Settings", attr: str, spans_key: str) -> None:
        if spans_key in ("sentences", "documents"):
            raise SummarizerError(f"The span group {spans_key!r} is taken. Use another spans_key.")
        self.settings = settings
        self.attr = attr
        self.spans_key = spans_key
        register_extensions([f"doc._.{attr}"])

    def __call__(self, doc: Doc) -> Doc:
        from ..methods.extract import extract

        summary = extract(set_sentences(doc), self.settings)
        spans = [Span(doc, start, end) for _, start, end in summary.places]
        attrs = {"version": 1, **summary.to_dict()}
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, spans=spans, attrs=attrs)
        mark_extensions(doc, [f"doc._.{self.attr}"], self.spans_key)
        doc._.set(self.attr, summary.text)
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The settings are in the config. This holds a method's own weights, if it has any."""
        method = self.settings.method
        weights = method.to_bytes() if hasattr(method, "to_bytes") else b""
        return srsly.msgpack_dumps({"version": FORMAT_VERSION, "method": weights})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Summarizer":
        saved, method = srsly.msgpack_loads(data), self.settings.method
        if saved["version"] > FORMAT_VERSION:
            raise SummarizerError("This pipeline was saved by a newer spacy-summ. Upgrade it.")
        if saved["method"] and hasattr(method, "from_bytes"):
            method.from_bytes(saved["method"])
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        data = self.to_bytes()
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / _FILE_NAME).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Summarizer":
        return self.from_bytes((Path(path) / _FILE_NAME).read_bytes())
