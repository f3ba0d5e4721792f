import numpy as np
import pytest
import spacy
from commands import TEXTS

from spacy_summ import collect, summarize
from spacy_summ.analysis.concepts import concepts
from spacy_summ.analysis.salience import prediction
from spacy_summ.analysis.salience.weights import shipped_network
from spacy_summ.text.arrays import text_arrays
from spacy_summ.text.stretches import stretches

NLP = spacy.blank("en")


def spelled(text):
    words = text.words
    return [(text.terms[t], text.tokens.form(i)) for t, i in zip(words.term, words.token)]


@pytest.mark.parametrize("most_words", [1, 50, 400, 10_000])
def test_stretches_have_each_sentence_and_word_once(most_words):
    text = text_arrays(collect(NLP, TEXTS))
    parts = [part for part, _ in stretches(text, most_words)]
    assert [s for part in parts for s in part.sentences] == text.sentences
    assert [word for part in parts for word in spelled(part)] == spelled(text)


def test_a_long_text_gets_the_mean_chance_of_its_stretches(monkeypatch):
    doc = collect(NLP, TEXTS)
    text, network = text_arrays(doc), shipped_network()
    parts = [part for part, _ in stretches(text, 300)]
    wanted = dict.fromkeys(concepts(text).names(text.terms), 0.0)
    for part, own in zip(parts, prediction.predict(network, [doc] * len(parts), parts)):
        for name, chance in zip(concepts(part).names(part.terms), own.concepts):
            wanted[name] += chance / len(parts)

    monkeypatch.setattr(prediction, "MOST_WORDS", 300)
    monkeypatch.setattr(prediction, "STRETCH_WORDS", 300)
    (found,) = prediction.predict(network, [doc], [text])
    assert len(parts) > 1
    np.testing.assert_allclose(found.concepts, list(wanted.values()), atol=1e-6)
    assert 40 < len(summarize(doc, words=60).text.split()) <= 60
