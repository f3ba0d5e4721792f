"""Tell whole sentences from what is left of tables and captions, finish them, and order them."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import NamedTuple

import numpy as np

from ..structure import furniture
from ..structure.sentences import ends_sentence
from ..text.arrays import TextArrays
from ..text.lexicon import CAPITAL, DIGIT
from ..text.segments import Segment

SHORTEST, LONGEST = 5, 100  # words

_OPENING = re.compile(r"[“‘\"'(]? ?(?:[^\W\da-z_]|[a-z]\w*[A-Z]|[£$€]?\d\S* [a-z])")
_DEBRIS = re.compile(
    r"(?: (?!\((?:19|20)\d\d )[(£$€]*\d[\d,.]*(?:%|m|p)?\)?){3} "  # cells
    r"|(?: [^\W\d]{1,2}){7} "  # letter-spacing
    r"|[|•■\ufffd]| \.%| £[’']?000| £m "
)
_LATE_BULLET = re.compile(r"^.{20,90} • [a-z(]")  # extracted after the first line of its item
_LOOSE_END = re.compile(r"[,:;–—-]$")
_LIST_END = re.compile(r"(?:[;,](?: and| or| and/or)?)?$")


class Passage(NamedTuple):
    start: int
    end: int
    text: str


def whole_sentences(arrays: TextArrays) -> np.ndarray:
    """Those of a sentence's length that are not mostly numbers and names, and have both ends."""
    words, size = arrays.words, arrays.word_count
    plain = np.bincount(words.sentence, words.flags & (CAPITAL | DIGIT) == 0, len(arrays))
    whole = arrays.is_prose & (size >= SHORTEST) & (size <= LONGEST) & (plain >= 0.2 * size)
    whole[whole] = [_is_whole(arrays, i) for i in np.flatnonzero(whole).tolist()]
    return whole


def _is_whole(arrays: TextArrays, index: int) -> bool:
    """An item of a list, or a highlight, needs no full stop."""
    sentence = arrays.sentences[index]
    words = _unlisted(sentence)
    if not _OPENING.match(words) or _DEBRIS.search(words) or words.count("(") != words.count(")"):
        return False
    if ends_sentence(words):
        return True
    is_item = sentence.start > sentence.outer_start or furniture.is_result(words)
    is_open = words.rpartition(" ")[2] in arrays.language.stop_words or _LOOSE_END.search(words)
    return is_item and not is_open


def as_sentence(sentence: Segment) -> str:
    """An item of a list with a capital and a full stop, so that items do not run together."""
    return with_stop(_unlisted(sentence))


def with_stop(words: str) -> str:
    """In the place of any "; and" that led to the next item."""
    return words if ends_sentence(words) else _LIST_END.sub(".", words, count=1)


def _unlisted(sentence: Segment) -> str:
    words = sentence.text
    if words.count(" • ") == 1 and _LATE_BULLET.search(words):
        return words.replace(" • ", " ")
    if sentence.start > sentence.outer_start and words.partition(" ")[0].islower():
        capitalized = words[0].upper() + words[1:]
        return capitalized if furniture.is_result(capitalized.rstrip(".")) else words
    return words


def turns(groups: Iterable[Hashable]) -> np.ndarray:
    """For each entry, how many of its group come before it. Sorted by that, groups take turns."""
    counters: dict[Hashable, count] = defaultdict(count)
    return np.array([next(counters[group]) for group in groups], dtype=int)
