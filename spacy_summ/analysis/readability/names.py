"""Find a surname that stands alone, and the place where the text gave the whole name."""

import re
from collections.abc import Collection, Iterator

from ...lang.en import leaning

REACH = 30_000  # characters; a name is looked for at least so far back

_BARE = re.compile(r"[NM](?<![NMUadYp].)(?![NMU])")
_GIVEN_NAME = re.compile(r"(?<![\w-])(?<![Tt]he )([A-ZÀ-Þ][\w-]*)(?:(?<=\b[A-Z])\.)?[\"”]?\s$")
_NAME_GOES_ON = re.compile(r"[\w-]| [A-ZÀ-Þ]")


def bare_names(letters: str) -> list[int]:
    """The places, in a skeleton, of names that have no given name or title before them."""
    return [match.start() for match in _BARE.finditer(letters)]


def uses(name: str, source: str, start: int, end: int) -> Iterator[int]:
    """Where the name stands as a word."""
    at = source.find(name, start, end)
    while at >= 0:
        if (
            not source[at + len(name) : at + len(name) + 1].isalpha()
            and not source[at - 1 : at].isalpha()
        ):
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
        for at in uses(word, source, 0, REACH)
    )
