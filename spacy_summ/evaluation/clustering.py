"""RUNNER's extrinsic evaluation: do summaries fall into the same clusters as their documents?"""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..errors import SummarizerError
from .rouge import tokens

DIMENSIONS = 10

Row = dict[str, Any]


def compare_clusterings(
    documents: Mapping[Any, str], systems: Mapping[str, Mapping[Any, str]], count: int = 3
) -> list[Row]:
    """A row for the documents, then one for each system. Both map a task to its text."""
    truth = _Clustering(list(documents.values()), count, "documents")
    label_of = dict(zip(documents, truth.labels))
    rows = [{"system": "(documents)", "tasks": len(documents), "scores": truth.quality()}]
    for name, summaries in systems.items():
        found = _Clustering(list(summaries.values()), count, f"summaries of {name}")
        expected = np.array([label_of[task] for task in summaries])
        scores = found.quality() | agreement(expected, found.labels)
        rows.append({"system": name, "tasks": len(summaries), "scores": scores})
    return rows


def clustering_table(rows: Sequence[Row]) -> str:
    cells = [["k-means", *(" ".join(row["system"].split()) for row in rows)]]
    for name in rows[-1]["scores"]:
        values = (row["scores"].get(name) for row in rows)
        cells.append([name, *("-" if value is None else f"{value:.3f}" for value in values)])
    widths = [max(map(len, column)) for column in zip(*cells)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in cells)


class _Clustering:
    """k-means on the principal components of tf-idf vectors."""

    def __init__(self, texts: Sequence[str], count: int, what: str) -> None:
        from sklearn.cluster import KMeans
        from sklearn.decomposition import PCA
        from sklearn.feature_extraction.text import TfidfVectorizer

        if count < 2:
            raise SummarizerError("Clustering needs at least 2 clusters.")
        too_few = SummarizerError(
            f"The {what} are too few, or too alike, for {count} clusters. "
            "Give more tasks, or ask for fewer clusters."
        )
        if len(texts) <= count or not any(map(tokens, texts)):
            raise too_few
        vectors = TfidfVectorizer(analyzer=tokens).fit_transform(texts)
        if len({(row.indices.tobytes(), row.data.tobytes()) for row in vectors}) < count:
            raise too_few
        size = min(DIMENSIONS, min(vectors.shape) - 1)
        self.points = PCA(size, svd_solver="arpack", random_state=0).fit_transform(vectors)
        with warnings.catch_warnings(action="ignore"):  # of equal points, which are refused below
            self.labels = KMeans(count, n_init=10, random_state=0).fit_predict(self.points)
        if len(set(self.labels)) < count:
            raise too_few

    def quality(self) -> dict[str, float | None]:
        return quality(self.points, self.labels)


def quality(points: np.ndarray, labels: np.ndarray) -> dict[str, float | None]:
    """The paper's internal measures. Dunn's index is `None` if no cluster has any width."""
    from scipy.spatial.distance import pdist
    from sklearn.metrics import davies_bouldin_score, pairwise_distances_chunked, silhouette_score

    groups = [points[labels == label] for label in np.unique(labels)]
    centroids = np.array([group.mean(axis=0) for group in groups])
    distances = [np.linalg.norm(group - at, axis=1) for group, at in zip(groups, centroids)]
    radii = [float(own.max()) for own in distances]
    gap, width, done = np.inf, 0.0, 0
    for block in pairwise_distances_chunked(points, working_memory=64):
        is_same = labels[done : done + len(block), None] == labels
        gap, width = min(gap, block[~is_same].min()), max(width, block[is_same].max())
        done += len(block)
    return {
        "davies_bouldin": float(davies_bouldin_score(points, labels)),
        "dunn": float(gap / width) if width > 1e-6 else None,
        "silhouette": float(silhouette_score(points, labels)),
        "inter_cluster_distance": float(pdist(centroids, "sqeuclidean").sum()),
        "intra_cluster_distance": float(sum((own**2).sum() for own in distances)),
        "maximum_radius": max(radii),
        "average_radius": sum(radii) / len(radii),
    }


def agreement(expected: np.ndarray, found: np.ndarray) -> dict[str, float | None]:
    """Purity, and the precision and recall of the pairs that share a cluster."""
    from sklearn.metrics.cluster import contingency_matrix

    table = contingency_matrix(expected, found)

    def pairs(sizes: np.ndarray) -> int:
        return int((sizes * (sizes - 1)).sum())

    return {
        "purity": float(table.max(axis=0).sum() / table.sum()),
        "precision": pairs(table) / max(pairs(table.sum(axis=0)), 1),
        "recall": pairs(table) / max(pairs(table.sum(axis=1)), 1),
    }
