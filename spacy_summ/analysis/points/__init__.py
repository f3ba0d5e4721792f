"""Which sentences make the same point, and so how many documents make it.

Two sentences do if their content words are alike, or they are mainly about the same thing, and
they do not take opposite sides.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...text.arrays import TextArrays
from .matching import MOST_ENCODED, SAME, Index, Meanings
from .profiles import PRAISE, SPECIFIC, profile

NEAR = 0.35  # cosine; too alike to be a point of its own
COMPANY = 0.7  # how often a point comes with praise, beside any text, if it is praise too
SAMPLE, EXEMPLARS = 3000, 500  # sentences


class Point(NamedTuple):
    documents: int
    """How many of the sample make it."""
    side: int
    sentences: list[int]
    """Some that make it, the most typical first."""
    is_general: bool
    """Whether it names nothing, as "Five stars" does."""


def support(text: TextArrays, chosen: Sequence[int], encoder: str | None = None) -> list[int]:
    """For each of `chosen`, how many documents make its point, its own among them."""
    if len(text.sources) < 2 or not len(chosen):
        return [1] * len(chosen)
    index = Index(text, np.flatnonzero(text.is_prose))
    documents, wording = text.document[index.sentences], text.wording[index.sentences]
    meanings = Meanings(text, encoder, index.sentences) if encoder else None
    counts = []
    for sentence in chosen:
        cosines = index.cosines(sentence)
        alike = (cosines >= SAME) | (wording == text.wording[sentence])
        if meanings:
            alike |= meanings.alike(sentence) & (cosines >= 0)
        counts.append(len({int(text.document[sentence]), *documents[alike].tolist()}))
    return counts


def points(
    text: TextArrays, eligible: np.ndarray, most: int, encoder: str | None = None
) -> tuple[list[Point], float]:
    """Up to `most` points, those that most sentences make first; and the share of documents that
    make a point which another makes too. Both come from a sample, so the work is bounded."""
    sample = _spread(np.flatnonzero(eligible), MOST_ENCODED if encoder else SAMPLE)
    first_uses = np.sort(np.unique(text.wording[sample], return_index=True)[1])
    places = _spread(first_uses, EXEMPLARS)
    index, exemplars, documents = Index(text, sample), sample[places], text.document[sample]
    cosines = np.array([index.cosines(i) for i in exemplars.tolist()], dtype="float32")
    if encoder:
        meanings = Meanings(text, encoder, sample)
        alike = np.array([meanings.alike(i) for i in exemplars.tolist()]) & (cosines >= 0)
        cosines = np.maximum(cosines, alike * np.float32(SAME))
    makes = cosines >= SAME
    counts, is_left = makes.sum(axis=1), np.ones(len(sample), dtype=bool)
    sides = profile(text).side
    praising = np.bincount(text.document, sides == PRAISE) > 0
    made: list[Point] = []
    sharing: set[int] = set()
    while len(made) < most and (counts * is_left[places]).any():
        best = int((counts * is_left[places]).argmax())
        members = makes[best] & is_left
        makers = set(documents[members].tolist())
        sharing.update(makers if len(makers) > 1 else ())
        wordings = np.flatnonzero(members[places])
        side = int(np.sign(sides[sample[members]].sum()))
        # "Exactly what I wanted" has no word of praise, but comes with those that do.
        is_blameless = len(makers) > 2 and not profile(text).names_fault[sample[members]].any()
        if is_blameless and praising[list(makers)].mean() > max(COMPANY * praising.mean(), 0.3):
            side = PRAISE
        typical = wordings[
            np.argsort(-cosines[wordings][:, members].sum(axis=1).round(3), kind="stable")
        ]
        is_general = bool(profile(text).specific[exemplars[best]] < SPECIFIC)
        made.append(Point(len(makers), side, exemplars[typical].tolist(), is_general))
        said = is_left & (cosines[best] >= NEAR)
        counts -= makes[:, said].sum(axis=1)
        is_left &= ~said
    return made, len(sharing) / max(len(set(documents.tolist())), 1)


def _spread(items: np.ndarray, most: int) -> np.ndarray:
    """Up to `most` of them, in order. Not every nth, which rows that take turns would defeat."""
    if len(items) <= most:
        return items
    golden = np.arange(len(items)) * 0.6180339887498949 % 1
    return items[np.sort(np.argsort(golden, kind="stable")[:most])]
