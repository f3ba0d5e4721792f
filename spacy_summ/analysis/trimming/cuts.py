"""A stretch that a sentence can do without, and the checks that every such stretch must pass."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...lang.en.context import OVERTURNING, UNTRUE
from ...lang.en.trimming import AFTERWARDS, FINDINGS, KEPT, SOURCES
from ..readability.cues import plain_words
from ..readability.referents import loose_pronouns

NOISE, LINK, LIGHT, OCCASION, CLAUSE = "noise", "link", "light", "occasion", "clause"
"""Kinds: "um", "However,", a few words that name nothing, "in a statement", and anything more."""
FEWEST_WORDS = 6

_QUOTED = re.compile(r"\"[^\"]*\"|“[^”]*”|``.*?''|(?<!\w)['‘].*?['’](?!\w)")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_STRAY = re.compile(r"[\"“”‘`]|(?<!\w)'")


class Cut(NamedTuple):
    """Offsets are into the sentence's text."""

    start: int
    end: int
    kind: str = CLAUSE


def kept(sentence: str, cuts: Iterable[Cut]) -> list[tuple[int, int]]:
    """The stretches between the cuts."""
    stretches, done = [], 0
    for start, end, _ in sorted(cuts):
        if start > done:
            stretches.append((done, start))
        done = max(done, end)
    return [*stretches, (done, len(sentence))] if done < len(sentence) else stretches


def shortened(sentence: str, cuts: Iterable[Cut]) -> str:
    stretches = kept(sentence, cuts)
    text = "".join(sentence[start:end] for start, end in stretches)
    if text.endswith("..") and not sentence.endswith(".."):  # after "U.S."
        text = text[:-1]
    first = text.split(" ", 1)[0]
    is_plain = first.islower() and sentence[0].isupper() and len(first[0].upper()) == 1
    return text[0].upper() + text[1:] if is_plain and stretches[0][0] else text


def safe(sentence: str, cuts: Iterable[Cut]) -> list[Cut]:
    """Those that keep the meaning. Any of them can be made together: they nest or lie apart."""
    quoted = [match.span() for match in _QUOTED.finditer(sentence)]
    is_open = _STRAY.search(_QUOTED.sub("", sentence)) is not None
    allowed: list[Cut] = []
    for cut in sorted(set(cuts), key=lambda cut: (cut.kind != LINK, cut.start - cut.end, cut)):
        if cut.kind != LINK and (
            is_open
            or any(start < cut.end and cut.start < end for start, end in quoted)
            or _parts_brackets(sentence[cut.start : cut.end])
            or any(_crosses(cut, *other[:2]) for other in allowed)
        ):
            continue
        if cut.kind in (NOISE, LINK, OCCASION) or _keeps_meaning(sentence, cut):
            allowed.append(cut)
    return sorted(allowed)


def _crosses(cut: Cut, start: int, end: int) -> bool:
    return start < cut.start < end < cut.end or cut.start < start < cut.end < end


def _parts_brackets(deleted: str) -> bool:
    while _BRACKETED.search(deleted):
        deleted = _BRACKETED.sub("", deleted)
    return any(bracket in deleted for bracket in "()[]")


def _may_undo(sentence: str, cut: Cut) -> bool:
    """Whether a clause may take the sentence back: it says what became of something, or it
    describes the source of a claim."""
    deleted = plain_words(sentence[cut.start : cut.end])
    if cut.kind != CLAUSE or not deleted:
        return False
    if not (AFTERWARDS | UNTRUE | OVERTURNING).isdisjoint(deleted):
        return True
    is_relative = deleted[0] in ("which", "who", "whose")
    ends_in_verb = deleted[-1].endswith(("ed", "wn")) or deleted[-1] in ("off", "out", "aside")
    predicate = plain_words(sentence[cut.end :].split(",")[0])[:3]
    is_of_source = not (SOURCES | FINDINGS).isdisjoint(predicate)
    return (is_relative and ends_in_verb) or (is_of_source and any(map(str.isalpha, deleted)))


def _keeps_meaning(sentence: str, cut: Cut) -> bool:
    if not KEPT.isdisjoint(plain_words(sentence[cut.start : cut.end])) or _may_undo(sentence, cut):
        return False
    rest = shortened(sentence, [cut])
    if rest.count(" ") + 1 < FEWEST_WORDS:
        return False
    return cut.kind == LIGHT or loose_pronouns(rest) <= loose_pronouns(sentence)
