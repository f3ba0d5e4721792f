"""An English sentence as one letter a word, so that a pattern over it costs next to nothing.

"In Paris, Susan Hale said she won." is `pN,NNrhx.`
"""

import re
from functools import lru_cache

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from ...lang.en import leaning, pronouns
from ...text.arrays import TextArrays

PERSON, PLURAL, THING = "h", "t", "i"
PRONOUNS = {
    **dict.fromkeys(pronouns.HE | pronouns.SHE, PERSON),
    **dict.fromkeys(pronouns.THEY, PLURAL),
    **dict.fromkeys(pronouns.IT - {"itself"}, THING),
}
PARTICIPANT = "y"

# Besides these: N a name, M one that may be plural, U one that ends in a capital, s a plural,
# w a person, x any other word, and "." any other mark.
_LETTERS = {
    **dict.fromkeys(STOP_WORDS | leaning.NOT_PEOPLE | leaning.NOT_PLURALS, "x"),
    **dict.fromkeys(leaning.IRREGULAR_PLURALS, "s"),
    **dict.fromkeys(leaning.ARTICLES, "a"),
    **dict.fromkeys(leaning.PREPOSITIONS, "o"),
    **dict.fromkeys(leaning.BEFORE_PLACES, "p"),
    **dict.fromkeys(leaning.REPORTING, "r"),
    **dict.fromkeys(leaning.HONORIFICS, "g"),
    **dict.fromkeys(leaning.AFTER_EMPTY_IT, "b"),
    **dict.fromkeys(leaning.BEFORE_BE, "v"),
    **dict.fromkeys(leaning.OPENS_SUBJECT, "c"),
    **dict.fromkeys(pronouns.SPEAKER | pronouns.WE | pronouns.YOU, PARTICIPANT),
    **dict.fromkeys(("my", "our", "your"), "Y"),
    **PRONOUNS,
    **{"the": "d", "to": "2", "and": "&", ",": ","},
}
_SKIPPED = " "  # white space, and what may stand inside a name
_WORD = re.compile(r"[^\W_]+(?:\.[^\W_]+)*|(?<=\w)['’]s\b|[,;:]")


class Skeletons:
    """Those of all of a text's sentences."""

    def __init__(self, text: TextArrays) -> None:
        tokens = text.tokens
        letters = tokens.facts(_letters)
        (kept,) = (letters != ord(_SKIPPED)).nonzero()
        self._letters = letters[kept].tobytes().decode()
        self._starts: list[int] = kept.searchsorted(text.token_start).tolist()
        self._ends: list[int] = kept.searchsorted(text.token_end).tolist()
        self._rows, self._spelled = tokens.row[kept], tokens.vocabulary.spelled

    def of(self, sentence: int) -> str:
        return self._letters[self._starts[sentence] : self._ends[sentence]]

    def word(self, sentence: int, place: int) -> str:
        return str(self._spelled[2 * self._rows.item(self._starts[sentence] + place)])


def skeleton(sentence: str) -> tuple[str, list[str]]:
    """For a sentence that has no Doc; with the word behind each letter."""
    words = [word for word in words_of(sentence) if letter(word) != _SKIPPED]
    return "".join(map(letter, words)), words


def words_of(sentence: str) -> list[str]:
    return _WORD.findall(sentence)


@lru_cache(maxsize=2000)
def letter(word: str) -> str:
    return _letter(word)


def _letters(strings: list[str], forms: list[str], lang: str) -> np.ndarray:
    return np.frombuffer("".join(map(_letter, strings)).encode(), "uint8")


def _letter(word: str) -> str:
    lower = word.lower().rstrip(".")
    is_capital = word[0].isupper()
    if is_capital and word[-1].isupper() and len(word) > 1:
        return "U"
    if known := _LETTERS.get(lower):
        return known
    is_plural = lower[-1:] == "s" and len(lower) > 3 and lower[-2] not in "sui"
    if is_capital:
        return "M" if is_plural else "N" if word[-1].islower() else "U"
    if is_plural:
        return "s"
    if word in leaning.INSIDE_NAMES or word.isspace():
        return _SKIPPED
    if word in leaning.PEOPLE or (len(word) > 4 and word.endswith(leaning.PERSON_ENDINGS)):
        return "x" if word in leaning.LIKE_PEOPLE else "w"
    return "x" if word[-1].isalnum() or word[0].isalnum() else "."
