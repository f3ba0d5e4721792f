"""Learned weights, queries and other languages."""

import json
import pickle
import shutil
from importlib.util import find_spec

import numpy as np
import pytest
import spacy
import srsly
from commands import ROOT, TEXTS
from spacy.cli.train import train

from spacy_summ import SummarizerError, summarize
from spacy_summ.analysis.concepts import concepts
from spacy_summ.analysis.salience.weights import load_weights, shipped_weights
from spacy_summ.text.arrays import text_arrays
from spacy_summ.training.targets import salience_targets

NLP = spacy.blank("en")
SAMPLE = [json.loads(line) for line in (ROOT / "assets/sample/train.jsonl").open()]
FOREIGN = {
    "de": "Der Deich brach am 3. März. Viertausend Menschen verließen ihre Häuser. "
    "Die Regierung ordnete eine Untersuchung an. Die Schulen bleiben geschlossen.",
    "ru": "Плотина прорвалась в понедельник. Четыре тысячи человек покинули дома. "
    "Правительство начало расследование. Школы остаются закрытыми.",
    "hi": "सोमवार को बांध टूट गया। चार हज़ार लोगों ने घर छोड़ दिए। सरकार ने जांच का आदेश दिया। स्कूल बंद हैं।",
    "ar": "انهار السد يوم الاثنين. غادر أربعة آلاف شخص منازلهم. "
    "أمرت الحكومة بفتح تحقيق. المدارس مغلقة.",
    "xx": "Bwawa lilivunjika Jumatatu. Watu elfu nne waliondoka nyumbani. "
    "Serikali iliagiza uchunguzi. Shule zimefungwa leo.",
}


def last_sentence(text):
    return text_arrays(NLP(text)).sentences[-1].text


def run_training(config, folder, steps, **overrides):
    """Teach a taste that the shipped weights do not have: the last sentence."""
    tasks = [{**t, "references": [last_sentence(t["documents"][0]["text"])]} for t in SAMPLE]
    srsly.write_jsonl(folder / "tasks.jsonl", tasks)
    settings = {
        "paths.train": str(folder / "tasks.jsonl"),
        "paths.dev": str(folder / "tasks.jsonl"),
        "training.max_steps": steps,
        "training.eval_frequency": steps,
    }
    train(ROOT / "configs" / config, folder, overrides=settings | overrides)
    return folder / "model-last"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return run_training("salience.cfg", tmp_path_factory.mktemp("training"), 150)


def test_targets_are_shares_of_references():
    text = text_arrays(NLP("The gate failed. Rain fell."))
    references = [text_arrays(NLP(summary)) for summary in ("The gates failed.", "A gate fell.")]
    by_concept, by_sentence = salience_targets(text, references)
    shares = dict(zip(concepts(text).names(text.terms), by_concept))
    assert {name: share for name, share in shares.items() if share} == {
        "gate": 1,
        **dict.fromkeys(["the", "fail", "fell", "the gate", "gate fail"], 0.5),
    }
    assert by_sentence.tolist() == [0.5, 0]


def test_the_shipped_weights_are_small_and_prefer_the_news():
    assert len(shipped_weights()) < 1_000_000
    for task in SAMPLE[:2]:
        text = task["documents"][0]["text"]
        assert text.startswith(summarize(text, sentences=1).text)


def test_the_component_alone_changes_nothing():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_salience")
    nlp.add_pipe("summarizer")
    for copy in (nlp, pickle.loads(pickle.dumps(nlp))):
        assert copy(TEXTS[0])._.summary == summarize(TEXTS[0]).text


def test_training_teaches_another_taste(trained):
    nlp = spacy.load(trained, config={"components.summarizer.sentences": 1})
    assert nlp.meta["performance"]["rouge2_r"] > 0.8
    text = SAMPLE[0]["documents"][0]["text"].rsplit(" Its", 1)[0]
    assert nlp(TEXTS[0])._.summary == last_sentence(TEXTS[0])
    assert summarize(text, sentences=1).text != nlp(text)._.summary


def test_a_config_can_name_trained_weights_and_a_saved_pipeline_keeps_them(trained, tmp_path):
    shutil.copytree(trained, tmp_path / "weights")
    nlp = spacy.blank("en")
    method = {"@misc": "spacy_summ.Coverage.v1", "path": str(tmp_path / "weights")}
    nlp.add_pipe("summarizer", config={"method": method, "sentences": 1})
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "weights")
    assert spacy.load(tmp_path / "saved")(TEXTS[0])._.summary == last_sentence(TEXTS[0])


