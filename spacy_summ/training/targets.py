"""What the salience model should predict, read off reference summaries."""

from collections.abc import Sequence

import numpy as np

from ..analysis.concepts import concepts
from ..analysis.salience.prediction import by_sentence
from ..text.arrays import TextArrays


def salience_targets(
    text: TextArrays, references: Sequence[TextArrays]
) -> tuple[np.ndarray, np.ndarray]:
    """For each concept, the share of references with it. For each sentence, the mean of that
    over its bigrams."""
    found, size = concepts(text), len(text.terms)
    codes = found.first * (size + 1) + found.second + 1
    share = np.zeros(len(found))
    for reference in references:
        theirs = concepts(reference)
        ours = np.array([*(text.term_number.get(term, -2) for term in reference.terms), -1])
        first, second = ours[theirs.first], ours[theirs.second]
        known = (first >= 0) & (second >= -1)
        share += np.isin(codes, (first * (size + 1) + second + 1)[known]) / len(references)
    return share, by_sentence(text, share)
