"""The salience model: its features, its layers, batches, and the weights of 0.1."""

import json
from pathlib import Path

import numpy as np
import pytest
import spacy
from commands import TEXTS
from spacy.training import Example
from thinc.api import set_dropout_rate

from spacy_summ import collect
from spacy_summ.analysis.concepts import concepts
from spacy_summ.analysis.salience import network, salience
from spacy_summ.analysis.salience.batch import Batch
from spacy_summ.analysis.salience.features import features
from spacy_summ.analysis.salience.prediction import predict, store
from spacy_summ.analysis.salience.sentence_features import sentence_features
from spacy_summ.analysis.salience.weights import dump_weights, load_weights, shipped_network
from spacy_summ.text.arrays import text_arrays
from spacy_summ.training.corpus import reference_doc

NLP = spacy.blank("en")
RELEASED = Path(__file__).parents[1] / "fixtures" / "salience-0.1.0"
MEETING = "Ann: Shall we start?\nBob: Yes.\nAnn: We agreed to ship in May.\nBob: I will tell Eve."
ODD = ["", "...", "One", "# Only a heading", "Um um um", "| a | b |\n|---|---|\n| 1 | 2 |"]


def predicted(docs, weights=None):
    return predict(weights or shipped_network(), docs, list(map(text_arrays, docs)))


def test_concepts_are_those_of_a_plain_count():
    text = text_arrays(collect(NLP, TEXTS))
    expected = {}
    terms = [text.terms[term] for term in text.words.term]
    for word, sentence in enumerate(text.words.sentence.tolist()):
        expected.setdefault((terms[word], sentence), word)
        if text.words.sentence[word + 1 : word + 2].tolist() == [sentence]:
            expected.setdefault((f"{terms[word]} {terms[word + 1]}", sentence), word)
    found = concepts(text)
    names = found.names(text.terms)
    entries = list(zip(found.entry_concept.tolist(), found.entry_sentence.tolist()))
    assert entries == sorted(set(entries))
    assert {(names[c], s): w for (c, s), w in zip(entries, found.entry_word)} == expected


def test_features_do_not_name_topics():
    def tables(subject):
        text = text_arrays(NLP(f"The {subject} broke today. Workers mended the {subject} again."))
        found = features(Batch([text]))
        return [table.tolist() for table in found if table is not None]

    assert tables("qzump") == tables("qzoad")  # equally rare, and in one place of the alphabet


def test_a_text_scores_the_same_in_any_batch(monkeypatch):
    docs = [*map(NLP, [TEXTS[0], *ODD, MEETING, TEXTS[1]]), collect(NLP, TEXTS)]
    docs.append(spacy.blank("de")("Der Deich brach. Viele Menschen flohen."))
    alone = [predicted([doc])[0] for doc in docs]
    monkeypatch.setattr(network, "BLOCK", 100)
    for own, together in zip(alone, predicted(docs[::-1])[::-1], strict=True):
        assert np.isfinite(own.concepts).all()
        assert own.concepts == pytest.approx(together.concepts, abs=1e-6)
        assert own.sentences == pytest.approx(together.sentences, abs=1e-6)


def test_a_hard_wrap_changes_no_score():
    wrapped = TEXTS[0].replace(" the ", " the\n")
    plain, broken = predicted([NLP(TEXTS[0]), NLP(wrapped)])
    assert plain.concepts == pytest.approx(broken.concepts, abs=1e-6)


def test_gradients_are_the_slopes_of_the_output():
    model = load_weights(dump_weights(shipped_network()))
    set_dropout_rate(model, 0)
    doc = NLP(TEXTS[0])
    given = network.read_concepts(model, [doc], [text_arrays(doc)])
    given = given._replace(sentence_features=sentence_features(Batch(given.texts)))
    logits, backprop = model.begin_update(given)
    for trained, plain in zip(logits, model.predict(given)):
        assert trained == pytest.approx(plain, abs=1e-4)
    backprop(network.Logits(*map(np.ones_like, logits)))
    learned = [(n, p) for n in model.walk() for p in n.param_names if p not in ("mean", "scale")]
    for node, name in learned:
        gradient, values = node.get_grad(name), node.get_param(name).copy()
        size, sums = np.linalg.norm(gradient), []
        for step in (1e-3, -1e-3):
            node.set_param(name, values + np.float32(step / size) * gradient)
            sums.append(sum(part.sum(dtype=float) for part in model.predict(given)))
        node.set_param(name, values)
        assert (sums[0] - sums[1]) / 2e-3 == pytest.approx(size, rel=0.05)


def test_stored_salience_counts_only_while_it_fits():
    doc = NLP("Rain fell. Gates shut. Boats left.")
    (found,) = predicted([doc])
    store(doc, text_arrays(doc), found._replace(sentences=np.array([0, 0.5, 0])))
    assert salience(doc, text_arrays(doc)).sentences.tolist() == [0, 0.5, 0]
    other = NLP("Rain fell. Boats left. Gates shut.")
    other.user_data.update(doc.user_data)
    assert salience(other, text_arrays(other)).sentences == pytest.approx(
        predicted([other])[0].sentences
    )


def test_weights_trained_with_the_release_score_the_same():
    expected = json.loads((RELEASED / "scores.json").read_text())
    migrated = load_weights((RELEASED / "salience.bin").read_bytes())
    for weights in (migrated, load_weights(dump_weights(migrated))):
        found = predicted([NLP(MEETING), NLP(TEXTS[0])], weights)[1]
        assert found.sentences == pytest.approx(expected["sentences"], abs=2e-5)
        assert found.concepts[::10] == pytest.approx(expected["concepts"], abs=2e-5)


def test_weights_trained_with_the_release_train_on():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_salience").from_disk(RELEASED)
    task = {"id": "t", "documents": [TEXTS[0]], "references": [TEXTS[0][-120:]]}
    example = Example(nlp.make_doc(TEXTS[0]), reference_doc(nlp, task))
    optimizer = nlp.resume_training()
    losses = [nlp.update([example], sgd=optimizer)["summ_salience"] for _ in range(20)]
    assert losses[-1] < 0.95 * losses[0]


def test_a_saved_default_keeps_its_weights_and_a_component_before_it_still_counts(monkeypatch):
    def pipeline(*names):
        nlp = spacy.blank("en")
        for name in names:
            nlp.add_pipe(name)
        return nlp

    def scores(nlp):
        return [s["score"] for s in nlp(TEXTS[0]).spans["summary"].attrs["sentences"]]

    saved, before = pipeline("summarizer").to_bytes(), scores(pipeline("summarizer"))
    other = load_weights((RELEASED / "salience.bin").read_bytes())
    for module in ("prediction", "labels"):
        monkeypatch.setattr(f"spacy_summ.analysis.salience.{module}.shipped_network", lambda: other)
    upgraded = scores(pipeline("summarizer"))
    loaded = pipeline("summarizer").from_bytes(saved)
    assert scores(loaded) == before != upgraded
    loaded.add_pipe("summ_salience", first=True).from_disk(RELEASED)
    assert scores(loaded) == upgraded
