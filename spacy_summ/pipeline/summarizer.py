from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from ..errors import SummarizerError
from .extensions import mark_extensions, register_extensions

if TYPE_CHECKING:
    from spacy.training import Example

    from ..methods.settings import Settings
    from ..methods.summary import Extract

FORMAT_VERSION = 2
BATCH_TOKENS = 50_000
_FILE_NAME = "summarizer.bin"

SELECTION_DEFAULTS: dict[str, Any] = {
    "solver": "auto",
    "words": None,
    "sentences": None,
    "ratio": None,
    "chars": None,
    "bytes": None,
    "tokens": None,
    "tokenizer": None,
    "exclude": None,
    "replace_pronouns": False,
    "trim": False,
    "attr": "summary",
    "spans_key": "summary",
}


@Language.factory(
    "summarizer",
    default_config={"method": "coverage", "query": None, "encoder": None, **SELECTION_DEFAULTS},
    assigns=["doc._.summary", "doc.spans"],
)
def make_summarizer(
    nlp: Language,
    name: str,
    method: str | Callable,
    query: str | None,
    encoder: str | None,
    solver: str,
    words: int | None,
    sentences: int | None,
    ratio: float | None,
    chars: int | None,
    bytes: int | None,
    tokens: int | None,
    tokenizer: str | Callable | None,
    exclude: str | None,
    replace_pronouns: bool,
    trim: bool,
    attr: str,
    spans_key: str,
) -> "Summarizer":
    from ..methods.registry import find_method
    from ..methods.settings import Settings
    from ..selection.budget import Budget

    budget = Budget.of(
        words=words, sentences=sentences, ratio=ratio, chars=chars, bytes=bytes, tokens=tokens
    )
    settings = Settings(
        find_method(method),
        budget,
        solver,
        query,
        exclude,
        replace_pronouns,
        tokenizer=tokenizer,
        trim=trim,
        encoder=encoder,
    )
    return Summarizer(settings, attr, spans_key, name)


class Summarizer:
    """Sets the summary's text on `doc._.<attr>`, and its sentences on `doc.spans[spans_key]`."""

    def __init__(
        self, settings: "Settings", attr: str, spans_key: str, name: str = "summarizer"
    ) -> None:
        if spans_key in ("sentences", "documents"):
            raise SummarizerError(f"The span group {spans_key!r} is taken. Use another spans_key.")
        self.settings = settings
        self.name = name
        self._error_handler: Callable = _raise
        self.attr = attr
        self.spans_key = spans_key
        register_extensions([f"doc._.{attr}"])

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in _batches(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception:
                yield from self._one_by_one(docs)  # so that one bad Doc costs no other
            else:
                yield from docs

    def _one_by_one(self, docs: list[Doc]) -> Iterator[Doc]:
        for doc in docs:
            try:
                self(doc)
            except Exception as error:
                self._error_handler(self.name, self, [doc], error)
            else:
                yield doc

    def get_error_handler(self) -> Callable:
        return self._error_handler

    def set_error_handler(self, error_handler: Callable) -> None:
        self._error_handler = error_handler

    def predict(self, docs: list[Doc]) -> list["Extract"]:
        from ..methods.extract import extract_many

        return extract_many(docs, [self.settings] * len(docs), store=True)

    def set_annotations(self, docs: list[Doc], summaries: list["Extract"]) -> None:
        for doc, summary in zip(docs, summaries):
            spans = [Span(doc, start, end) for _, start, end in summary.places]
            attrs = {"version": 1, **summary.to_dict()}
            doc.spans[self.spans_key] = SpanGroup(
                doc, name=self.spans_key, spans=spans, attrs=attrs
            )
            mark_extensions(doc, [f"doc._.{self.attr}"], self.spans_key)
            doc._.set(self.attr, summary.text)

    def score(self, examples: Iterable["Example"], **kwargs: Any) -> dict[str, Any]:
        from ..evaluation.examples import rouge_scores
        from ..training.corpus import copy_documents

        examples = list(examples)
        for example in examples:
            copy_documents(example)  # `spacy evaluate` predicts from the bare text
        scores = rouge_scores(examples, self.settings, self.attr)
        if self.attr == "summary":
            return scores
        return {f"{self.attr}_{key}": x for key, x in scores.items() if key.startswith("rouge")}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The settings are in the config. This holds the weights, so an upgrade changes nothing."""
        from ..analysis.relevance import shipped_weights

        method = self.settings.method
        weights = method.to_bytes() if hasattr(method, "to_bytes") else b""
        relevance = self.settings.relevance or shipped_weights()
        return srsly.msgpack_dumps(
            {"version": FORMAT_VERSION, "method": weights, "relevance": relevance}
        )

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Summarizer":
        saved, method = srsly.msgpack_loads(data), self.settings.method
        if saved["version"] > FORMAT_VERSION:
            raise SummarizerError("This pipeline was saved by a newer spacy-summ. Upgrade it.")
        if saved["method"] and hasattr(method, "from_bytes"):
            method.from_bytes(saved["method"])
        self.settings = replace(self.settings, relevance=saved.get("relevance") or None)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        data = self.to_bytes()
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / _FILE_NAME).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Summarizer":
        return self.from_bytes((Path(path) / _FILE_NAME).read_bytes())


def _batches(stream: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    """Long Docs gain nothing from company, and their arrays would add up."""
    batch, tokens = [], 0
    for doc in stream:
        batch.append(doc)
        tokens += len(doc)
        if len(batch) >= size or tokens >= BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch


def _raise(name: str, component: Any, docs: list[Doc], error: Exception) -> None:
    raise error
