"""Noun phrases and keyphrases."""

import json
import random
from itertools import permutations

import numpy as np
import pytest
import spacy
from commands import ROOT
from spacy.tokens import Doc, DocBin

from scripts.train import phrases as training
from spacy_summ import SummarizerError
from spacy_summ.analysis import phrases
from spacy_summ.analysis.keyphrases import keyphrases
from spacy_summ.lang.profile import blank
from spacy_summ.text.arrays import text_arrays

FLOOD = (ROOT / "assets" / "articles" / "flood-1.txt").read_text("utf-8")


def found(text, lang="en", count=10):
    doc = blank(lang)(text)
    return [span.text for span in keyphrases(doc, text_arrays(doc), count)]


def nouns(doc):
    return [doc[a:b].text for a, b, _ in zip(*phrases.noun_phrases(doc, text_arrays(doc)))]


def test_the_component_gives_whole_phrases_best_first_that_survive_saving():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_keyphrases")
    (doc,) = DocBin().from_bytes(DocBin(docs=[nlp(FLOOD)]).to_bytes()).get_docs(nlp.vocab)
    best = [span.text for span in doc.spans["keyphrases"]]
    assert len(best) == 10 and {"flood barrier", "Port Ellery"} <= set(best)
    assert found(FLOOD, count=3) == best[:3]
    assert not any(a.lower() in b.lower() for a, b in permutations(best, 2))


def test_a_recurring_term_and_a_full_name_beat_chance_meetings_of_words():
    text = (
        "(CNN)Warden Ada Quill has counted otter nests on the river. The count is large-scale. "
        "Quill found the otter nests with a large-scale survey. "
        "Wardens guard the otter nests, Quill said. The city pays for the otter nests."
    )
    best = found(text.replace("(CNN)Warden ", ""))
    assert best[0] == "otter nests" and "Ada Quill" in best and "large-scale" not in best
    assert not any(")" in phrase for phrase in found(text))


def test_a_blank_pipeline_leaves_verbs_and_determiners_out():
    doc = blank("en")("The city council approved a long-term housing\nplan for Tarn Bay on Monday.")
    assert nouns(doc) == ["city council", "long-term housing\nplan", "Tarn Bay"]


def test_parts_of_speech_and_names_are_used_where_the_doc_has_them():
    words = ["The", "Bank", "of", "Tarn", "'s", "blicket", "daxes", "red", "wugs", "happy", "."]
    pos = "DET PROPN ADP PROPN PART NOUN VERB ADJ NOUN ADJ PUNCT".split()  # noqa: SIM905
    ents = ["B-ORG", *["I-ORG"] * 4, *["O"] * 6]
    doc = Doc(blank("en").vocab, words=words, pos=pos, ents=ents)
    assert nouns(doc) == ["Bank of Tarn", "blicket", "red wugs"]


def test_another_language_keeps_names_and_recurring_pairs_whole():
    text = (
        "Le conseil municipal a reçu Marie Dupont. Le conseil municipal votera le budget en mars. "
        "Selon Marie Dupont, le budget est trop faible."
    )
    assert set(found(text, "fr", 3)) == {"conseil municipal", "Marie Dupont", "budget"}


@pytest.mark.parametrize("lang", ["en", "de", "xx"])
def test_any_text_gives_phrases_with_words_and_none_inside_another(lang):
    rng = random.Random(0)
    pieces = [*FLOOD.split()[:40], "-", "--", "\n", "\n\n", "😀", "4.5", "#", "|", "e-mail", "."]
    texts = [" ".join(rng.choices(pieces, k=rng.randrange(40))) for _ in range(40)]
    for text in ["", " ", "...", "the", *texts]:
        best = found(text, lang)
        assert all(any(map(str.isalpha, phrase)) and phrase == phrase.strip() for phrase in best)
        assert not any(a.lower() in b.lower() for a, b in permutations(best, 2))


@pytest.mark.parametrize("config", [{"count": 0}, {"spans_key": "sentences"}])
def test_bad_settings_are_refused(config):
    with pytest.raises(SummarizerError, match=next(iter(config))):
        spacy.blank("en").add_pipe("summ_keyphrases", config=config)


def test_training_learns_the_taggers_phrases(tmp_path):
    (tmp_path / "t.jsonl").write_text(json.dumps({"id": 1, "documents": [{"text": FLOOD}]}))
    texts = training.openings(str(tmp_path / "t.jsonl"), 1000)
    keys, tags = training.examples(spacy.load("en_core_web_sm").pipe(texts))
    network = training.train(np.tile(keys, (50, 1)), np.tile(tags, 50))
    guessed = network.predict(phrases.network_input(keys)).argmax(axis=1)
    assert np.mean(guessed == tags) > 0.95 > np.mean(tags == phrases.OUTSIDE) + 0.2
