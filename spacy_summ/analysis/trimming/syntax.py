"""Cuts that a dependency parse shows. Offsets here are tokens."""

import re
from collections.abc import Iterator

from spacy.tokens import Span

from ...lang.en.trimming import ADDING, AFTERWARDS, DENIALS, KEPT, SOURCES

LEAST_TOKENS = 8

_PAUSES = (",", ";", "–", "—", "--")
_OPTIONAL = ("advcl", "relcl", "acl", "prep", "appos", "parataxis", "punct", "dep")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_QUOTE = re.compile(r"[\"“”‘]|(?<!\w)'")


def parsed_cuts(sentence: Span) -> Iterator[tuple[int, int]]:
    """Asides after a subject, with their commas, and what trails the main clause."""
    doc = sentence.doc
    for token in sentence:
        if token.dep_ in ("appos", "relcl", "acl") and token.head.dep_ in _SUBJECTS:
            start, end, verb = token.left_edge.i - 1, token.right_edge.i + 1, token.head.head
            if not sentence.start < start < end < verb.i < sentence.end:
                continue
            is_set_off = doc[start].text == doc[end].text == "," and start > token.head.i
            is_only = doc[end + 1].tag_ in _FINITE and "," not in doc[token.head.i : start].text
            # A name, or who a speaker is, is no aside.
            is_needed = token.dep_ == "appos" and (token.pos_ == "PROPN" or verb.lower_ in SOURCES)
            if is_set_off and is_only and not is_needed:
                yield start, end + 1
        elif sentence[-1].text == "." and can_stop(sentence, token.i):
            yield token.i, sentence.end - 1


def is_detached(sentence: Span, start: int, end: int) -> bool:
    """Whether no word outside these tokens hangs on one of them, and the main verb is not there."""
    return not start <= sentence.root.i < end and not any(
        start <= token.head.i < end and not (start <= token.i < end)
        for token in sentence
        if not token.is_punct and not token.is_space
    )


def can_stop(sentence: Span, pause: int) -> bool:
    """Whether it is still a sentence, and as true, if it stops before this comma or dash."""
    doc = sentence.doc
    if pause - sentence.start < LEAST_TOKENS or doc[pause].text not in _PAUSES:
        return False
    dropped = doc[pause : sentence.end]
    kept = doc[sentence.start : pause]
    if any(token.lower_ in DENIALS for token in kept) and "," in dropped[1:].text:
        return False  # "did not see Hale, who was late, on the quay"
    return _only_adds(dropped) and _is_whole(kept, dropped)


def has_main_clause(span: Span) -> bool:
    root = span.root
    children = [child for child in root.children if span.start <= child.i < span.end]
    verbs = [root, *(child for child in children if child.dep_ in ("aux", "auxpass"))]
    return any(verb.tag_ in _FINITE for verb in verbs) and any(
        child.dep_ in _SUBJECTS for child in children
    )


def _only_adds(dropped: Span) -> bool:
    """Whether it tells more, rather than limit what came before, as "unless" does."""
    words = [token for token in dropped if not token.is_space and not token.is_punct]
    return (
        bool(words)
        and (words[0].lower_ in ADDING or words[0].tag_ == "VBG")
        and not any(word.lower_ in KEPT or word.lower_ in AFTERWARDS for word in words)
    )


def _is_whole(kept: Span, dropped: Span) -> bool:
    words = kept.text
    if _QUOTE.search(words) or words.count("(") != words.count(")") or ":" in words:
        return False
    if kept[-1].is_space or kept[-1].tag_ in ("CC", "IN", "TO", "DT", "WDT", "MD"):
        return False
    # After another pause, this one may close an aside in the middle of a clause.
    return (
        not any(token.text in _PAUSES for token in kept.doc[kept.root.i : kept.end])
        and all(token.head.i < kept.end for token in kept)
        and all(token.dep_ in _OPTIONAL for token in dropped if token.head.i < kept.end)
        and has_main_clause(kept)
    )
