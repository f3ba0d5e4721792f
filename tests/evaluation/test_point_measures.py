import json

import pytest
import srsly
from commands import output, refusal

from spacy_summ.evaluation.answers import answer_scores
from spacy_summ.evaluation.points import point_scores, query_scores
from spacy_summ.evaluation.results import compare
from spacy_summ.text.summary import Sentence

TASK = {
    "id": "t",
    "documents": [{"text": "x" * 1000}],
    "points": [[[[0, 10], [20, 30]], [[900, 910]]], [[[40, 50]]], [[[60, 70]]], [[[80, 90]]]],
    "junk": [[100, 110]],
    "needs_context": [[40, 50], [900, 910]],
    "stands_alone": [[0, 10]],
    "decisions": [[0, 10], [20, 30]],
    "actions": [[0, 10], [20, 30], [40, 50], [60, 70]],
    "questions": [{"query": "Why?", "evidence": [[[60, 70]]]}],
}


def chosen(*spans, **fields):
    return [Sentence(0, start, end, "", 0, **fields) for start, end in spans]


def test_a_point_needs_all_the_spans_of_one_way():
    assert point_scores(TASK, chosen((0, 10), (40, 50)))["main_point"] == 0
    assert point_scores(TASK, chosen((0, 10), (20, 30)))["main_point"] == 100
    assert point_scores(TASK, chosen((40, 50), (900, 910)))["key_points"] == 50


def test_a_span_counts_from_three_fifths_of_its_characters():
    assert point_scores(TASK, chosen((100, 103), (107, 120)))["junk"] == 100
    assert point_scores(TASK, chosen((105, 120)))["junk"] == 0
    assert point_scores(TASK, chosen((100, 110), parts=[[100, 104]]))["junk"] == 0


def test_orphans_are_pooled_over_tasks():
    first = point_scores(TASK, chosen((0, 10), (40, 50), (900, 910)))
    second = point_scores(TASK, chosen((0, 10)))
    assert first["orphans"] == [0, 100, 0]
    (row,) = compare({"ours": {1: first, 2: second}})
    assert row["scores"]["orphans"]["mean"] == 25


def test_decisions_and_tasks_count_against_three_at_most():
    scores = query_scores(TASK, lambda **options: chosen((0, 10), (40, 50), (500, 510)))
    assert scores == pytest.approx({"decisions": 50, "actions": 200 / 3, "questions": 0})


def test_evidence_survives_only_whole():
    task = {"evidence": ["Ann was born in Oslo.", "Oslo is in Norway."]}
    assert answer_scores("Ann was born in Oslo.", task) == {"evidence_survival": 0}
    assert answer_scores(" ".join(task["evidence"]), task) == {"evidence_survival": 100}


def test_evaluate_needs_no_references_beside_points(tmp_path):
    text = "The dam failed on Monday. Engineers blamed a cracked gate. Nobody was hurt."
    task = {"id": "t", "documents": [{"text": text}], "points": [[[[0, 25]]], [[[59, 75]]]]}
    srsly.write_jsonl(path := tmp_path / "tasks.jsonl", [{**task, "actions": [[26, 58]]}])
    printed = output("evaluate", path, "--method", "lead", "--words", "5", "--format", "json")
    means = {k: v["mean"] for k, v in json.loads(printed)["results"][0]["scores"].items()}
    assert means == {"key_points": 50, "main_point": 100, "actions": 100}

    for points in ([[0, 25]], [[[[0, 99]]]], [[[]]], "first"):
        srsly.write_jsonl(path, [{**task, "points": points}])
        assert "'points' must be a list of points" in refusal("evaluate", path)
