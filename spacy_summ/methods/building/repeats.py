"""Find sentences that say the same thing."""

from collections.abc import Sequence

import numpy as np

from ...analysis.concepts import concepts
from ...models.encoder import likeness
from ..plan import Request

NEAR_REPEAT = 0.8  # share of the shorter sentence's bigrams
FEWEST_BIGRAMS = 4  # a shorter sentence counts as if it had so many
MOST_COMPARED = 1000
REWORDED = 0.76  # likeness by the encoder
MOST_ENCODED = 200


def repeats(request: Request, sentences: list[int]) -> list[tuple[int, int]]:
    """Pairs of places in `sentences`: in the same words, nearly so, or by the encoder."""
    arrays, table = request.text, concepts(request.text)
    pairs = set(near_repeats([table.of(i) for i in sentences], len(arrays.terms)))
    twins: dict[int, list[int]] = {}
    for place, wording in enumerate(arrays.wording[sentences].tolist()):
        if wording in twins:
            pairs.update((earlier, place) for earlier in twins[wording])
        twins.setdefault(wording, []).append(place)
    if request.encoder and 1 < len(sentences) <= MOST_ENCODED:
        alike = np.triu(likeness(arrays, request.encoder, sentences) >= REWORDED, 1)
        figures = [_figures(arrays.sentences[i].text) for i in sentences]
        # An encoder barely tells one figure from another.
        pairs.update(
            (i, j)
            for i, j in np.argwhere(alike).tolist()
            if figures[i] <= figures[j] or figures[j] <= figures[i]
        )
    return sorted(pairs)


def near_repeats(covers: Sequence[np.ndarray], first_bigram: int = 0) -> list[tuple[int, int]]:
    """Pairs of units with nearly the same bigrams: their concepts from `first_bigram` on."""
    if not 1 < len(covers) <= MOST_COMPARED:
        return []
    column = np.concatenate(covers)
    unit = np.arange(len(covers)).repeat(list(map(len, covers)))
    is_bigram = column >= first_bigram
    column, unit = column[is_bigram], unit[is_bigram]
    counts = np.bincount(column)
    shared = counts[column] > 1
    least = NEAR_REPEAT * np.maximum(np.bincount(unit, minlength=len(covers)), FEWEST_BIGRAMS)
    if not (np.bincount(unit, shared, len(covers)) >= least).any():
        return []
    holds = np.zeros((len(covers), int((counts > 1).sum())), dtype="float32")
    holds[unit[shared], (np.cumsum(counts > 1) - 1)[column[shared]]] = 1
    first, second = (holds @ holds.T >= np.minimum.outer(least, least)).nonzero()
    return [(i, j) for i, j in zip(first.tolist(), second.tolist()) if i < j]


def _figures(sentence: str) -> set[str]:
    return {word.strip(".,;:()") for word in sentence.split() if any(map(str.isdigit, word))}
