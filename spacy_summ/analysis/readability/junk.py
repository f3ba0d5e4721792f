"""Sentences that no summary should have: calls to action, credits, disclaimers and courtesies."""

import re
from collections.abc import Collection
from functools import cache

from ...lang.en import junk
from .cues import plain_words

LONGEST_COURTESY = 6  # informative words; a longer one has news in it
LEAST_SAID = 3  # informative words after a courtesy

CUE_WORDS = {
    word: sum(1 << i for i, kind in enumerate((junk.COURTESY, *junk.KINDS)) if word in kind.words)
    for kind in (junk.COURTESY, *junk.KINDS)
    for word in kind.words
}
"""For each, a bit for every kind whose pattern it makes worth trying."""
_compiled = cache(re.compile)  # most texts need few of the patterns


def is_junk(sentence: str, cues: int, stop_words: Collection[str]) -> bool:
    """For English. `cues` has the bits of those of `CUE_WORDS` that the sentence has."""
    lower = sentence.lower()
    for i, kind in enumerate(junk.KINDS, 1):
        if cues >> i & 1 and _compiled(kind.pattern).search(lower):
            return True
    return bool(cues & 1) and _is_courtesy(lower, stop_words)


def informative(words: list[str], stop_words: Collection[str]) -> int:
    """How many different words say something."""
    others = (word for word in set(words) - junk.SMALL_TALK if len(word) > 1 or word.isdigit())
    return sum(word not in stop_words for word in others)


def _is_courtesy(lower: str, stop_words: Collection[str]) -> bool:
    rest = lower
    while match := _compiled(junk.COURTESY.pattern).match(rest):
        is_long = informative(plain_words(match[0]), stop_words) > LONGEST_COURTESY
        if is_long and not any(word in match[0] for word in junk.CEREMONIAL):
            return False
        rest = rest[match.end() :].lstrip(",;:—– ")
    if len(rest) == len(lower) or any(map(str.isdigit, rest)):
        return False
    return informative(plain_words(rest), stop_words) < LEAST_SAID
