"""Sentences as sparse vectors of their content terms."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..text.arrays import TextArrays


@dataclass(frozen=True, eq=False)
class Vectors:
    """A sentence-by-term matrix as its entries, sorted by row.

    The products that the default method needs are in numpy, which spares it importing scipy.
    """

    row: np.ndarray
    column: np.ndarray
    value: np.ndarray
    shape: tuple[int, int]

    @classmethod
    def counting(cls, row: np.ndarray, column: np.ndarray, shape: tuple[int, int]) -> "Vectors":
        width = max(shape[1], 1)
        cells, counts = np.unique(row * width + column, return_counts=True)
        return cls(cells // width, cells % width, counts.astype(float), shape)

    def dot(self, term_values: np.ndarray) -> np.ndarray:
        products = self.value * term_values[self.column]
        return np.bincount(self.row, products, self.shape[0]).astype(float)

    def total(self, sentence_weights: np.ndarray | None = None) -> np.ndarray:
        """The weighted sum of the rows."""
        value = self.value if sentence_weights is None else self.value * sentence_weights[self.row]
        return np.bincount(self.column, value, self.shape[1]).astype(float)

    def isf(self) -> np.ndarray:
        """log(n / n_k), where n_k of the n sentences have term k."""
        holders = np.bincount(self.column, minlength=self.shape[1])
        return np.log(max(len(np.unique(self.row)), 1) / np.maximum(holders, 1))

    def boolean(self) -> "Vectors":
        return replace(self, value=np.ones(len(self.value)))

    def weighted(self, term_weights: np.ndarray) -> "Vectors":
        return replace(self, value=self.value * term_weights[self.column])

    def normalized(self) -> "Vectors":
        norms = np.sqrt(np.bincount(self.row, self.value**2, self.shape[0]))
        return replace(self, value=self.value / np.maximum(norms, 1e-12)[self.row])

    def cosine(self, term_values: np.ndarray) -> np.ndarray:
        return self.normalized().dot(term_values / (np.linalg.norm(term_values) or 1))

    def matrix(self) -> Any:
        from scipy.sparse import csr_array

        return csr_array((self.value, (self.row, self.column)), shape=self.shape)


def content_words(text: TextArrays) -> np.ndarray:
    """Which of `text.words` count: those of prose, and no stop words unless there are no others."""
    in_prose = text.is_prose[text.words.sentence]
    content = in_prose & ~text.words.is_stop
    return content if content.any() else in_prose


def term_counts(text: TextArrays) -> Vectors:
    def count() -> Vectors:
        words, kept = text.words, content_words(text)
        shape = (len(text), len(text.terms))
        return Vectors.counting(words.sentence[kept], words.term[kept], shape)

    return text.derived("term_counts", count)


def tf_isf(text: TextArrays) -> Vectors:
    counts = term_counts(text)
    return counts.weighted(counts.isf())
