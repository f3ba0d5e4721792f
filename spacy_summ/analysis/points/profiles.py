"""What each word and each sentence says about which point is made."""

from typing import NamedTuple

import numpy as np

from ...lang.en import opinions
from ...lang.frequency import general_frequency
from ...text.arrays import TextArrays
from ..concepts import concepts, is_stop_term

PRAISE, NEUTRAL, COMPLAINT = 1, 0, -1
MANY = 12  # documents
SIDE_WEIGHT = np.array([0, 0.55, 0.2])  # by side, beside 1 for a rare word
SPECIFIC = 0.4  # how telling a word must be to name something
RESTATED = 0.7  # of the shorter sentence's terms
SUBJECT = 0.2  # a term in more of the documents is their subject, and not a point

_PRAISES, _MERITS, _FAULTS, _DENIES, _VAGUE = range(1, 6)
_CLASS = {
    **dict.fromkeys(opinions.PRAISE, _PRAISES),
    **dict.fromkeys(opinions.MERITS, _MERITS),
    **dict.fromkeys(opinions.FAULTS, _FAULTS),
    **dict.fromkeys(opinions.NEGATIONS, _DENIES),
    **dict.fromkeys(opinions.VAGUE, _VAGUE),
}
_POLES = {
    word: 1 << 2 * axis + side
    for axis, line in enumerate(opinions.OPPOSITES.strip().splitlines())
    for side, words in enumerate(line.split("|"))
    for word in words.split()
}
_FIRST_SIDES = 0x55555555


class Profile(NamedTuple):
    weight: np.ndarray
    """How much each term says about which point is made."""
    is_subject: np.ndarray
    side: np.ndarray
    norm: np.ndarray
    key: np.ndarray
    """A number for what a sentence that is no praise is mainly about, such as "battery"; or -1."""
    names_fault: np.ndarray
    specific: np.ndarray
    """How telling its most telling word is, other than the subject."""
    poles: np.ndarray
    """A bit for each side of `OPPOSITES` that it takes."""
    negation: np.ndarray
    """1 if it is negated, -1 if not, and 0 if it names a fault, so that `side` tells."""
    size: np.ndarray
    """How many different terms with a weight it has."""

    def opposes(self, sentence: int, others: np.ndarray, shared: np.ndarray) -> np.ndarray:
        """Which of `others` take the other side. `shared` counts their terms in common."""
        poles, theirs = int(self.poles[sentence]), self.poles[others]
        is_negated = self.negation[others] * self.negation[sentence] < 0
        is_reversed = (theirs & _reversed(poles) > 0) & (theirs & poles == 0)
        # In other words, a negation may well make the same point.
        is_restated = shared >= RESTATED * np.minimum(self.size[others], self.size[sentence])
        is_contrary = np.where(is_reversed, ~is_negated, is_negated & is_restated)
        return (self.side[others] * self.side[sentence] < 0) | is_contrary


def _reversed(poles: int) -> int:
    return (poles & _FIRST_SIDES) << 1 | poles >> 1 & _FIRST_SIDES


def profile(text: TextArrays) -> Profile:
    return text.derived("points", lambda: _find(text))


def _find(text: TextArrays) -> Profile:
    words, size, table = text.words, len(text.terms), concepts(text)
    is_many = len(text.sources) >= MANY
    classes = text.tokens.facts(_classes)[words.token]
    weight = np.ones(size)
    np.minimum.at(weight, words.term, text.tokens.facts(_telling)[words.token])
    weight[is_stop_term(text)] = 0
    entries = slice(table.entry_concept.searchsorted(size))
    term, sentence = table.entry_concept[entries], table.entry_sentence[entries]
    uses = np.bincount(term, minlength=size)
    is_merit = np.bincount(words.term, classes == _MERITS, size) > 0  # a point, however common
    is_subject = (uses > SUBJECT * len(text.sources)) & (weight > 0) & ~is_merit
    specific = np.zeros(len(text))
    np.maximum.at(specific, sentence, (weight * ~is_subject)[term])
    weight[uses == 1] /= 2
    if is_many:  # what most of them name is their subject, and not their point
        share = np.minimum(uses / len(text.sources), 1) * ~is_merit
        weight *= np.maximum((1 - share) ** 4, 0.3)
    praises, merits, faults, denies = (
        np.bincount(words.sentence[classes == kind], minlength=len(text)) > 0
        for kind in (_PRAISES, _MERITS, _FAULTS, _DENIES)
    )
    # "Never broke" and "no problems" are no complaints.
    side = np.where(faults != denies, COMPLAINT, PRAISE * ((praises | merits) & ~faults))
    key = np.full(len(text), -1)
    if is_many:
        is_other = side[sentence] != PRAISE
        surplus = np.bincount(term, np.where(is_other, 1, -1), size).clip(0)
        standing = weight * np.sqrt(surplus) * (weight > SPECIFIC) * ~is_subject
        rank = np.where(standing > 0, standing.argsort(kind="stable").argsort(), -1)
        np.maximum.at(key, sentence[is_other], rank[term[is_other]])
    squares = np.bincount(sentence, weight[term] ** 2, len(text)) + SIDE_WEIGHT[side] ** 2
    poles = np.zeros(len(text), dtype=int)
    np.bitwise_or.at(poles, words.sentence, text.tokens.facts(_poles)[words.token])
    return Profile(
        weight,
        is_subject,
        side,
        np.sqrt(np.maximum(squares, 1e-9)),
        key,
        faults,
        specific,
        poles,
        np.where(faults, 0, np.where(denies, 1, -1)),
        np.bincount(sentence, weight[term] > 0, len(text)),
    )


def _poles(strings: list[str], forms: list[str], lang: str) -> np.ndarray:
    return np.array([_POLES.get(form, 0) * (lang == "en") for form in forms], dtype=int)


def _classes(strings: list[str], forms: list[str], lang: str) -> np.ndarray:
    known = _CLASS if lang == "en" else {}
    return np.array([known.get(form, 0) for form in forms], dtype="int8")


def _telling(strings: list[str], forms: list[str], lang: str) -> np.ndarray:
    """Rare words tell most. Those that take a side count through the side."""
    frequency = general_frequency(forms, lang)
    rarity = 1 if frequency is None else (np.log10(2e-3 / frequency) / 2.3).clip(0.1, 1)
    return rarity * np.array([1, 0, 1, 0.5, 0, 0.1])[_classes(strings, forms, lang)]
