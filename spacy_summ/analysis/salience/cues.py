"""Tokens as the few hundred kinds that the model tells apart: marks, cue words, and shapes."""

from functools import cache
from itertools import repeat

import numpy as np

from ...lang.en import salience as english

NOTHING, WORD, NAME, NUMBER, MARK = range(5)
_MARKS = (
    ".。।",
    ",，、",
    "?？؟",
    "!！",
    ":：",
    ";；",
    "([（",
    ")]）",
    "\"“”„«»'‘’`「」",
    "-",
    "–—",
    "$£€¥",
    "%",
)
_LONG_MARKS = {"--": "—", "``": '"', "''": '"', "US$": "$"}
BY_MARK = {mark: row for row, marks in enumerate(_MARKS, MARK + 1) for mark in marks}
BY_MARK |= {long: BY_MARK[short] for long, short in _LONG_MARKS.items()}

FIRST_ENGLISH = MARK + 1 + len(_MARKS)
_CLASSES = [*english.SHARED_ROWS, *({word} for word in sorted(english.OWN_ROWS))]
_BY_FORM = {word: row for row, words in enumerate(_CLASSES, FIRST_ENGLISH) for word in words}
CUE_COUNT = FIRST_ENGLISH + len(_CLASSES)


def cues_of(strings: list[str], forms: list[str], lang: str) -> np.ndarray:
    """For `Tokens.facts`. `MARK` stands for any token that is not listed, words too."""
    marks = map(BY_MARK.get, strings, repeat(MARK))
    cues = map(_BY_FORM.get, forms, marks) if lang == "en" else marks
    return np.fromiter(cues, np.int32, len(strings))


@cache
def among(words: frozenset[str]) -> np.ndarray:
    """For each cue, whether it is one of these English words."""
    mask = np.zeros(CUE_COUNT, dtype=bool)
    mask[[_BY_FORM[word] for word in words]] = True
    return mask
