"""Which part of a filing each sentence is in, by the headings above it."""

from typing import NamedTuple

import numpy as np

from ...analysis.sections import under
from ...lang.en.headings import DIVISION, RISK_FACTORS
from ...text.arrays import TextArrays
from . import english as en

LEAST_DISCUSSION = 0.03  # of the prose; a shorter one only points to where the real one is


class Parts(NamedTuple):
    """Each has a truth value for each sentence."""

    discussion: np.ndarray
    business: np.ndarray
    risks: np.ndarray
    formalities: np.ndarray
    exhibits: np.ndarray


def filing_parts(arrays: TextArrays) -> Parts | None:
    """`None` unless the text is one English report with a management's discussion, or a
    form with risk factors."""
    if arrays.language.lang != "en" or len(arrays.sources) > 1 or len(arrays.outline) < 3:
        return None
    return arrays.derived("filing", lambda: _parts(arrays))


def _parts(arrays: TextArrays) -> Parts | None:
    notes = under(arrays, en.NOTES)  # some filers put the accounts in the same item
    discussion = under(arrays, en.DISCUSSION) & ~notes
    items = [entry.sentence for entry in arrays.outline if DIVISION.match(entry.title)]
    is_form = len(items) > 3 and items[0] < len(arrays) / 4
    if not (discussion.any() or (is_form and under(arrays, RISK_FACTORS).any())):
        return None
    formalities, risks = under(arrays, en.FORMALITIES), under(arrays, RISK_FACTORS) & ~discussion
    formalities |= np.arange(len(arrays)) < (items[0] if is_form else 0)  # the cover
    words = arrays.word_count * arrays.is_prose
    business, exhibits = under(arrays, en.BUSINESS), _attached(arrays)
    if words[discussion].sum() < LEAST_DISCUSSION * words.sum():
        # The discussion is then in an exhibit.
        formalities &= ~under(arrays, en.EXHIBITS) | under(arrays, en.CAUTIONS)
        return Parts(~risks & ~notes, business, risks, formalities, np.zeros_like(exhibits))
    return Parts(discussion, business, risks, formalities | exhibits, exhibits & ~discussion)


def _attached(arrays: TextArrays) -> np.ndarray:
    """Exhibits follow the signatures that end the form, or the accounts if those come later."""
    signed = [e.sentence for e in arrays.outline if en.SIGNATURES.fullmatch(e.title)]
    start = next((i for i in signed if i > len(arrays) / 10), len(arrays))  # not in the contents
    numbered = (i for i in range(start, len(arrays)) if en.EXHIBIT.match(arrays.sentences[i].text))
    first = next(numbered, len(arrays))
    has_accounts = any(
        start < e.sentence < first and en.STATEMENT.search(e.title) for e in arrays.outline
    )
    return np.arange(len(arrays)) >= (first if has_accounts else start)
