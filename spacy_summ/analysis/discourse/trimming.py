"""Where a sentence can stop without its trailing satellites, and still be a sentence."""

import re

from spacy.tokens import Doc, Span

from ...text.arrays import TextArrays
from .storage import Discourse

LEAST_WORDS = 8

_PAUSES = (",", ";", "–", "—", "--")
_OPTIONAL = ("advcl", "relcl", "acl", "prep", "appos", "parataxis", "punct", "dep")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_QUOTE = re.compile(r"[\"“”‘]|(?<!\w)'")


def stopping_places(doc: Doc, text: TextArrays, parsed: Discourse) -> dict[int, int]:
    """For each sentence that can be cut short, the token after the last one that it keeps."""
    starts, ends = parsed.token_start.tolist(), parsed.token_end.tolist()
    sentences = text.token_end.searchsorted(starts, "right").clip(max=len(text) - 1).tolist()
    stops: dict[int, int] = {}
    for node in parsed.tree.nodes:  # parents first, so each cut may make way for an earlier one
        sentence = sentences[node.split]
        if node.nuclearity != "NS" or not text.is_prose[sentence]:
            continue
        start, end = int(text.token_start[sentence]), int(text.token_end[sentence])
        pause = ends[node.split - 1] - 1
        is_last = starts[node.split] < stops.get(sentence, end) <= ends[node.end - 1] <= end
        is_long = pause - start >= LEAST_WORDS
        if is_last and is_long and doc[pause].text in _PAUSES and _is_whole(doc[start:pause], end):
            stops[sentence] = pause
    return stops


def has_main_clause(span: Span) -> bool:
    root = span.root
    return root.tag_.startswith(("VB", "MD")) and any(
        child.dep_ in _SUBJECTS and span.start <= child.i < span.end for child in root.children
    )


def _is_whole(kept: Span, end: int) -> bool:
    """Whether `kept` needs nothing of the tokens between it and `end`."""
    words, last = kept.text, kept[-1]
    if _QUOTE.search(words) or words.count("(") != words.count(")") or ":" in words:
        return False
    if last.is_space or last.tag_ in ("CC", "IN", "TO", "DT", "WDT", "MD") or last.dep_ == "aux":
        return False
    dropped = kept.doc[kept.end : end]
    return (
        all(token.head.i < kept.end for token in kept)
        and all(t.dep_ in _OPTIONAL for t in dropped if t.head.i < kept.end)
        and has_main_clause(kept)
    )
