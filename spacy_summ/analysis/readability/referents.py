"""Find pronouns, and what they may refer to, in a sentence's skeleton. No parse is needed."""

import re
from collections.abc import Callable
from typing import NamedTuple

from .skeleton import PERSON, PLURAL, THING, skeleton

NOTHING, NOUN, NAME, SPEAKER = range(4)
"""What a pronoun may refer to, from the least sure. `SPEAKER` is as in "Hale said she"."""

# Not the "it" of "it is hard to say".
_PRONOUN = re.compile(r"[hti](?<!i(?=v?b[^,.]{0,4}[c2]))")
_NAME = {PERSON: re.compile(r"(?<![pNMU])[NMU]"), THING: re.compile(r"[NMU]")}
_NOUN = {
    PERSON: re.compile(r"[adY].{0,2}w"),
    THING: re.compile(r"[adY]."),
    PLURAL: re.compile(r"[sM]|.&[NMU]"),
}


class Pronoun(NamedTuple):
    form: str
    kind: str
    place: int
    referent: int
    """What it may refer to earlier in its sentence."""


def first_pronouns(letters: str, word_at: Callable[[int], str]) -> list[Pronoun]:
    """The first third-person pronoun of each kind."""
    pronouns, seen = [], ""
    for match in _PRONOUN.finditer(letters):
        if (kind := match[0]) not in seen:
            seen += kind
            place = match.start()
            before = letters[:place]
            if letters[0] in "op2":  # in "In Paris, he said", Paris is not the referent
                before = before.partition(",")[2]
            sureness = referent(before, kind)
            if sureness and "r" in before[-2:]:
                sureness = SPEAKER
            pronouns.append(Pronoun(word_at(place).lower(), kind, place, sureness))
    return pronouns


def referent(letters: str, kind: str) -> int:
    """The surest thing among these words that a pronoun of this kind could mean."""
    if kind != PLURAL and _NAME[kind].search(letters):
        return NAME
    return NOUN if _NOUN[kind].search(letters) else NOTHING


def loose_pronouns(sentence: str) -> set[str]:
    """The pronouns, in lower case, that have nothing before them in the sentence to refer to."""
    letters, words = skeleton(sentence)
    return {each.form for each in first_pronouns(letters, words.__getitem__) if not each.referent}
