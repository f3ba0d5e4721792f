"""The leading singular vectors of a sentence-by-term matrix: the same in every run."""

from typing import NamedTuple

import numpy as np

from ..vectors import Vectors

MOST_DIMENSIONS = 128
SPARE_DIMENSIONS = 40
ITERATIONS = 13
NEGLIGIBLE = 1e-6  # of the largest value; below it is only rounding error


class Dimensions(NamedTuple):
    values: np.ndarray
    """Singular values, largest first."""
    sentences: np.ndarray
    """A column of unit length for each value, with its largest entry positive."""


def truncated_svd(vectors: Vectors, cutoff: float) -> Dimensions:
    """The dimensions whose singular value is at least `cutoff` times the largest, by subspace
    iteration (Halko et al. 2011). ARPACK would not do: on repeated singular values it restarts
    from vectors that no seed fixes."""
    from scipy.linalg import lu, qr, svd

    matrix = vectors.matrix()[:, np.unique(vectors.column[vectors.value != 0])]
    if not matrix.shape[1]:
        return Dimensions(np.zeros(0), np.zeros((vectors.shape[0], 0)))
    cutoff = max(cutoff - 1e-9, NEGLIGIBLE)
    for count in (16, 48, MOST_DIMENSIONS) if cutoff > NEGLIGIBLE else (MOST_DIMENSIONS,):
        width = min(count + SPARE_DIMENSIONS, matrix.shape[0])
        basis = np.random.default_rng(0).normal(size=(matrix.shape[0], width))
        # A basis of the whole space is exact as it is.
        for _ in range(ITERATIONS if width < len(basis) else 0):
            basis = matrix @ (matrix.T @ lu(basis, permute_l=True)[0])
        basis = qr(basis, mode="economic")[0]
        _, values, rotation = svd(matrix.T @ basis, full_matrices=False)
        kept = np.flatnonzero(values[:count] >= cutoff * values[0])
        if len(kept) < count:
            break
    axes = basis @ rotation[kept].T
    largest = np.abs(axes).round(9).argmax(axis=0)
    return Dimensions(values[kept], axes * np.sign(axes[largest, kept]))
