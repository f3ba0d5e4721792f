"""RUNNER's extrinsic evaluation: do summaries fall into the same clusters as their documents?"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.cluster.vq import kmeans, vq
from scipy.sparse import csr_matrix
from scipy.sparse.linalg import aslinearoperator, svds
from scipy.spatial.distance import cdist, pdist, squareform
from scipy.stats.contingency import crosstab

from ..errors import SummarizerError
from .results import aligned
from .rouge import tokens

DIMENSIONS = 10
RESTARTS = 50

Row = dict[str, Any]


def compare_clusterings(
    documents: Mapping[Any, str], systems: Mapping[str, Mapping[Any, str]], count: int = 3
) -> list[Row]:
    """A row for the documents, then one for each system. Both map a task to its text."""
    points, labels = _clustered(list(documents.values()), count, "documents")
    label_of = dict(zip(documents, labels))
    rows = [{"system": "(documents)", "tasks": len(documents), "scores": quality(points, labels)}]
    for name, summaries in systems.items():
        points, labels = _clustered(list(summaries.values()), count, f"summaries of {name}")
        expected = np.array([label_of[task] for task in summaries])
        scores = quality(points, labels) | agreement(expected, labels)
        rows.append({"system": name, "tasks": len(summaries), "scores": scores})
    return rows


def clustering_table(rows: Sequence[Row]) -> str:
    cells = [["k-means", *(" ".join(row["system"].split()) for row in rows)]]
    for name in rows[-1]["scores"]:
        values = (row["scores"].get(name) for row in rows)
        cells.append([name, *("-" if value is None else f"{value:.3f}" for value in values)])
    return aligned(cells)


def _clustered(texts: Sequence[str], count: int, what: str) -> tuple[np.ndarray, np.ndarray]:
    """The principal components of tf-idf vectors, and their labels by k-means."""
    if count < 2:
        raise SummarizerError("Clustering needs at least 2 clusters.")
    too_few = SummarizerError(
        f"The {what} are too few, or too alike, for {count} clusters. "
        "Give more tasks, or ask for fewer clusters."
    )
    if len(texts) <= count or not any(map(tokens, texts)):
        raise too_few
    vectors = _tf_idf(texts)
    if len({(row.indices.tobytes(), row.data.tobytes()) for row in vectors}) < count:
        raise too_few
    points = _principal_components(vectors, min(DIMENSIONS, min(vectors.shape) - 1))
    centroids, _ = kmeans(points, count, iter=RESTARTS, seed=0)
    labels = vq(points, centroids)[0]
    if len(set(labels)) < count:
        raise too_few
    return points, labels


def _tf_idf(texts: Sequence[str]) -> Any:
    terms: dict[str, int] = {}
    cells = [(i, terms.setdefault(t, len(terms))) for i, s in enumerate(texts) for t in tokens(s)]
    counts = csr_matrix((np.ones(len(cells)), tuple(zip(*cells))), (len(texts), len(terms)))
    counts.data *= 1 + np.log((1 + len(texts)) / (1 + np.bincount(counts.indices)))[counts.indices]
    rows = np.repeat(np.arange(len(texts)), np.diff(counts.indptr))
    counts.data /= np.sqrt(np.bincount(rows, counts.data**2))[rows]
    return counts


def _principal_components(vectors: Any, size: int) -> np.ndarray:
    ones = aslinearoperator(np.ones((vectors.shape[0], 1)))
    centred = aslinearoperator(vectors) - ones @ aslinearoperator(np.asarray(vectors.mean(axis=0)))
    axes, values, _ = svds(centred, size, v0=np.random.default_rng(0).random(min(vectors.shape)))
    return axes * values


def quality(points: np.ndarray, labels: np.ndarray) -> dict[str, float | None]:
    """The paper's internal measures. Dunn's index is `None` if no cluster has any width."""
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    groups = [points[labels == label] for label in range(len(sizes))]
    centroids = np.array([group.mean(axis=0) for group in groups])
    distances = [np.linalg.norm(group - at, axis=1) for group, at in zip(groups, centroids)]
    radii = [float(group.max()) for group in distances]
    spreads = np.array([group.mean() for group in distances])
    apart = squareform(pdist(centroids))
    likeness = (spreads[:, None] + spreads) / np.where(apart > 0, apart, np.inf)
    gap, width, silhouettes = np.inf, 0.0, []
    for point, label in zip(points, labels):  # one row at a time keeps the memory linear
        row, is_same = cdist([point], points)[0], labels == label
        gap, width = min(gap, row[~is_same].min()), max(width, row[is_same].max())
        inside = row[is_same].sum() / max(sizes[label] - 1, 1)
        outside = np.delete(np.bincount(labels, row) / sizes, label).min()
        silhouettes.append((sizes[label] > 1) * (outside - inside) / (max(inside, outside) or 1))
    return {
        "davies_bouldin": float(likeness.max(axis=1).mean()),
        "dunn": float(gap / width) if width > 1e-6 else None,
        "silhouette": float(np.mean(silhouettes)),
        "inter_cluster_distance": float(pdist(centroids, "sqeuclidean").sum()),
        "intra_cluster_distance": float(sum((group**2).sum() for group in distances)),
        "maximum_radius": max(radii),
        "average_radius": sum(radii) / len(radii),
    }


def agreement(expected: np.ndarray, predicted: np.ndarray) -> dict[str, float | None]:
    """Purity, and the precision and recall of the pairs that share a cluster."""
    table = crosstab(expected, predicted).count

    def pairs(sizes: np.ndarray) -> int:
        return int((sizes * (sizes - 1)).sum())

    return {
        "purity": float(table.max(axis=0).sum() / table.sum()),
        "precision": pairs(table) / max(pairs(table.sum(axis=0)), 1),
        "recall": pairs(table) / max(pairs(table.sum(axis=1)), 1),
    }
