"""Summaries without building a pipeline."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc, Span

from .errors import SummarizerError
from .lang.profile import MAX_CHARS, blank
from .methods.extract import extract
from .methods.plan import Method
from .methods.registry import find_method
from .methods.settings import Settings
from .methods.summary import Extract
from .render.html import fragment
from .selection.budget import Budget
from .text.documents import Document, join
from .text.priming import primed_tokenizer


class Summary(Extract):
    """`text`, and `sentences` that point back to their sources. Displays in a notebook."""

    def _repr_html_(self) -> str:
        return fragment(self)


def summarize(
    documents: Document | Iterable[Document],
    *,
    method: str | Method = "coverage",
    solver: str = "auto",
    query: str | None = None,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    chars: int | None = None,
    bytes: int | None = None,
    lang: str | None = None,
    exclude: str | None = None,
    replace_pronouns: bool = False,
    encoder: str | None = None,
    trim: bool = False,
    max_chars: int = MAX_CHARS,
) -> Summary:
    """Summarize a string, a Doc, a dict with a "text", or a list of them, as one summary.

    Give at most one budget; the default is 100 words (1,000 for "report").
    Strings are tokenized as `lang`, which is
    English unless a Doc among them says otherwise. Docs are used as they are, and not changed.
    """
    budget = Budget.of(words=words, sentences=sentences, ratio=ratio, chars=chars, bytes=bytes)
    settings = Settings(
        find_method(method), budget, solver, query, exclude, replace_pronouns, query is not None
    )
    settings = replace(settings, encoder=encoder, trim=trim)
    items = _as_list(documents)
    if len(items) == 1 and isinstance(items[0], Doc):
        doc = items[0]
    else:
        known = (item.lang_ for item in items if isinstance(item, Doc) and item.lang_)
        lang = lang or next(known, "en")
        nlp = copy(blank(lang))  # shallow: only these two are its own
        nlp.max_length, nlp.tokenizer = max_chars, primed_tokenizer(lang)
        doc = join(nlp, items)
    return Summary(**vars(extract(doc, settings)))


def collect(nlp: Language, documents: Document | Iterable[Document]) -> Doc:
    """One tokenized Doc for several documents. Process it with `nlp(collect(nlp, ...))`."""
    return join(nlp, _as_list(documents))


def _as_list(documents: Document | Iterable[Document]) -> list[Document]:
    if isinstance(documents, str | Doc | Mapping):
        return [documents]
    if isinstance(documents, Span):
        return [documents.as_doc()]
    if isinstance(documents, bytes) or not isinstance(documents, Iterable):
        raise SummarizerError(
            f"Cannot summarize {type(documents).__name__}. Give a string, a Doc, a dict with a "
            "'text', or a list of them."
        )
    return list(documents)
