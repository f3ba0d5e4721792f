"""Sentences that no summary should have: calls to action, credits, disclaimers and courtesies."""

import re
from collections.abc import Collection
from functools import cache

from ...lang.en import junk
from .cues import plain_words

LONGEST_COURTESY = 6  # informative words; a longer one has news in it
LEAST_SAID = 3  # informative words after a courtesy

_CUES = frozenset().union(*(kind.words for kind in (*junk.KINDS, junk.COURTESY)))
_compiled = cache(re.compile)  # most texts need few of the patterns


def is_junk(sentence: str, stop_words: Collection[str], words: list[str] | None = None) -> bool:
    """For English. `words` are the sentence's `plain_words`, if they are at hand."""
    found = _CUES.intersection(words or plain_words(sentence))
    if not found:
        return False
    lower = sentence.lower()
    for kind in junk.KINDS:
        if not found.isdisjoint(kind.words) and _compiled(kind.pattern).search(lower):
            return True
    return not found.isdisjoint(junk.COURTESY.words) and _is_courtesy(lower, stop_words)


def informative(words: list[str], stop_words: Collection[str]) -> int:
    """How many different words say something."""
    return sum(word not in stop_words for word in set(words) - junk.SMALL_TALK)


def _is_courtesy(lower: str, stop_words: Collection[str]) -> bool:
    rest = lower
    while match := _compiled(junk.COURTESY.pattern).match(rest):
        is_long = informative(plain_words(match[0]), stop_words) > LONGEST_COURTESY
        if is_long and "welcome" not in match[0]:  # the name of an event is no news
            return False
        rest = rest[match.end() :].lstrip(",;:—– ")
    if len(rest) == len(lower) or any(map(str.isdigit, rest)):
        return False
    return informative(plain_words(rest), stop_words) < LEAST_SAID
