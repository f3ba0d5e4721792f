"""What readers want and the training sets cannot teach, as a shift of each sentence's logits.

The shipped weights are trained without it. A user's are trained with it, and so can undo it.
"""

import numpy as np

from ...lang.en import salience as english
from ...text.arrays import TextArrays
from .batch import Batch, changes, place_in_run
from .cues import BY_MARK
from .roles import section_shifts

# Tuned on calls-train.
TOP_LINE, BOTTOM_LINE, PER_SHARE, OUTLOOK, WHOLE, NO_FIGURE = 1.6, 1.0, 1.6, 1.6, 0.6, -1.5
# A text reports results in full measure if this share of its sentences state one, or this many.
RESULTS_SHARE, MANY_RESULTS, FEWEST_RESULTS = 0.04, 25, 3
OPENING = 400  # words, after which what a section gains has halved


def preferences(batch: Batch) -> np.ndarray:
    shift = np.zeros(len(batch))
    if any(text.outline for text in batch.texts):
        shift = np.concatenate(list(map(section_shifts, batch.texts)))
    if shift.any():
        opens = batch.opens_document | changes(shift)
        before, _ = place_in_run(opens, batch.length * batch.is_prose)
        shift = np.where(shift > 0, shift * (1 + 1 / (1 + before / OPENING)) / 1.5, shift)
    return shift + _in_results(batch, shift >= 0)


def reports_results(arrays: TextArrays) -> bool:
    """Whether a company reports on a period."""

    def find() -> bool:
        source = arrays.source_text
        if source.count("$") + source.count("%") < FEWEST_RESULTS:
            return False
        return bool(_results(Batch([arrays]))[1][0] >= 0.5)

    return arrays.derived("reports results", find)


def _results(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """The sentences that state a result; and for each text, how far it is a report of results."""
    stated = _has_mark(batch, "$") | _has_mark(batch, "%")
    stated &= batch.has(english.TOP_LINE | english.BOTTOM_LINE)
    results = batch.sum_sentences(stated)
    share = results / np.maximum(batch.sum_sentences(1.0), 1)
    many = results / MANY_RESULTS / batch.documents
    measure = np.maximum(share / RESULTS_SHARE, many).clip(0, 1) ** 2
    return stated, measure * (results >= FEWEST_RESULTS)


def _in_results(batch: Batch, may_count: np.ndarray) -> np.ndarray | float:
    """Where a company reports on a period: its sales, earnings and outlook, with their figures."""
    stated, measure = _results(batch)
    if not measure.any():
        return 0.0
    has_money = _has_mark(batch, "$")
    has_figure = has_money | _has_mark(batch, "%")
    expects = batch.has(english.OUTLOOK | english.EXPECTING)
    is_dated = batch.has(english.PERIODS | english.CHANGES) | batch.has(english.WHOLE)

    def fading(is_meant: np.ndarray) -> np.ndarray:
        """The whole company's figure comes before those of its parts."""
        is_meant = is_meant & may_count & batch.is_prose
        earlier, _ = place_in_run(batch.opens_document, is_meant)
        return is_meant / np.sqrt(1 + earlier / 2)

    per_share = has_money & batch.has(english.PER_SHARE)
    wanted = (
        TOP_LINE * fading(stated & is_dated & ~expects & batch.has(english.TOP_LINE))
        + BOTTOM_LINE * fading(has_money & is_dated & ~expects & batch.has(english.BOTTOM_LINE))
        + PER_SHARE * (fading(per_share & ~expects) + fading(per_share & expects))
        + OUTLOOK * fading((stated | per_share) & expects)
        + WHOLE * (stated & may_count & batch.has(english.WHOLE))
        + NO_FIGURE * ~has_figure
    )
    return wanted * measure[batch.text]


def _has_mark(batch: Batch, mark: str) -> np.ndarray:
    places = np.flatnonzero(batch.cue == BY_MARK[mark])
    return places.searchsorted(batch.cue_end) > places.searchsorted(batch.cue_start)
