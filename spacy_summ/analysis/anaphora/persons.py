"""What the word vectors tell of a name or a noun: whether it is a person's, and a woman's."""

from functools import cache

import numpy as np
from spacy.tokens import Doc

from ...lang.en.anaphora import GENDERS, SENSES, Gender, Sense
from ...models.word_vectors import word_vectors
from .words import Array, strings_of


def leanings(doc: Doc, lower: Array) -> tuple[Array, Array]:
    """For each string id, how female and how personal its word is: about -1 for a typical man or
    thing, 1 for a typical woman or person, and 0 for a word without a vector."""
    distinct, which = np.unique(lower, return_inverse=True)
    rows = word_vectors().rows(strings_of(doc, distinct))
    axes, middles = _axes()
    female, personal = ((word_vectors()[rows] @ axes.T - middles) * (rows > 0)[:, None])[which].T
    return female, personal


@cache
def _axes() -> tuple[Array, Array]:
    def centre(*lists: str) -> Array:
        return word_vectors()[word_vectors().rows(" ".join(lists).split())].mean(axis=0)

    things = (SENSES[sense] for sense in (Sense.GROUP, Sense.PLACE, Sense.TIME, Sense.WORK))
    low = np.array([centre(GENDERS[Gender.MALE]), centre(*things)])
    high = np.array([centre(GENDERS[Gender.FEMALE]), centre(*GENDERS.values())])
    axes = 2 * (high - low) / ((high - low) ** 2).sum(axis=1, keepdims=True)
    return axes, (axes * (high + low) / 2).sum(axis=1)