def test_damaged_and_newer_weights_are_named():
    with pytest.raises(SummarizerError, match="damaged"):
        load_weights(shipped_weights()[:500])
    with pytest.raises(SummarizerError, match="newer"):
        load_weights(srsly.msgpack_dumps({"version": 99, "vectors": []}))


@pytest.mark.parametrize("query", ["helicopters", "trains cancelled", "What about the substation?"])
def test_a_query_steers(query):
    word = query.split()[-1].strip("?")
    assert word not in summarize(TEXTS, words=60).text
    assert word in summarize(TEXTS, words=60, query=query).text


@pytest.mark.parametrize("query", ["zeppelins", "", "what is the", "$5 ${x} %"])
def test_a_query_that_matches_nothing_gives_the_generic_summary(query):
    assert summarize(TEXTS[0], words=50, query=query).text == summarize(TEXTS[0], words=50).text


def test_each_doc_can_have_its_own_query():
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"words": 40, "query": "trains"})
    docs = [nlp.make_doc(TEXTS[0]) for _ in range(2)]
    docs[0]._.summ_query = "shelters"
    own, default = (doc._.summary for doc in nlp.pipe(docs))
    assert "shelters" in own and "shelters" not in default
    assert "Trains" in default


@pytest.mark.parametrize("lang", FOREIGN)
def test_other_languages(lang):
    summary = summarize(FOREIGN[lang], lang=lang, sentences=2)
    assert len(summary.sentences) == 2 and len(summary.text) < 0.75 * len(FOREIGN[lang])
    assert all(sentence.text[-1] in ".।" for sentence in summary.sentences)


def test_a_language_has_its_own_stems_and_stop_words():
    text = text_arrays(spacy.blank("de")("Die Häuser und das Haus"))
    assert text.words.term[1] == text.words.term[4]
    assert text.words.is_stop.tolist() == [True, False, True, True, False]
    assert "Schulen" in summarize(FOREIGN["de"], lang="de", sentences=1, query="Schule").text


@pytest.mark.parametrize(("written", "query"), [("Zürich", "zurich"), ("Zurich", "Zürich")])
def test_a_query_need_not_match_accents(written, query):
    text = f"{TEXTS[0]}\nA bank in {written} sent blankets."
    assert written not in summarize(text, sentences=1).text
    assert written in summarize(text, sentences=1, query=query).text


def test_a_query_prefers_its_own_accents():
    text = "La peña cerró el lunes. La pena fue muy dura. El tren llegó tarde."
    for word in ("peña", "pena"):
        assert word in summarize(text, lang="es", sentences=1, query=word).text


@pytest.mark.filterwarnings("error::UserWarning")
def test_text_without_spaces_needs_its_language():
    text = "市政府周一宣布修建新的防洪堤。去年的洪水导致四千人撤离家园。"
    with pytest.warns(UserWarning, match="'zh'"):
        summarize(text, words=20, lang="en")
    assert summarize(text, words=20, lang="zh").text.count("。") == 1
    assert summarize(f"{TEXTS[0]} A sign read 去年的洪水导致四千人撤离家园.").text


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setattr("spacy_summ.training.transformers.find_spec", lambda name: None)
    with pytest.raises(SummarizerError, match=r"\.\[transformers\]"):
        spacy.util.load_model_from_config(
            spacy.util.load_config(ROOT / "configs/transformer.cfg"), auto_fill=True
        )


@pytest.mark.heavy
@pytest.mark.skipif(not find_spec("spacy_transformers"), reason="needs the transformers extra")
def test_gradients_reach_the_transformer(tmp_path):
    nlp = spacy.load(run_training("transformer.cfg", tmp_path, 6))
    assert nlp.meta["performance"]["transformer_loss"] > 0
    assert np.abs(nlp.get_pipe("summ_salience").model.layers[-1].get_param("W")).max() > 0
    assert 0 < len(nlp(TEXTS[0])._.summary.split()) <= 100
    for text in ("", " \n", "...", "\u200b"):
        assert nlp(text)._.summary == summarize(text).text


def test_a_query_may_be_an_acronym_that_spells_a_stop_word():
    doc = NLP(f"{TEXTS[0]}\nThe WHO warned of dirty water.")
    doc._.summ_query = "trains"
    assert summarize(doc, sentences=1, query="WHO").text.startswith("The WHO")
