import json
import random
from itertools import product

import numpy as np
import pytest
import srsly
from commands import ROOT, output, refusal
from rouge_metric import PyRouge

from spacy_summ.evaluation.answers import answer_scores
from spacy_summ.evaluation.rouge import rouge, token_scores
from spacy_summ.evaluation.statistics import bootstrap, paired_test
from spacy_summ.selection.budget import Budget

TASKS = ROOT / "assets" / "sample" / "train.jsonl"


def results(*arguments):
    rows = json.loads(output("evaluate", *arguments, "--format", "json"))["results"]
    return {row["system"]: row["scores"] for row in rows}


def test_rouge_on_a_worked_example():
    scores = rouge("The gates failed badly.", ["The old gate failed on Monday."])
    assert (scores["rouge1_r"], scores["rouge1_p"], scores["rouge1_f"]) == (50, 75, 60)
    assert (scores["rouge2_r"], scores["rouge2_p"]) == pytest.approx((100 / 5, 100 / 3))
    assert scores["rougeL_r"] == 50
    # Of 15 skip-bigrams and 5 unigrams (the script leaves out the last), 3 and 3 are shared.
    assert scores["rougeSU4_r"] == pytest.approx(30)


def test_rouge_averages_over_references_and_cuts_at_the_budget():
    assert rouge("a b", ["a b", "c d"])["rouge1_r"] == 50
    assert rouge("x y a b", ["a b"], Budget("words", 2))["rouge1_r"] == 0
    assert rouge("é a b", ["a b"], Budget("bytes", 4))["rouge1_r"] == 50


@pytest.mark.parametrize(
    ("lang", "half", "rest"),
    [("ru", "Плотина упала", " в среду"), ("hi", "बांध टूटा", " कल रात"), ("zh", "河水", "上涨")],
)
def test_rouge_in_any_script(lang, half, rest):
    scores = rouge(half, [half + rest], lang=lang)
    assert (scores["rouge1_r"], scores["rouge2_p"]) == (50, 100)


def test_rouge_equals_the_librarys():
    rng, library = random.Random(0), PyRouge(rouge_su=True, skip_gap=4, mode="individual")
    names = {"rouge-1": "rouge1", "rouge-2": "rouge2", "rouge-l": "rougeL", "rouge-su4": "rougeSU4"}

    def text():
        return [rng.choices("abcdefg", k=rng.randint(0, 12)) for _ in range(rng.randint(1, 4))]

    for _ in range(300):
        summary, reference = text(), text()
        (wanted,) = library.evaluate_tokenized([summary], [[reference]])
        flat = {f"{names[name]}_{part}": wanted[name][part] for name in names for part in "rpf"}
        assert token_scores(summary, reference) == pytest.approx(flat)


def test_an_answer_survives_in_any_case_and_across_a_line_break():
    task = {"answers": ["the Mayor of Tamsel", 1990]}
    assert answer_scores("Ask THE MAYOR OF\nTAMSEL.", task) == {"answer_survival": 100}
    assert answer_scores("Built in 1990.", task) == {"answer_survival": 100}
    assert answer_scores("Ask the mayor.", task) == {"answer_survival": 0}
    assert answer_scores("Anything.", {"answers": [" "]}) == {}


def test_statistics_of_one_task_and_of_equal_scores():
    assert bootstrap([3]) == bootstrap([3, 3]) == {"mean": 3, "low": 3, "high": 3}
    assert paired_test([1], [2]) == paired_test([1, 2] * 10, [1, 2] * 10) == 1


def test_the_interval_is_near_the_normal_one():
    values = np.random.default_rng(0).normal(10, 2, 400).tolist()
    found, half = bootstrap(values), 1.96 * np.std(values) / 20
    wanted = np.mean(values) + np.array([0, -half, half])
    assert [found["mean"], found["low"], found["high"]] == pytest.approx(wanted, abs=0.03)


def test_the_paired_test_is_near_the_exact_one():
    gains = np.array([3, 1, -1, 2, 2, 0.5, -2, 4])
    exact = np.mean([abs(gains @ signs) >= gains.sum() for signs in product([1, -1], repeat=8)])
    assert paired_test(gains.tolist(), [0] * 8) == pytest.approx(exact, abs=0.02)


def test_a_batchs_output_scores_as_its_method_does(tmp_path):
    output("batch", TASKS, tmp_path / "out.jsonl", "--method", "lead")
    (written,) = results(TASKS, "--summaries", tmp_path / "out.jsonl").values()
    assert written == results(TASKS, "--method", "lead,coverage")["lead"]
    assert {f"rouge{n}_{part}" for n in ("1", "2", "L", "SU4") for part in "rpf"} == set(written)


def test_the_table_compares_methods():
    table = output("evaluate", TASKS, "--method", "lead,coverage")
    assert all(word in table for word in ("recall", "precision", "F1", "ROUGE-SU4", "p="))


def test_readability_measures(tmp_path):
    text = "Ann bought a boat. The boat was red. She sold the red boat. Rain fell."
    task = {"id": "a", "documents": [{"text": text}], "references": ["Ann sold a boat."]}
    srsly.write_jsonl(tmp_path / "tasks.jsonl", [{**task, "chains": [[[0, 3], [37, 40]]]}])
    sentence = {"document": 0, "start": 37, "end": 59, "text": text[37:59], "score": 1}
    line = {"id": "a", "summary": "red boat red boat", "sentences": [sentence]}
    srsly.write_jsonl(tmp_path / "out.jsonl", [line])
    flags = [tmp_path / "tasks.jsonl", "--measures", "dangling,redundancy,coherence"]
    assert "parser" in refusal("evaluate", *flags)
    flags += ["--model", "en_core_web_sm"]
    (scores,) = results(*flags, "--summaries", tmp_path / "out.jsonl").values()
    assert scores["has_dangling"]["mean"] == 1
    assert scores["redundancy"]["mean"] == pytest.approx(1 / 3, abs=1e-3)
    assert scores["coherence"]["mean"] == 0  # one sentence


def test_faults_are_named(tmp_path):
    srsly.write_jsonl(tmp_path / "bare.jsonl", [{"id": "bare", "documents": [{"text": "Hi."}]}])
    assert "references" in refusal("evaluate", tmp_path / "bare.jsonl")
    assert "'best'" in refusal("evaluate", TASKS, "--method", "lead,best")
    assert "'charm'" in refusal("evaluate", TASKS, "--measures", "charm")
