import json

import numpy as np
import pytest
from commands import output, write_lines

from spacy_summ.errors import SummarizerError
from spacy_summ.evaluation.clustering import agreement, compare_clusterings, quality

SUBJECTS = ["pumps water pipes", "loans banks savers", "wheat farms harvest"]
DOCUMENTS = {n: f"{SUBJECTS[n % 3]} {SUBJECTS[n % 3]} report{n}" for n in range(12)}


def test_the_measures_on_a_worked_example():
    points = np.array([[0.0], [2.0], [10.0], [14.0]])
    assert quality(points, np.array([0, 0, 1, 1])) == pytest.approx(
        {
            "davies_bouldin": 3 / 11,
            "dunn": 8 / 4,
            "silhouette": (10 / 12 + 8 / 10 + 5 / 9 + 9 / 13) / 4,
            "inter_cluster_distance": 121,
            "intra_cluster_distance": 10,
            "maximum_radius": 2,
            "average_radius": 1.5,
        }
    )
    found = agreement(np.array([0, 0, 0, 1, 1]), np.array([1, 1, 1, 1, 0]))
    assert found == pytest.approx({"purity": 4 / 5, "precision": 3 / 6, "recall": 3 / 4})


def test_faithful_summaries_agree_with_their_documents_and_others_do_not():
    systems = {
        "good": {n: SUBJECTS[n % 3] for n in range(11)},
        "bad": {n: SUBJECTS[n // 4] for n in DOCUMENTS},
    }
    _, good, bad = compare_clusterings(DOCUMENTS, systems)
    assert [good["scores"][name] for name in ("purity", "precision", "recall")] == [1, 1, 1]
    assert bad["scores"]["purity"] == 0.5


@pytest.mark.parametrize(
    "texts", [["a b", "c d", "e f"], ["a b"] * 9, [""] * 9, ["a", "a a", ""] * 3]
)
def test_too_few_distinct_texts_are_refused(texts):
    with pytest.raises(SummarizerError, match="too few, or too alike"):
        compare_clusterings(dict(enumerate(texts)), {})


def test_evaluate_reports_the_clustering(tmp_path):
    tasks = [{"id": n, "documents": [text], "references": [text]} for n, text in DOCUMENTS.items()]
    command = ["evaluate", write_lines(tmp_path / "t.jsonl", tasks), "--method", "lead"]
    rows = json.loads(output(*command, "--clusters", 3, "--format", "json"))["clustering"]
    assert rows[1]["scores"] == {**rows[0]["scores"], "purity": 1, "precision": 1, "recall": 1}
    assert "davies_bouldin" in output(*command, "--clusters", 3)


def test_the_measures_equal_scikit_learns():
    from sklearn.decomposition import PCA
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics import davies_bouldin_score, silhouette_score

    random = np.random.default_rng(0)
    words = [[f"w{n}" for n in random.integers(12, size=9) + 20 * (i % 3)] for i in range(30)]
    vectors = TfidfVectorizer(analyzer=list).fit_transform(words)
    points, labels = PCA(10).fit_transform(vectors.toarray()), np.arange(30) % 3
    (row,) = compare_clusterings({i: " ".join(text) for i, text in enumerate(words)}, {})
    assert row["scores"] == pytest.approx(quality(points, labels))
    labels[0] = 7  # a cluster of one
    scores = quality(points, labels)
    assert scores["silhouette"] == pytest.approx(silhouette_score(points, labels))
    assert scores["davies_bouldin"] == pytest.approx(davies_bouldin_score(points, labels))
