"""Find a surname that stands alone, and the place where the text gave the whole name."""

import re
from collections.abc import Collection, Iterator

from ...lang.en import leaning

REACH = 30_000  # characters back

_RUN = re.compile(r"[A-ZÀ-Þ][\w-]*(?:\.? (?:(?:de|van|von|bin|al|el)[ -])?[A-ZÀ-Þ][\w-]*)*")
_GIVEN_NAME = re.compile(r"(?<![\w-])(?<![Tt]he )([A-ZÀ-Þ][\w-]*)(?:(?<=\b[A-Z])\.)?[\"”]?\s$")
_NAME_GOES_ON = re.compile(r"[\w-]| [A-ZÀ-Þ]")
_NOT_BEFORE_PERSON = tuple(f" {w} " for w in sorted(leaning.ARTICLES | leaning.BEFORE_PLACES))


def bare_names(sentence: str, stop_words: Collection[str]) -> Iterator[str]:
    """Words with a capital that have no given name or title before them."""
    seen = ""
    for match in _RUN.finditer(sentence):
        first, _, name = match[0].rpartition(" ")
        first = first.rstrip(".").lower()
        is_bare = not first or first in leaning.HONORIFICS or first in stop_words
        if is_bare and name not in seen and name[-1].islower() and first != "the":
            lower = name.lower()
            is_name = lower not in stop_words and lower not in leaning.NOT_PEOPLE
            if is_name and not sentence.endswith(_NOT_BEFORE_PERSON, 0, match.start()):
                yield name
        seen += match[0]


def uses(name: str, source: str, start: int, end: int) -> Iterator[int]:
    """Where the name stands as a word, from the first place within reach of `end`."""
    at = source.find(name, max(start, end - REACH), end)
    while at >= 0:
        if not source[at + len(name)].isalpha() and not source[at - 1 : at].isalpha():
            yield at
        at = source.find(name, at + len(name), end)


def is_whole_name(name: str, source: str, at: int, stop_words: Collection[str]) -> bool:
    """Whether it is the last word of a longer name there, as in "Susan Hale"."""
    given = _GIVEN_NAME.search(source, max(at - 20, 0), at)
    if given is None or _NAME_GOES_ON.match(source, at + len(name)):
        return False
    word = given[1].lower()
    is_other = word in stop_words or word in leaning.NOT_PEOPLE or word in leaning.HONORIFICS
    return given[0][1] == "." or not is_other


def is_used_as_name(word: str, source: str) -> bool:
    """Whether the start of the text has it, with its capital, inside a sentence."""
    return any(
        at > 1 and (source[at - 2].isalpha() or source[at - 2] == ",") and source[at - 1].isspace()
        for at in uses(word, source, 0, min(len(source) - 1, REACH))
    )
