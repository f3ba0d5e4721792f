"""Summaries without building a pipeline."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from .errors import SummarizerError
from .lang.detection import choose_language, evident_language, language_code
from .lang.profile import MAX_CHARS, profile
from .methods.extract import extract, find_keyphrases
from .methods.plan import Method
from .methods.registry import find_method
from .methods.settings import Settings
from .methods.summary import Extract
from .models.tokenizer import Tokenizer
from .render.html import fragment
from .selection.budget import Budget
from .structure.finder import find_blocks
from .structure.furniture.printed import is_printed
from .text.arrays import text_arrays
from .text.documents import Document, join
from .text.tokenizing import tokenizing

KEYPHRASES = 10


@dataclass(frozen=True)
class Summary(Extract):
    """`text`, and `sentences` that point back to their sources. Displays in a notebook."""

    given: list[Document] = field(default_factory=list, repr=False, compare=False)

    @cached_property
    def keyphrases(self) -> list[str]:
        """The source's phrases, best first: as many as were asked for, else ten."""
        if self.phrases is not None:
            return self.phrases
        doc = _as_doc(self.given, self.lang, max_chars=2**62)
        return find_keyphrases(doc, text_arrays(doc), KEYPHRASES)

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
    tokens: int | None = None,
    tokenizer: Tokenizer | None = None,
    lang: str | None = None,
    exclude: str | None = None,
    replace_pronouns: bool = False,
    encoder: str | None = None,
    trim: bool = False,
    keyphrases: int = 0,
    max_chars: int = MAX_CHARS,
) -> Summary:
    """Summarize a string, a Doc, a dict with a "text", or a list of them, as one summary.

    Give at most one budget; the default is 100 words (1,000 for "report"). Strings are tokenized
    as `lang`, which may be "auto", and is English unless a Doc among them says otherwise. Docs are
    used as they are, and not changed.
    """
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
        insists_on_query=query is not None,
        tokenizer=tokenizer,
        encoder=encoder,
        trim=trim,
        keyphrases=keyphrases,
    )
    items = _as_list(documents)
    return Summary(**vars(extract(_as_doc(items, lang, max_chars), settings)), given=items)


def collect(nlp: Language, documents: Document | Iterable[Document]) -> Doc:
    """One tokenized Doc for several documents. Process it with `nlp(collect(nlp, ...))`."""
    return join(nlp, _as_list(documents))


def read(
    path: str | os.PathLike, *, encoding: str | None = None, lang: str | None = None
) -> dict[str, Any]:
    """A file as the dict that `summarize` takes: `id`, `text`, `blocks`, and `title` and `date`
    if the file has them. `lang` helps to find the blocks of plain text."""
    from .readers.files import read_document

    if not isinstance(path, str | os.PathLike):
        raise SummarizerError(f"Give the path of a file, not {type(path).__name__}.")
    document = read_document(os.fspath(path), encoding)
    found = {"id": os.fspath(path), **document.to_dict()}
    if document.blocks is None:
        text = document.text
        lang = language_code(lang) if lang and lang != "auto" else evident_language(text)
        found["blocks"] = [b.to_dict() for b in find_blocks(text, profile(lang), is_printed(text))]
    return found


def _as_doc(items: list[Document], lang: str | None, max_chars: int) -> Doc:
    if len(items) == 1 and isinstance(items[0], Doc):
        return items[0]
    known = (item.lang_ for item in items if isinstance(item, Doc) and item.lang_)
    lang = choose_language(lang or next(known, None), _texts(items))
    return join(tokenizing(lang, max_chars), items)


def _texts(items: list[Document]) -> Iterator[str]:
    for item in items:
        text = item.get("text") or item.get("abstract") if isinstance(item, Mapping) else item
        if isinstance(text, str | Doc):
            yield text if isinstance(text, str) else text[:500].text


def _as_list(documents: Document | Iterable[Document]) -> list[Document]:
    if isinstance(documents, str | Doc | Mapping):
        return [documents]
    if isinstance(documents, Span):
        return [documents.as_doc()]
    if hasattr(documents, "columns"):
        raise SummarizerError(
            f"A table is not text. Give a column, as in summarize(df[{_longest(documents)!r}]). "
            f"Its columns are: {', '.join(map(str, documents.columns))}."
        )
    if hasattr(documents, "isna"):
        return _from_series(documents)
    if isinstance(documents, os.PathLike):
        raise SummarizerError("A path is not text. Try: summarize(spacy_summ.read(path))")
    if isinstance(documents, bytes) or not isinstance(documents, Iterable):
        raise SummarizerError(
            f"Cannot summarize {type(documents).__name__}. Give a string, a Doc, a dict with a "
            "'text', or a list of them."
        )
    return list(documents)


def _longest(table: Any) -> Any:
    """The column most likely to hold the text."""
    names = list(table.columns)
    if not hasattr(table, "iloc") or not names:
        return "text"
    return names[max(range(len(names)), key=lambda i: len(str(table.iloc[:20, i].tolist())))]


def _from_series(series: Any) -> list[Document]:
    """A pandas Series. Ids are positions, as in a list, so an empty cell is an empty text."""
    return ["" if is_empty else value for value, is_empty in zip(series, series.isna())]
