"""The model that reads sentences, and what the default does with it."""

import json
import random

import numpy as np
import pytest
import spacy
import srsly
from commands import ROOT, TEXTS
from spacy.cli.train import train
from spacy.tokens import Doc

from scripts.train import sentences as recipe
from spacy_summ import collect, summarize
from spacy_summ.analysis.salience import labels
from spacy_summ.analysis.salience.scorers import LABELS
from spacy_summ.analysis.salience.weights import shipped_network
from spacy_summ.text.arrays import text_arrays
from spacy_summ.training.targets import label_targets

NLP = spacy.blank("en")
SAMPLE = [json.loads(line) for line in (ROOT / "assets/sample/train.jsonl").open()]
MEETING = """[00:02] Ida: Good morning, everyone, and thanks for joining.
[00:10] Omar: The van broke down twice last month, and the repairs cost more than a lease.
[00:31] Ida: Okay, so we agreed to lease a new van.
[00:40] Omar: I'll send the contract to the bank by Tuesday.
[00:52] Ida: The next item is the summer fair, where a decision is still far off.
[01:15] Lena: The stalls were popular last year.
[01:30] Lena: I will book the field for the fair tomorrow."""


def chances(docs):
    predicted = labels.predict_labels(shipped_network(), docs, list(map(text_arrays, docs)))
    return [np.column_stack(each[: len(LABELS)]) for each in predicted]


def test_a_text_gets_the_same_labels_in_any_batch_and_with_any_wrap():
    texts = [TEXTS[0], "", "...", "# Only a heading", MEETING, "| a | b |\n|---|---|\n| 1 | 2 |"]
    docs = [*map(NLP, texts), collect(NLP, TEXTS), spacy.blank("de")("Der Deich brach.")]
    for doc, together in zip(docs, chances(docs[::-1])[::-1], strict=True):
        assert np.isfinite(together).all() and len(together) == len(text_arrays(doc))
        np.testing.assert_array_equal(chances([doc])[0], together)
    wrapped = NLP(TEXTS[0].replace(" the ", " the\n"))
    np.testing.assert_allclose(*chances([docs[0], wrapped]), atol=1e-5)


def test_a_long_text_is_labelled_in_stretches(monkeypatch):
    doc = NLP("\n\n".join(TEXTS))
    (whole,) = chances([doc])
    monkeypatch.setattr(labels, "STRETCH_WORDS", 200)
    _, stretched = chances([NLP(MEETING), doc])
    assert stretched.shape == whole.shape and stretched[:, 0].argmax() == whole[:, 0].argmax()


def test_sentences_that_share_no_word_are_not_judged_with_certainty():
    (rows,) = chances(
        [NLP("Ann: The release is blocked\nBo: I fix it Friday\nAnn: so we ship Monday")]
    )
    assert 0.001 < rows[:, 0].min() < rows[:, 0].max() < 0.999


def test_it_knows_only_english_words():
    german = "Der Deich brach am Montag. Viertausend Menschen verließen deshalb ihre Häuser."
    assert labels.knows_words(text_arrays(NLP(MEETING)))
    assert not labels.knows_words(text_arrays(NLP(german)))
    assert not labels.knows_words(text_arrays(spacy.blank("de")(TEXTS[0])))


@pytest.mark.parametrize(
    ("query", "role", "said"),
    [
        ("What was decided?", "decision", (31, "Ida")),
        ("List the key decisions of this meeting", "decision", (31, "Ida")),
        ("What are Omar's action items?", "action", (40, "Omar")),
        ("What are the next steps for the field?", "action", (90, "Lena")),
    ],
)
def test_a_query_for_a_role_gets_it_with_speaker_and_time(query, role, said):
    summary = summarize(MEETING, query=query, sentences=1)
    (sentence,) = summary.sentences
    assert (sentence.role, sentence.time, sentence.speaker) == (role, *said)
    assert (summary.route, summary.matched) == ("question", True)


def test_tasks_are_not_padded_to_the_budget():
    text = summarize(MEETING, query="Who will do what?", words=200).text
    assert "send the contract" in text and "book the field" in text
    assert "stalls" not in text and "Good morning" not in text


def test_decisions_are_not_mixed_with_tasks_or_remarks():
    (sentence,) = summarize(MEETING, query="What was decided?", words=200).sentences
    assert sentence.text == "Okay, so we agreed to lease a new van."


def test_a_general_summary_has_roles_only_where_there_are_some():
    roles = {s.time: s.role for s in summarize(MEETING, ratio=1.0).sentences}
    assert roles[40] == "action" and roles[2] is roles[75] is None
    assert not any(sentence.role for sentence in summarize(TEXTS[0]).sentences)


