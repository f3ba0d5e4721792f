"""The part that a section plays in its document, by its English title."""

import re
from functools import cache, lru_cache

import numpy as np

from ...lang.en import salience as english
from ...text.arrays import TextArrays

# Shifts of the logit. The training sets have too few titled sections to learn these from.
ASIDE, SUMMING_UP, CONCLUDING, REVIEWING = -2.5, 1.0, 0.7, 1.0
BESIDE_A_REVIEW = -2.0  # the rest of a long report that has a review of its year
LONG_REPORT = 10_000  # words


def section_shifts(text: TextArrays) -> np.ndarray:
    """For each sentence, how much more or less its section counts."""
    return text.derived("section shifts", lambda: _shifts(text))


def _shifts(text: TextArrays) -> np.ndarray:
    if text.language.lang != "en" or not text.outline:
        return np.zeros(len(text))
    shifts, has_review = [0.0] * (len(text.outline) + 1), False  # the last is for no section
    for number, section in enumerate(text.outline):
        shift, is_review = _by_title(section.title) if section.level else (0, False)
        inherited = shifts[section.parent]
        has_review |= is_review
        if min(shift, inherited) < 0:
            shifts[number] = ASIDE
        elif inherited:
            shifts[number] = min(inherited + shift / 2, 2 * SUMMING_UP)
        else:  # a chapter's own summary is not the document's
            shifts[number] = shift if is_review or _is_major(text, number) else shift / 2
    by_sentence = np.array(shifts)[text.section]
    if has_review and len(text.words.term) > LONG_REPORT * len(text.sources):
        by_sentence[by_sentence == 0] = BESIDE_A_REVIEW
    return by_sentence


def _is_major(text: TextArrays, number: int) -> bool:
    """A title in large type may have been taken for the parent of all."""
    parent = text.outline[number].parent
    return parent < 0 or not text.position[text.outline[parent].sentence]


@lru_cache(maxsize=1024)
def _by_title(title: str) -> tuple[float, bool]:
    """Its shift, and whether it reviews a year."""
    for pattern, shift in _patterns():
        if pattern.search(title.lower()):
            return shift, english.REVIEWING in pattern.pattern
    return 0, False


@cache
def _patterns() -> tuple[tuple[re.Pattern, float], ...]:
    return (
        (re.compile(rf"\b(?:{english.ASIDE})\b"), ASIDE),
        (re.compile(rf"^\W*(?:[\d.]+|[ivx]+\b)?\W*(?:{english.SUMMING_UP})\W*$"), SUMMING_UP),
        (re.compile(rf"\b(?:{english.CONCLUDING})\b"), CONCLUDING),
        (re.compile(rf"\b(?:{english.REVIEWING})\b"), REVIEWING),
    )
