"""Summaries without building a pipeline."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from .checks import check_range
from .engine.extract import extract, find_keyphrases
from .engine.settings import Settings, takes_options
from .errors import SummarizerError
from .lang.detection import choose_language
from .lang.profile import MAX_CHARS, profile
from .render.html import fragment
from .structure.finder import find_blocks
from .structure.furniture.printed import is_printed
from .text.arrays import text_arrays
from .text.documents import Document, join
from .text.inputs import as_doc, as_list
from .text.summary import Extract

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


@takes_options()
def summarize(
    documents: Document | Iterable[Document],
    *,
    lang: str | None = None,
    max_chars: int = MAX_CHARS,
    **options: Any,
) -> Summary:
    """Summarize one document, or several as one summary.

    documents (str | Doc | dict | Iterable): A dict has a "text", as `read` gives it. Docs are
        used as they are, and not changed.
    lang (str | None): The language to tokenize strings as, such as "fr". By default it is
        that of a Doc among them, else it is detected.
    max_chars (int): A longer text is refused.
    **options: The budget, such as `words=100`, and the other settings of a summarizer.
    RETURNS (Summary): The text, and the sentences with their places.
    """
    check_range("max_chars", max_chars, 1)
    settings = Settings(**options, query_wins=options.get("query") is not None)
    items = as_list(documents)
    return Summary(**vars(extract(as_doc(items, lang, max_chars), settings)), given=items)


def collect(nlp: Language, documents: Document | Iterable[Document]) -> Doc:
    """One tokenized Doc for several documents. Process it with `nlp(collect(nlp, ...))`.

    nlp (Language): The pipeline whose tokenizer to use.
    documents (Iterable): Strings, Docs or dicts, as for `summarize`.
    RETURNS (Doc): `doc.spans["documents"]` marks the sources.
    """
    return join(nlp, as_list(documents))


def read(
    path: str | os.PathLike, *, encoding: str | None = None, lang: str | None = None
) -> dict[str, Any]:
    """Read a file, in any of the formats.

    path (str | PathLike): The file. Its suffix tells its format.
    encoding (str | None): That of a text file, if it is neither declared nor to be detected.
    lang (str | None): Helps to find the blocks of plain text.
    RETURNS (dict): What `summarize` takes: `id`, `text`, `blocks`, and `title` and `date` if the
        file has them.
    """
    from .papers import describe_pdf
    from .readers.files import Reading, read_document

    if not isinstance(path, str | os.PathLike):
        raise SummarizerError(f"Give the path of a file, not {type(path).__name__}.")
    document = read_document(os.fspath(path), encoding, Reading(describe_pdf=describe_pdf))
    record = {"id": os.fspath(path), **document.to_dict()}
    if document.blocks is None:
        text = document.text
        lang = choose_language(lang, [text])
        record["blocks"] = [b.to_dict() for b in find_blocks(text, profile(lang), is_printed(text))]
    return record
