"""Summaries without building a pipeline."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from .errors import SummarizerError
from .lang.detection import evident_language, language_code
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
from .text.inputs import as_doc, as_list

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
        doc = as_doc(self.given, self.lang, max_chars=2**62)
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
    items = as_list(documents)
    return Summary(**vars(extract(as_doc(items, lang, max_chars), settings)), given=items)


def collect(nlp: Language, documents: Document | Iterable[Document]) -> Doc:
    """One tokenized Doc for several documents. Process it with `nlp(collect(nlp, ...))`."""
    return join(nlp, as_list(documents))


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
