"""Training on one's own table of articles and summaries."""

import csv
import gzip
import json

import pytest
import spacy
from commands import ROOT, TEXTS
from spacy.cli.train import train

from scripts.check_run import check
from scripts.train import mix
from scripts.train import salience as shipped
from spacy_summ import SummarizerError
from spacy_summ.analysis.salience.weights import shipped_weights

SAMPLE = [json.loads(line) for line in (ROOT / "assets/sample/train.jsonl").open()]
ARTICLES = [task["documents"][0]["text"] for task in SAMPLE]


def run(folder, steps, **overrides):
    """Each summary is its article's last 20 words, but for one that is missing."""
    rows = [(text, " ".join(text.split()[-20:])) for text in ARTICLES]
    with open(folder / "rows.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("article", "highlights"), *rows, (TEXTS[1], "")])
    paths = {f"paths.{part}": str(folder / "rows.csv") for part in ("train", "dev")}
    overrides = {**paths, "training.max_steps": steps, **overrides}
    with pytest.warns(UserWarning) as caught:
        train(ROOT / "configs/salience.cfg", folder, overrides=overrides)
    return folder / "model-best", " ".join(str(warning.message) for warning in caught)


def test_a_table_trains_to_the_last_step_and_keeps_its_budget(tmp_path):
    best, warned = run(tmp_path, 101)
    assert "Left out 1 of 7" in warned and "too few" not in warned
    assert check(best) is None
    assert 0 < len(spacy.load(best)(TEXTS[0])._.summary.split()) <= 20
    longer = spacy.load(best, config={"components.summarizer.sentences": 4})
    assert len(longer(TEXTS[0]).spans["summary"]) == 4


def test_a_run_that_learned_nothing_is_not_packaged(tmp_path):
    best, warned = run(tmp_path, 2)
    assert "too few" in warned and "too few" in check(best)
    (best / "summ_salience" / "salience.bin").write_bytes(shipped_weights())
    with pytest.raises(SummarizerError, match="nothing to package"):
        check(best)
    config = best / "config.cfg"
    config.write_text(config.read_text().replace("max_steps = 2\n", "max_steps = 500\n"))
    assert "did not beat the shipped weights" in check(best)


def test_the_shipped_recipe_runs_and_leaves_out_closed_texts(tmp_path, monkeypatch):
    licences = ["CC-BY-4.0", "CC-BY-NC-SA-4.0", None, "CC-BY-SA-3.0"]
    tasks = [{**task, "licence": licence} for task, licence in zip(SAMPLE, licences)]
    for name, own in (("open", SAMPLE), ("mixed", tasks)):
        with gzip.open(tmp_path / f"{name}.jsonl.gz", "wt") as file:
            file.writelines(json.dumps(task) + "\n" for task in own)
    assert [t["may_ship"] for t in mix.read_set(tmp_path, "mixed")] == [True, False, False, True]
    monkeypatch.setattr(shipped, "TRAINING_SETS", {"open": 1, "mixed": 1})
    scores = shipped.held_out_scores(tmp_path, [lambda name, task: name == "mixed"], 60)
    _, ours, _ = scores["mixed"]
    assert ours["tasks"] == 4 and ours["scores"]["rouge2_r"]["mean"] > 20
