"""What a long document's sections add to the worth of its sentences."""

import re

import numpy as np

from ...analysis.salience.roles import section_shifts
from ...lang.en import salience as english
from ...text.arrays import TextArrays
from .worth import Worth

LONG = 1500  # words
FINDING = 0.95  # of the best sentence's worth a word
CLOSING = 3  # sentences of an abstract, among which its finding is


def by_structure(arrays: TextArrays, worth: Worth) -> np.ndarray | float:
    """A common phrase weighs the same wherever it stands, so a sentence of an appendix gives
    back some of its worth. An abstract's finding gains."""
    if len(arrays.words.term) < LONG or not arrays.outline:
        return 0.0
    gains = worth.totals * np.expm1(np.minimum(section_shifts(arrays), 0) / 2)
    if (finding := _finding(arrays)) is not None:
        density = worth.plus(gains).density * arrays.is_prose
        shortfall = max(FINDING * density.max() - density[finding], 0)
        gains[finding] += shortfall * worth.lengths[finding]
    return gains


def _finding(arrays: TextArrays) -> int | None:
    """News gives the outcome first, and the model has learned that. An abstract gives it last."""
    titles = [section.title.strip(" .:").lower() for section in arrays.outline]
    if "abstract" not in titles:
        return None
    abstract = np.flatnonzero((arrays.section == titles.index("abstract")) & arrays.is_prose)
    closing = abstract[:0:-1][:CLOSING].tolist()
    return next((i for i in closing if re.search(english.FINDING, arrays.sentences[i].text)), None)
