"""Where a sentence can stop without its trailing satellites, and still be a sentence."""

import re

from spacy.tokens import Doc, Span

from ...text.arrays import TextArrays
from .storage import Discourse

LEAST_TOKENS = 8

_PAUSES = (",", ";", "–", "—", "--")
_OPTIONAL = ("advcl", "relcl", "acl", "prep", "appos", "parataxis", "punct", "dep")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_FINITE = ("VBZ", "VBP", "VBD", "MD")
_ADDING = ("which", "who", "whose", "including", "because", "such", "thereby", "mainly", "with")
_LIMITING = (
    *("unless", "if", "except", "excluding", "assuming", "depending", "provided", "providing"),
    *("pending", "barring", "subject", "but", "although", "though", "however", "only", "not"),
)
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
        if is_last and pause - start >= LEAST_TOKENS and doc[pause].text in _PAUSES:
            dropped = doc[pause:end]
            if _only_adds(dropped) and _is_whole(doc[start:pause], dropped):
                stops[sentence] = pause
    return stops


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
        and (words[0].lower_ in _ADDING or words[0].tag_ == "VBG")
        and not any(word.lower_ in _LIMITING for word in words)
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
