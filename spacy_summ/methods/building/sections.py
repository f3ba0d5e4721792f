"""What a long document's structure adds to the worth of its sentences."""

import re

import numpy as np

from ...analysis.salience.roles import section_shifts
from ...lang.en import salience as english
from ...text.arrays import TextArrays
from ..plan import Request

LONG = 1500  # words
FEWEST_MAJOR = 3  # sections
MAJOR_SHARE = 0.04  # of the words
CHANCE = 0.4  # of the way from a section's best sentence to the document's
PLACES_A_SECTION = 3  # sentences; a summary with less room stays nearer to the abstract
FINDING = 0.95  # of the best sentence's worth a word
CLOSING = 3  # sentences of an abstract, among which its finding is


def by_structure(request: Request, worth: np.ndarray, lengths: np.ndarray) -> np.ndarray | float:
    """A common phrase weighs the same wherever it stands, so a sentence of an appendix gives
    back some of its `worth`. The best of each major section gains, so that a summary with room
    goes on to the next section before it goes deeper into the first."""
    arrays = request.text
    if len(arrays.words.term) < LONG or len(arrays.sources) > 1 or not arrays.outline:
        return 0.0
    shifts = section_shifts(arrays)
    gains = worth * np.expm1(np.minimum(shifts, 0) / 2)
    density = (worth + gains) / lengths * arrays.is_prose
    majors = _major_sections(arrays)
    places = request.budget / max(request.lengths[request.eligible].mean(), 1)
    chance = CHANCE * min(places / max(PLACES_A_SECTION * len(majors), 1), 1)
    for own in majors:
        best = own[density[own].argmax()]
        if shifts[best] >= 0:
            gains[best] += chance * (density.max() - density[best]) * lengths[best]
    if (finding := _finding(arrays)) is not None:
        gains[finding] += max(FINDING * density.max() - density[finding], 0) * lengths[finding]
    return gains


def _finding(arrays: TextArrays) -> int | None:
    """News gives the outcome first, and the model has learned that. An abstract gives it last."""
    titles = (section.title.strip(" .:").lower() for section in arrays.outline)
    abstract = next((number for number, title in enumerate(titles) if title == "abstract"), None)
    if abstract is None:
        return None
    closing = np.flatnonzero((arrays.section == abstract) & arrays.is_prose)[:0:-1][
        :CLOSING
    ].tolist()
    return next((i for i in closing if re.search(english.FINDING, arrays.sentences[i].text)), None)


def _major_sections(arrays: TextArrays) -> list[np.ndarray]:
    """The sentences of each, at the outermost level that divides the document."""
    words = arrays.word_count * arrays.is_prose
    for level in (1, 2):
        top = [-1] * (len(arrays.outline) + 1)
        for number, section in enumerate(arrays.outline):
            top[number] = number if 0 < section.level <= level else top[section.parent]
        major = np.array(top)[arrays.section] + 1
        (large,) = (np.bincount(major, words)[1:] >= MAJOR_SHARE * words.sum()).nonzero()
        if len(large) >= FEWEST_MAJOR:
            return [np.flatnonzero(major == number + 1) for number in large]
    return []
