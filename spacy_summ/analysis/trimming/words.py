"""Cuts of a few words that are never the grammar of their sentence."""

import re
from collections.abc import Iterator

from ...lang.en import paper_ties, trimming
from ..readability.cues import link_end, plain_words
from .cuts import LIGHT, LINK, NOISE, Cut

_LIGHT = [re.compile(pattern) for pattern in trimming.LIGHT]
_DISFLUENCY = re.compile(trimming.DISFLUENCY)
_VENUE = re.compile(trimming.VENUE)
_TIME = re.compile(trimming.TIME)
# Not an abbreviation that later sentences use, a list's letter, or a figure of a table.
_BRACKETS = re.compile(r" \((?![A-Z.&-]+s?\)|\w{1,3}\)|[$£€]?[\d.,]+%?\))[^()]+(?<!,)\)(?=[ ,.])")


def without_signpost(sentence: str) -> str:
    """Without an opening such as "However," or "To this end,", for a text that is written anew."""
    signpost = paper_ties.SIGNPOST.match(sentence)
    return sentence[signpost.end() :] if signpost else sentence


def word_cuts(sentence: str, is_spoken: bool) -> Iterator[Cut]:
    if end := link_end(sentence):
        yield Cut(0, end, LINK)
    for match in _DISFLUENCY.finditer(sentence) if is_spoken else ():
        yield Cut(*match.span(), NOISE)
    for match in _BRACKETS.finditer(sentence):
        yield Cut(*match.span())
    words = plain_words(sentence)
    if not trimming.DENIALS.isdisjoint(words):
        return  # "did not really work", "was not there on Monday"
    for pattern in _LIGHT:
        for match in pattern.finditer(sentence):
            if not _changes_article(sentence, *match.span(1)):
                yield Cut(*match.span(1), LIGHT)
    compares = not trimming.COMPARING.isdisjoint(words) or any(w.endswith("est") for w in words)
    for match in () if compares or not is_past(words) else _VENUE.finditer(sentence):
        yield Cut(*match.span(1))
    if not is_spoken and is_past(words) and sum(word.endswith("day") for word in words) < 2:
        for match in _TIME.finditer(sentence):
            before = sentence[: match.start()].rsplit(" ", 1)[-1]
            if before[-1:].isalnum() and before.lower() not in trimming.BEFORE_TIME:
                yield Cut(*match.span(), LIGHT)


def is_past(words: list[str]) -> bool:
    """Whether it tells what happened, and not what will or what does as a rule."""
    has_past = any(word.endswith("ed") or word in trimming.PAST_TENSE for word in words)
    return has_past and trimming.FUTURE.isdisjoint(words)


def _changes_article(sentence: str, start: int, end: int) -> bool:
    before = sentence[:start].lower().split()[-1:]
    return before in (["a"], ["an"]) and (before == ["an"]) != (sentence[end] in "aeiou")
