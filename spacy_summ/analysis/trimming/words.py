"""Cuts of a few words that are never the grammar of their sentence."""

import re
from collections.abc import Iterator

from ...lang.en import leaning, trimming
from ..readability.cues import link_end, plain_words
from .cuts import LIGHT, LINK, NOISE, OCCASION, Cut

_WORDY = [re.compile(pattern) for pattern in trimming.WORDY]
_EMPHASIS = [re.compile(pattern) for pattern in trimming.EMPHASIS]
_SAYING = re.compile(trimming.SAYING)
_WEEKDAY = re.compile(trimming.WEEKDAY)
_DISFLUENCY = re.compile(trimming.DISFLUENCY)
_TIME = re.compile(trimming.TIME)
# Not an abbreviation that later sentences use, a list's letter, or a figure of a table.
_BRACKETS = re.compile(r" \((?![A-Z.&-]+s?\)|\w{1,3}\)|[$£€]?[\d.,]+%?\))[^()]+(?<!,)\)(?=[ ,.])")
_GLOSS = re.compile(f"{trimming.IN_BRACKETS}|{trimming.REDUCED}.*")
_CITATION = re.compile(r"(?:[A-Z][^\W\d]+|al\.),? (?:19|20)\d\d[a-z]?[,;:)]")


def without_signpost(sentence: str) -> str:
    """Without an opening such as "However," or "To this end,", for a text that is written anew."""
    signpost = trimming.SIGNPOST.match(sentence)
    return sentence[signpost.end() :] if signpost else sentence


def word_cuts(sentence: str, is_spoken: bool) -> Iterator[Cut]:
    if end := link_end(sentence):
        yield Cut(0, end, LINK)
    for match in _DISFLUENCY.finditer(sentence) if is_spoken else ():
        yield Cut(*match.span(), NOISE)
    for match in _BRACKETS.finditer(sentence):
        before = sentence[: match.start()].rpartition(" ")[2]
        is_object = before in leaning.PREPOSITIONS
        is_in_name = before.istitle() and sentence[match.end() :][1:2].isupper()
        is_gloss = _GLOSS.fullmatch(match[0][2:-1]) and not _CITATION.search(match[0])
        if is_gloss and not is_object and not is_in_name:
            yield Cut(*match.span())
    words = plain_words(sentence)
    is_denied = not trimming.DENIALS.isdisjoint(words)
    for pattern in _WORDY if is_denied else _WORDY + _EMPHASIS:
        for match in pattern.finditer(sentence):
            if not _changes_article(sentence, *match.span(1)):
                yield Cut(*match.span(1), LIGHT)
    has_one_day = len(_WEEKDAY.findall(sentence)) < 2
    for match in _SAYING.finditer(sentence) if has_one_day else ():
        yield Cut(*match.span(1), OCCASION)
    if is_past(words) and has_one_day and not is_spoken and not is_denied:  # "not there on Monday"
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
