"""What readers want and the training sets cannot teach, as a shift of each sentence's logits."""

import re
from functools import lru_cache

import numpy as np

from ...lang.en import salience as english
from ...text.arrays import TextArrays
from .batch import Batch, place_in_run
from .cues import BY_MARK, NUMBER, among

# Set by reading summaries of meetings, as far as ROUGE on meetings-train does not fall.
DECISION, COMMITMENT, FIGURE = 0.5, 0.3, 0.2
# Tuned on calls-train. A text reports results in full measure if this share of it states one.
RESULTS_SHARE, FEWEST_RESULTS = 0.04, 3
TOP_LINE, BOTTOM_LINE, PER_SHARE, OUTLOOK, REPEATED = 1.2, 0.8, 1.6, 1.0, 0.5
# For a section's opening, by its title. The first pattern that matches counts.
SECTIONS = (
    (re.compile(rf"\b(?:{english.ASIDE})\b"), -1.5),
    (re.compile(rf"^\W*(?:[\d.]+|[ivx]+\b)?\W*(?:{english.SUMMING_UP})\W*$"), 1.0),
    (re.compile(rf"\b(?:{english.CONCLUDING})\b"), 0.7),
    (re.compile(rf"\b(?:{english.REVIEWING})\b"), 0.7),
)
OPENING = 300  # words; a section counts for more by half as much after these


def preferences(batch: Batch) -> np.ndarray:
    cues = _Cues(batch)
    parts = _in_conversation(batch, cues), _in_results(batch, cues), _by_section(batch)
    return sum(parts, np.zeros(len(batch)))


class _Cues:
    def __init__(self, batch: Batch) -> None:
        self.batch = batch

    def has(self, words: frozenset[str]) -> np.ndarray:
        """For each sentence, whether it has one of these."""
        return self.any_word(among(words)[self.batch.word_cue])

    def any_word(self, is_meant: np.ndarray) -> np.ndarray:
        found = np.zeros(len(self.batch), dtype=bool)
        found[self.batch.word_sentence[is_meant]] = True
        return found

    def has_mark(self, mark: str) -> np.ndarray:
        places = np.flatnonzero(self.batch.cue == BY_MARK[mark])
        return places.searchsorted(self.batch.cue_end) > places.searchsorted(self.batch.cue_start)


def _in_conversation(batch: Batch, cues: _Cues) -> np.ndarray | float:
    """Decisions, figures, and who will do what."""
    is_said = batch.speaker >= 0
    if not is_said.any():
        return 0.0
    has_time = cues.has(english.DEADLINES | english.WEEKDAYS | english.MONTHS)
    has_figure = cues.any_word(batch.word_cue == NUMBER) | cues.has(english.AMOUNTS)
    wanted = (
        DECISION * cues.has(english.DECISIONS)
        + COMMITMENT * cues.has(english.COMMITMENTS) * (1 + has_time)
        + FIGURE * has_figure
    )
    return wanted * is_said * ~cues.has_mark("?")


def _in_results(batch: Batch, cues: _Cues) -> np.ndarray | float:
    """Where a company reports on a period: its sales, earnings and outlook, with their figures."""
    has_figure = cues.has_mark("$") | cues.has_mark("%")
    top, bottom = (
        cues.has(english.TOP_LINE) & has_figure,
        cues.has(english.BOTTOM_LINE) & has_figure,
    )
    results = batch.sum_sentences(top | bottom)
    share = results / np.maximum(batch.sum_sentences(1.0), 1)
    measure = np.minimum(share / RESULTS_SHARE, 1) ** 2 * (results >= FEWEST_RESULTS)
    if not measure.any():
        return 0.0
    per_share = cues.has(english.PER_SHARE) & cues.has_mark("$")
    outlook = cues.has(english.OUTLOOK | english.EXPECTING) & has_figure

    def fading(is_meant: np.ndarray) -> np.ndarray:
        """The whole company's figure comes before those of its parts."""
        earlier, _ = place_in_run(batch.opens_document, is_meant & batch.is_prose)
        return is_meant / (1 + REPEATED * earlier) ** 0.5

    wanted = (
        TOP_LINE * (fading(top & ~outlook) + 0.5 * fading(top & outlook))
        + BOTTOM_LINE * (fading(bottom & ~outlook) + 0.5 * fading(bottom & outlook))
        + PER_SHARE * (fading(per_share & ~outlook) + 0.5 * fading(per_share & outlook))
        + OUTLOOK * fading(outlook)
    )
    return wanted * measure[batch.text]


def _by_section(batch: Batch) -> np.ndarray | float:
    if not any(text.outline for text in batch.texts):
        return 0.0
    shift = np.concatenate([section_shifts(text)[text.section] for text in batch.texts])
    opens = batch.opens_document | (np.diff(shift, prepend=0) != 0)
    before, _ = place_in_run(opens, batch.length * batch.is_prose)
    return np.where(shift > 0, shift / (1 + before / OPENING), shift) * batch.is_english[batch.text]


def section_shifts(text: TextArrays) -> np.ndarray:
    """For each entry of the outline, and last for what is in no section. A section takes after
    its parent, and the document's own title says nothing of its part in the document."""
    shifts = np.zeros(len(text.outline) + 1)
    for number, section in enumerate(text.outline):
        own, inherited = _by_title(section.title) if section.level else 0, shifts[section.parent]
        is_minor = own > 0 and section.level > 1 and inherited == 0
        shifts[number] = (
            min(own, inherited) if min(own, inherited) < 0 else own / (1 + is_minor) + inherited
        )
    return shifts


@lru_cache(maxsize=1024)
def _by_title(title: str) -> float:
    return next((shift for pattern, shift in SECTIONS if pattern.search(title.lower())), 0)
