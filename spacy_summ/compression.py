"""Cut retrieved passages down to what bears on a question."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any

from .api import summarize
from .engine.settings import BUDGETS, takes_options
from .errors import SummarizerError
from .lang.profile import MAX_CHARS
from .structure.document import KINDS
from .text.documents import Document
from .text.inputs import as_list

FIXED = ("method", "solver", "exclude", "replace_pronouns", "keyphrases")


@takes_options(without=FIXED)
def compress(
    passages: Document | Iterable[Document],
    query: str,
    *,
    lang: str | None = None,
    max_chars: int = MAX_CHARS,
    **options: Any,
) -> list[Any]:
    """The passages that bear on `query`, in their order, each with only the sentences that do.

    A dict comes back as a copy with less "text"; a string or a Doc, as a string. The budget is for
    all of them together. Without one, everything that bears on the query is kept.
    """
    if not isinstance(query, str) or not query.strip():
        raise SummarizerError(f"`compress` needs a question as its second argument, not {query!r}.")
    given = as_list(passages)
    if all(options.get(unit) is None for unit in BUDGETS):
        options["words"] = max_chars
    texts = list(map(_readable_fields, given))
    summary = summarize(
        texts, method="evidence", query=query, lang=lang, max_chars=max_chars, **options
    )
    kept, end = [], 0
    for place, own in groupby(summary.sentences, lambda sentence: int(sentence.document)):
        start = end  # slices of the summary's text, which has the speakers' names and fits
        for sentence in own:
            end = summary.text.index(sentence.text, end) + len(sentence.text)
        kept.append(_with_text(given[place], summary.text[start:end].strip()))
    return kept


def _readable_fields(passage: Any) -> Any:
    """The other fields are the user's: an id may repeat, and a date need not be one."""
    if not isinstance(passage, Mapping):
        return passage
    return {key: passage[key] for key in ("text", "title", "blocks") if key in passage}


def _with_text(passage: Document, text: str) -> str | dict[str, Any]:
    if not isinstance(passage, Mapping):
        return text
    kept = {**passage, "text": text}
    blocks = kept.get("blocks")
    if isinstance(blocks, list) and any(
        isinstance(block, Mapping) and block.get("kind") in KINDS for block in blocks
    ):
        del kept["blocks"]  # their offsets are those of the whole text
    return kept
