"""PageRank over a graph of sentences, without ever building the graph.

Every edge weight here is an inner product of term vectors, so a step of the walk is two sparse
products: time and memory grow with the number of words, not with the number of pairs.
"""

import numpy as np

from .vectors import Vectors

DAMPING = 0.85
TOLERANCE = 1e-10
MOST_STEPS = 3000


def cosine_rank(vectors: Vectors, damping: float) -> np.ndarray:
    """PageRank where two sentences are linked by their cosine."""
    return _pagerank(vectors.normalized(), np.ones((vectors.shape[0], 1)), damping)


def overlap_rank(counts: Vectors, damping: float) -> np.ndarray:
    """PageRank where the link is shared terms / (log length + log length)."""
    lengths = np.maximum(counts.dot(np.ones(counts.shape[1])), 2)  # log 1 would divide by zero
    logs, length = np.unique(np.log(lengths), return_inverse=True)
    # 1 / (a + b) is a Cauchy matrix: about ten eigenvectors give it to full precision.
    values, basis = np.linalg.eigh(1 / np.add.outer(logs, logs))
    kept = values > 1e-13 * values[-1]
    return _pagerank(counts.boolean(), (basis[:, kept] * np.sqrt(values[kept]))[length], damping)


def _pagerank(vectors: Vectors, factors: np.ndarray, damping: float) -> np.ndarray:
    """The link of i and j is (vectors[i] · vectors[j]) * (factors[i] · factors[j]), for i != j.

    A sentence without links scores `1 - damping`, and the others average 1.
    """
    shared = vectors.weighted(vectors.boolean().total() > 1).matrix()
    shared.eliminate_zeros()
    transposed = shared.T
    own = (shared * shared).sum(axis=1) * (factors**2).sum(axis=1)

    def spread(amounts: np.ndarray) -> np.ndarray:
        received = shared @ (transposed @ (factors * amounts[:, None]))
        return np.einsum("ij,ij->i", received, factors) - own * amounts

    ranks = np.ones(len(own))
    degree = np.where(own > 0, spread(ranks), 1)
    for _ in range(MOST_STEPS):
        previous, ranks = ranks, 1 - damping + damping * spread(ranks / degree)
        if np.abs(ranks - previous).max() < TOLERANCE:
            break
    return ranks
