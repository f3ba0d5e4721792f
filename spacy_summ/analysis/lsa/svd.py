"""The leading singular vectors of a sentence-by-term matrix: the same in every run."""

from typing import Any, NamedTuple

import numpy as np

from ..vectors import Vectors

MOST_DIMENSIONS = 128
EXACT_SIDE = 500  # up to here, the shorter side's Gram matrix is small enough to factor
SPARE_DIMENSIONS = 40
ITERATIONS = 13
NEGLIGIBLE = 1e-6  # of the largest value; below it a Gram matrix gives only rounding error


class Dimensions(NamedTuple):
    values: np.ndarray
    """Singular values, largest first."""
    sentences: np.ndarray
    """A column of unit length for each value, with its largest entry positive."""


def truncated_svd(vectors: Vectors, cutoff: float) -> Dimensions:
    """The dimensions whose singular value is at least `cutoff` times the largest."""
    matrix = vectors.matrix()[:, np.unique(vectors.column[vectors.value != 0])]
    if not matrix.shape[1]:
        return Dimensions(np.zeros(0), np.zeros((vectors.shape[0], 0)))
    cutoff = max(cutoff - 1e-9, NEGLIGIBLE)
    values, axes = (_exact if min(matrix.shape) <= EXACT_SIDE else _sampled)(matrix, cutoff)
    kept = np.flatnonzero(values >= cutoff * values[0])
    axes = axes[:, kept] / np.linalg.norm(axes[:, kept], axis=0)
    largest = np.abs(axes).round(9).argmax(axis=0)
    return Dimensions(values[kept], axes * np.sign(axes[largest, kept]))


def _exact(matrix: Any, cutoff: float) -> tuple[np.ndarray, np.ndarray]:
    from scipy.linalg import eigh

    is_wide = matrix.shape[0] <= matrix.shape[1]
    gram = matrix @ matrix.T if is_wide else matrix.T @ matrix
    # The largest eigenvalue is at least the mean row sum, so none under `least` is wanted.
    least = 0.99 * cutoff**2 * gram.sum() / gram.shape[0]
    squares, axes = eigh(gram.toarray(), subset_by_value=(least, np.inf))
    squares, axes = squares[::-1][:MOST_DIMENSIONS], axes[:, ::-1][:, :MOST_DIMENSIONS]
    return np.sqrt(np.maximum(squares, 0)), axes if is_wide else matrix @ axes


def _sampled(matrix: Any, cutoff: float) -> tuple[np.ndarray, np.ndarray]:
    """Subspace iteration (Halko et al. 2011). ARPACK would not do: on repeated singular values it
    restarts from vectors that no seed fixes."""
    from scipy.linalg import lu, qr, svd

    for count in (16, 48, MOST_DIMENSIONS) if cutoff > NEGLIGIBLE else (MOST_DIMENSIONS,):
        basis = np.random.default_rng(0).normal(size=(matrix.shape[0], count + SPARE_DIMENSIONS))
        for _ in range(ITERATIONS):
            basis = matrix @ (matrix.T @ lu(basis, permute_l=True)[0])
        basis = qr(basis, mode="economic")[0]
        _, values, rotation = svd(matrix.T @ basis, full_matrices=False)
        if values[count - 1] < cutoff * values[0]:
            break
    return values[:count], basis @ rotation[:count].T
