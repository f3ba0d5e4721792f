"""Which part of a filing each sentence is in, by the headings above it."""

import re
from typing import NamedTuple

import numpy as np

from ...lang.en import filings as en
from ...lang.en.headings import DIVISION
from ...text.arrays import TextArrays

LEAST_DISCUSSION = 0.03  # of the prose; a shorter one only points to where the real one is


class Parts(NamedTuple):
    """Each has a truth value for each sentence."""

    discussion: np.ndarray
    business: np.ndarray
    risks: np.ndarray
    formalities: np.ndarray


def filing_parts(text: TextArrays) -> Parts | None:
    """`None` unless the text is one English report with a management's discussion, or a
    form with risk factors."""
    if text.language.lang != "en" or len(text.sources) > 1 or len(text.outline) < 3:
        return None
    return text.derived("filing", lambda: _parts(text))


def under(text: TextArrays, pattern: re.Pattern) -> np.ndarray:
    """For each sentence, whether a heading above it, at any level, has that wording."""
    found: list[bool] = []
    for entry in text.outline:
        is_own = entry.level > 0 and pattern.search(entry.title) is not None
        found.append(is_own or (entry.parent >= 0 and found[entry.parent]))
    return np.array([*found, False])[text.section]


def _parts(text: TextArrays) -> Parts | None:
    discussion = under(text, en.DISCUSSION)
    items = [entry.sentence for entry in text.outline if DIVISION.match(entry.title)]
    is_form = len(items) > 3 and items[0] < len(text) / 4
    if not (discussion.any() or (is_form and under(text, en.RISKS).any())):
        return None
    formalities, risks = under(text, en.FORMALITIES), under(text, en.RISKS) & ~discussion
    formalities |= np.arange(len(text)) < (items[0] if is_form else 0)  # the cover
    words = text.word_count * text.is_prose
    if words[discussion].sum() < LEAST_DISCUSSION * words.sum():
        # The discussion is then in an exhibit.
        formalities &= ~under(text, en.EXHIBITS) | under(text, en.CAUTIONS)
        return Parts(~risks, under(text, en.BUSINESS), risks, formalities)
    return Parts(discussion, under(text, en.BUSINESS), risks, formalities | _attached(text))


def _attached(text: TextArrays) -> np.ndarray:
    """Exhibits, which follow the signatures that end the form, unless the accounts do."""
    signed = [e.sentence for e in text.outline if en.SIGNATURES.fullmatch(e.title)]
    stated = [e.sentence for e in text.outline if en.STATEMENT.search(e.title)]
    start = signed[0] if signed and signed[0] > max(stated, default=0) else len(text)
    return np.arange(len(text)) >= start
