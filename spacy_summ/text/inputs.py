"""What users pass from Python, as a list of documents and as one Doc."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from spacy.tokens import Doc, Span

from ..errors import SummarizerError
from ..lang.detection import choose_language
from .documents import Document, join
from .tokenizing import tokenizing


def as_doc(items: list[Document], lang: str | None, max_chars: int) -> Doc:
    if len(items) == 1 and isinstance(items[0], Doc):
        return items[0]
    known = (item.lang_ for item in items if isinstance(item, Doc) and item.lang_)
    lang = choose_language(lang or next(known, None), language_samples(items))
    return join(tokenizing(lang, max_chars), items)


def language_samples(items: list[Document]) -> Iterator[str]:
    for item in items:
        text = item.get("text") or item.get("abstract") if isinstance(item, Mapping) else item
        if isinstance(text, str | Doc):
            yield text if isinstance(text, str) else text[:500].text


def as_list(documents: Document | Iterable[Document]) -> list[Document]:
    if isinstance(documents, str | Doc | Mapping):
        return [documents]
    if isinstance(documents, Span):
        return [documents.as_doc()]
    if hasattr(documents, "columns"):
        raise SummarizerError(
            f"A table is not text. Give a column, as in summarize(df[{_longest(documents)!r}]). "
            f"Its columns are: {', '.join(map(str, documents.columns))}."
        )
    if hasattr(documents, "isna"):  # a Series; its ids are positions, so an empty cell stays
        return ["" if is_empty else cell for cell, is_empty in zip(documents, documents.isna())]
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