def test_a_question_about_a_decision_is_an_ordinary_question():
    summary = summarize(
        MEETING, query="Why did they decide that the repairs cost too much?", words=20
    )
    assert "broke down twice" in summary.text


def test_a_sentence_that_trails_off_is_finished_or_left_out():
    start = MEETING + "\n[01:40] Ida: So we decided to make the final choice of a van…\n"
    finished = start + "[01:43] Omar: Right.\n[01:44] Ida: Two weeks from now."
    seen = 0
    for words in range(12, 70, 4):
        for query in (None, "What was decided?"):
            text = summarize(finished, words=words, query=query).text
            assert "van…" not in text or "Two weeks from now" in text
            assert "van…" not in summarize(start, words=words, query=query).text
            seen += "van…" in text
    assert seen


@pytest.mark.parametrize(
    "lead_in", ["Version 4 brings six changes:", "We made the following changes."]
)
def test_a_list_is_never_its_lead_in_alone_or_one_item(lead_in):
    parts = ["importer", "search box", "calendar", "printer dialog", "address book", "installer"]
    items = "".join(f"- The {part} is rewritten and now starts much faster.\n" for part in parts)
    text = f"Today we release version 4 of the planner.\n\n{lead_in}\n\n{items}\nIt is free."
    counts = set()
    for words in range(10, 66, 3):
        summary = summarize(text, words=words).text
        counts.add(count := summary.count("rewritten"))
        assert count != 1 and bool(count) == (lead_in in summary)
    assert max(counts) > 1


def test_targets_of_a_worked_example():
    arrays = text_arrays(NLP("Hello all. The gate failed. Rain fell. It was cold."))
    task = {
        "points": [[[[11, 27], [28, 38]]], [[[28, 38]], [[39, 51]]]],
        "junk": [[0, 5]],
        "needs_context": [[39, 51]],
        "stands_alone": [[28, 38]],
    }
    columns = dict(zip(LABELS, np.nan_to_num(label_targets(arrays, task), nan=-1).T.tolist()))
    assert columns["key_point"] == [0, 0.5, 1, 1] and columns["main_point"] == [0, 0.5, 0.5, 0]
    assert columns["junk"] == [1, 0, 0, 0] and columns["needs_context"] == [-1, -1, 0, 1]
    assert columns["decision"] == columns["overlap"] == [-1] * 4


def labelled_tasks(count):
    """Shuffled news, in which the key point is the one sentence that names a refund."""
    rng = random.Random(count)
    pool = [
        s.text for task in SAMPLE for s in text_arrays(NLP(task["documents"][0]["text"])).sentences
    ]
    pool = [sentence for sentence in pool if '"' not in sentence and sentence.endswith(".")]
    for number in range(count):
        point = (
            f"Customers in zone {number} get a refund for {rng.choice(['gas', 'water', 'rent'])}."
        )
        sentences = rng.sample(pool, 10)
        sentences.insert(rng.randrange(3, 10), point)
        text = " ".join(sentences)
        span = [text.index(point), text.index(point) + len(point)]
        task = {"id": f"notice:{number}", "documents": [{"text": text}], "points": [[[span]]]}
        yield {**task, "words": 25, "fold": number % 5}


def test_training_on_points_counts_on_every_route_and_is_stored_with_the_doc(tmp_path):
    srsly.write_jsonl(path := tmp_path / "tasks.jsonl", labelled_tasks(30))
    overrides = {"paths.train": str(path), "paths.dev": str(path), "training.max_steps": 100}
    train(ROOT / "configs/salience.cfg", tmp_path, overrides=overrides)
    nlp = spacy.load(tmp_path / "model-best")
    assert nlp.meta["performance"]["key_points"] > 0.9
    texts = [task["documents"][0]["text"] for task in labelled_tasks(6)]
    assert sum("refund" in summarize(text, words=25).text for text in texts) < 4
    assert all("refund" in doc._.summary for doc in nlp.pipe(texts))
    assert "refund" in nlp(collect(nlp, texts[:2]))._.summary
    stored = Doc(NLP.vocab).from_bytes(nlp(texts[0]).to_bytes())
    assert "refund" in summarize(stored, words=25).text


def test_the_shipped_recipe_learns_in_folds(tmp_path):
    pairs = [(task, collect(NLP, task["documents"])) for task in labelled_tasks(20)]
    network = recipe.trained([each for each in recipe.lessons_of(pairs) if each.fold], epochs=40)
    held_out = [pair for pair in pairs if not pair[0]["fold"]]
    scores = recipe.scores(held_out, recipe.dump_weights(network))
    assert [score["key_points"] for score in scores.values()] == [100] * 4
