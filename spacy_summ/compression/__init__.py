"""Cut retrieved passages down to what bears on a question."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..analysis.relevance.question import names_no_subject
from ..checks import check_range
from ..engine.extract import extract
from ..engine.settings import DEFAULT_WORDS, Settings, takes_options
from ..errors import SummarizerError
from ..lang.profile import MAX_CHARS
from ..methods.building.lengths import LengthCounter
from ..methods.evidence import NO_BUDGET
from ..structure.document import KINDS
from ..text.arrays import text_arrays
from ..text.documents import Document
from ..text.inputs import as_doc, as_list
from .data import Records, code_blocks, read_records
from .passages import written

FIXED = ("method", "solver", "exclude", "replace_pronouns", "keyphrases")
GENERAL_SHARE = 1 / 3  # of the words, for a general summary without a budget


@takes_options(without=FIXED)
def compress(
    passages: Document | Iterable[Document],
    query: str,
    *,
    lang: str | None = None,
    max_chars: int = MAX_CHARS,
    **options: Any,
) -> list[Any]:
    """Cut passages down to the sentences that may answer a question.

    passages (str | Doc | dict | Iterable): A dict has a "text", and may have a "title".
    query (str): The question.
    lang (str | None): As for `summarize`.
    max_chars (int): A longer text is refused.
    **options: The other settings of `summarize`. A budget is for all the passages together.
        Without one, as much is kept as the doubt about the answer calls for.
    RETURNS (list): The passages that keep anything, in their order. A dict comes back as a copy
        with less "text"; a string or a Doc, as a string.
    """
    if not isinstance(query, str) or not query.strip():
        raise SummarizerError(f"`compress` needs a question as its second argument, not {query!r}.")
    if "method" in options:
        raise SummarizerError("`compress` has one method. Leave it out, or use `summarize`.")
    check_range("max_chars", max_chars, 1)
    settings = Settings(**options, method="evidence", query=query, query_wins=True)
    given = as_list(passages)
    records = [read_records(_text(passage), settings.budget) for passage in given]
    doc = as_doc(list(map(_readable, given, records)), lang, max_chars)
    arrays, words = text_arrays(doc), NO_BUDGET
    if names_no_subject(query, arrays.language):
        words = max(DEFAULT_WORDS, int(GENERAL_SHARE * arrays.word_count.sum()))
    settings = settings.with_default_words(words)
    counter = LengthCounter(arrays, settings.budget_or_default)
    texts = written(extract(doc, settings), counter, records)
    return [_with_text(given[place], text) for place, text in texts.items()]


def _text(passage: Any) -> str:
    text = passage.get("text") if isinstance(passage, Mapping) else passage
    return text if isinstance(text, str) else ""


def _readable(passage: Any, records: Records | None) -> Any:
    """The other fields are the user's: an id may repeat, and a date need not be one."""
    fields = dict(passage) if isinstance(passage, Mapping) else {"text": passage}
    if records:
        fields |= records.document()
    elif not _has_blocks(fields) and (blocks := code_blocks(_text(passage))):
        fields["blocks"] = blocks
    elif not isinstance(passage, Mapping):
        return passage
    return {key: fields[key] for key in ("text", "title", "blocks") if key in fields}


def _has_blocks(passage: Mapping) -> bool:
    blocks = passage.get("blocks")
    return isinstance(blocks, list) and any(
        isinstance(block, Mapping) and block.get("kind") in KINDS for block in blocks
    )


def _with_text(passage: Document, text: str) -> str | dict[str, Any]:
    if not isinstance(passage, Mapping):
        return text
    kept = {**passage, "text": text}
    if _has_blocks(kept):
        del kept["blocks"]  # their offsets are those of the whole text
    return kept
