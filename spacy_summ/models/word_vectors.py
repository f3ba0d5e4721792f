"""The shipped English word vectors: each common word as a sentence encoder reads it alone."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import repeat

import numpy as np

from .weights import Weights, WeightsFormat

FORMAT = WeightsFormat(kind="words", version=1, remedy="Reinstall spacy-summ.")
WIDTH = 128
UNKNOWN = 0  # the row of every word without a vector
LEVELS = 16  # a value takes half a byte

_BYTES = np.arange(256)
_VALUES = (np.column_stack([_BYTES // LEVELS, _BYTES % LEVELS]) - (LEVELS - 1) / 2).astype("f")


class WordVectors:
    """Columns are principal components, the largest first, so any first few make a vector too."""

    def __init__(self, weights: Weights) -> None:
        words = weights.meta["words"].split("\n")
        self._rows = dict(zip(words, range(1, len(words) + 1)))
        self._codes, self._steps = weights.arrays["codes"], weights.arrays["steps"]

    def __len__(self) -> int:
        return len(self._codes)

    def rows(self, forms: Iterable[str]) -> np.ndarray:
        """The row of each lower-case form. Common words have low rows."""
        return np.fromiter(map(self._rows.get, forms, repeat(UNKNOWN)), np.int32)

    def __getitem__(self, rows: np.ndarray) -> np.ndarray:
        """A unit vector for each row, and zeros for `UNKNOWN`."""
        vectors = _VALUES.take(self._codes.take(rows, axis=0), axis=0).reshape(len(rows), WIDTH)
        vectors *= self._steps
        vectors *= ((rows != UNKNOWN) / np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))[:, None]
        return vectors


@cache
def word_vectors() -> WordVectors:
    return FORMAT.load(FORMAT.read(), WordVectors)


def vector_rows(strings: list[str], forms: list[str], lang: str) -> np.ndarray:
    """For `Tokens.facts`: each token's row. Other languages than English have no vectors."""
    if lang != "en":
        return np.full(len(forms), UNKNOWN, np.int32)
    return word_vectors().rows(form or string for string, form in zip(strings, forms))


def dump_vectors(words: Sequence[str], vectors: np.ndarray) -> bytes:
    """`vectors` are centred, with a row for each word."""
    steps = vectors.std(axis=0) / 3  # about the least error for 16 levels of a normal variable
    levels = np.clip(np.floor(vectors / steps) + LEVELS // 2, 0, LEVELS - 1).astype("uint8")
    codes = np.pad(levels[:, ::2] * LEVELS + levels[:, 1::2], ((1, 0), (0, 0)))
    return FORMAT.dump({"codes": codes, "steps": steps.astype("f")}, {"words": "\n".join(words)})
