from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span, SpanGroup

from ..engine.settings import Settings, batched, option_defaults, takes_options
from ..errors import SummarizerError
from .extensions import mark_extensions, register_extensions
from .saving import SavedInFile

if TYPE_CHECKING:
    from spacy.training import Example

    from ..text.summary import Extract

FORMAT_VERSION = 2
BATCH_TOKENS = 50_000  # which bounds the memory of a batch's arrays

PLACES = {"attr": "summary", "spans_key": "summary"}
NOT_IN_CONFIGS = ("keyphrases", "llm_url")


@Language.factory(
    "summarizer",
    default_config={**option_defaults(without=NOT_IN_CONFIGS), **PLACES},
    assigns=["doc._.summary", "doc.spans", "span._.summ_score"],
)
@takes_options(without=NOT_IN_CONFIGS)
def make_summarizer(
    nlp: Language, name: str, attr: str, spans_key: str, **options: Any
) -> "Summarizer":
    return Summarizer(Settings(**options), attr, spans_key, name)


class Summarizer(SavedInFile, Pipe):
    """Sets the summary's text on `doc._.<attr>`, and its sentences on `doc.spans[spans_key]`."""

    file_name = "summarizer.bin"

    def __init__(
        self, settings: Settings, attr: str, spans_key: str, name: str = "summarizer"
    ) -> None:
        if spans_key in ("sentences", "documents"):
            raise SummarizerError(f"The span group {spans_key!r} is taken. Use another spans_key.")
        self.settings = settings
        self.name = name
        self.attr = attr
        self.spans_key = spans_key
        register_extensions([f"doc._.{attr}"])

    def __call__(self, doc: Doc, **options: Any) -> Doc:
        """Summarize a Doc.

        doc (Doc): The Doc to annotate.
        **options: Settings for this call alone, as `component_cfg` gives them.
        RETURNS (Doc): The same Doc.
        """
        self.set_annotations([doc], self.predict([doc], **options))
        return doc

    def pipe(
        self, stream: Iterable[Doc], *, batch_size: int = 128, **options: Any
    ) -> Iterator[Doc]:
        """Summarize Docs in batches, with the same results as one at a time.

        stream (Iterable[Doc]): The Docs to annotate.
        batch_size (int): The most Docs in a batch.
        **options: Settings for this call alone.
        YIELDS (Doc): The Docs, in order.
        """
        from ..engine.extract import attempt_many

        settings = self._settings_with(options)
        for docs in batched(stream, batch_size, len, BATCH_TOKENS, bool(settings.llm)):
            for doc, result in zip(docs, attempt_many(docs, [settings] * len(docs), store=True)):
                try:
                    if isinstance(result, Exception):
                        raise result
                    self.set_annotations([doc], [result])
                except Exception as error:
                    self.get_error_handler()(self.name, self, [doc], error)
                else:
                    yield doc

    def predict(self, docs: list[Doc], **options: Any) -> list["Extract"]:
        from ..engine.extract import extract_many

        return extract_many(docs, [self._settings_with(options)] * len(docs), store=True)

    def _settings_with(self, options: dict[str, Any]) -> Settings:
        if not options:
            return self.settings
        return replace(self.settings.updated(**options), query_wins="query" in options)

    def set_annotations(self, docs: list[Doc], summaries: list["Extract"]) -> None:
        register_extensions(["span._.summ_score"])
        for doc, summary in zip(docs, summaries):
            spans = [Span(doc, start, end) for _, start, end in summary.places]
            _set_scores(doc.spans.get(self.spans_key), spans, summary)
            attrs = {"version": 1, **summary.to_dict()}
            doc.spans[self.spans_key] = SpanGroup(
                doc, name=self.spans_key, spans=spans, attrs=attrs
            )
            mark_extensions(doc, [f"doc._.{self.attr}"], self.spans_key)
            doc._.set(self.attr, summary.text)

    def score(self, examples: Iterable["Example"], **kwargs: Any) -> dict[str, Any]:
        from ..evaluation.examples import example_scores
        from ..training.corpus import copy_documents

        examples = list(examples)
        for example in examples:
            copy_documents(example)  # `spacy evaluate` predicts from the bare text
        scores = example_scores(examples, self.settings, self.attr)
        if self.attr == "summary":
            return scores
        return {f"{self.attr}_{key}": x for key, x in scores.items() if key.startswith("rouge")}

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The settings are in the config. This holds the weights, so an upgrade changes nothing."""
        from ..analysis.relevance import shipped_weights
        from ..methods.plan import HasWeights

        method = self.settings.method
        weights = method.to_bytes() if isinstance(method, HasWeights) else b""
        relevance = self.settings.relevance_weights or shipped_weights()
        return srsly.msgpack_dumps(
            {"version": FORMAT_VERSION, "method": weights, "relevance": relevance}
        )

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Summarizer":
        from ..methods.plan import HasWeights

        saved, method = srsly.msgpack_loads(data), self.settings.method
        if saved["version"] > FORMAT_VERSION:
            raise SummarizerError("This pipeline was saved by a newer spacy-summ. Upgrade it.")
        if saved["method"] and isinstance(method, HasWeights):
            method.from_bytes(saved["method"])
        self.settings = replace(self.settings, relevance_weights=saved.get("relevance") or None)
        return self


def _set_scores(earlier: SpanGroup | None, spans: list[Span], summary: "Extract") -> None:
    """The scores of an `earlier` summary are replaced, and those of another component stay."""
    for span, sentence in zip(earlier, earlier.attrs.get("sentences", ())) if earlier else ():
        if span._.summ_score == sentence["score"]:
            span._.summ_score = None
    for span, sentence in zip(spans, summary.sentences):
        if span._.summ_score is None:
            span._.summ_score = sentence.score
