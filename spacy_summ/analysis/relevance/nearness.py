"""How near each sentence comes to the query by the word vectors, whatever words they share."""

import numpy as np

from .index import BESIDE, LAST, NEXT, PARAGRAPH, PASSAGE, Index
from .question import Question

CHANCE = 0.25  # a cosine that unrelated words often reach
SHARPNESS = 7.0
_REACHES = [LAST, NEXT, BESIDE, PARAGRAPH, PASSAGE]


def nearness(index: Index, question: Question, matches: np.ndarray) -> tuple[np.ndarray, list]:
    """Rows of a value for each sentence, and values for the whole text. `matches` has a row for
    each word of the query, and how well each unit matches it by spelling."""
    size, weights = len(index.speaker), question.weights / question.weights.sum()
    has_words = index.sizes > 0
    firsts = (index.sizes.cumsum() - index.sizes)[has_words]
    cosines = question.cosines[:, index.term]
    nearest = matches.copy()
    nearest[:, has_words] = np.maximum.reduceat(cosines, firsts, axis=1)
    np.maximum(nearest, matches, out=nearest)
    placed = np.maximum(nearest[:, :size], nearest[:, index.above].max(axis=1))
    nearest = nearest[:, :size]

    # A word that is near many sentences says little about any one of them.
    sharp = np.exp(SHARPNESS * nearest)
    lift = np.log(0.5 + 0.5 * sharp / sharp.mean(axis=1, keepdims=True))
    beyond_chance = np.maximum(placed - CHANCE, 0)
    # The cosine of the summed vectors, as if a sentence's words were at right angles.
    term_weight = index.weight[index.term]
    summed = (question.weights @ question.cosines / question.norm)[index.term] * term_weight
    dots = np.bincount(index.unit, summed, len(index.sizes))
    whole = dots / np.sqrt(np.bincount(index.unit, term_weight**2, len(dots)) + 0.5)
    own = np.array([2 * weights @ nearest, weights @ lift, 1.5 * whole[:size]])

    totals = np.zeros((len(own), size + 1))
    own.cumsum(axis=1, out=totals[:, 1:])
    starts, ends = index.starts[_REACHES], index.ends[_REACHES]
    around = (totals[:, ends] - totals[:, starts]) / np.maximum(ends - starts, 1)
    rows = [
        *own,
        2 * weights @ beyond_chance,
        2 * weights @ np.maximum(beyond_chance, beyond_chance[:, index.starts[LAST]]),
        lift.max(axis=0) / 2,
        2 * placed[question.is_content].min(axis=0),
        1.5 * whole[index.above[0]],
        *around[1:].reshape(-1, size),
    ]
    anywhere = placed.max(axis=1)
    # A rare word or a name with nothing near it says more than a common word does.
    missing = question.is_content * question.rarity * (1 - anywhere) / 3
    overall = [
        missing.max(),
        missing.sum() / question.is_content.sum(),
        (question.is_name * (1 - anywhere)).max(),
        (question.is_name * anywhere).max(),
        2 * weights @ anywhere,
        anywhere[question.is_content].max(),
        anywhere[question.is_content].min(),
        10 * summed.sum() / (term_weight.sum() or 1),
    ]
    return np.array(rows, dtype="float32"), overall
