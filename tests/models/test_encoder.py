"""The optional encoder. The heavy tests fetch all-MiniLM-L6-v2. All texts are model-written."""

import shutil
import sys

import pytest
import spacy
from commands import TEXTS

from spacy_summ import SummarizerError, compress, summarize
from spacy_summ.analysis.relevance.meaning import MOST
from spacy_summ.models.encoder import Encoder, likeness
from spacy_summ.models.hub import model_file
from spacy_summ.text.arrays import text_arrays

NAME = "Xenova/all-MiniLM-L6-v2"
TEXT = (
    "The council met on Tuesday evening. A new library will open in the spring. "
    "Physicians at the clinic are going on strike. The bakery has won a prize for its bread."
)


@pytest.fixture
def encoded(monkeypatch):
    """The texts that go through the model."""
    seen, original = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda *a: seen.append(a[1]) or original(*a))
    return seen


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(SummarizerError, match=r"\.\[encoder\]"):
        summarize(TEXT, query="library", words=10, encoder="no-extra")


def test_a_folder_without_a_model(tmp_path):
    with pytest.raises(SummarizerError, match="needs the files"):
        summarize(TEXT, query="library", words=10, encoder=str(tmp_path))


@pytest.mark.heavy
def test_it_matches_by_meaning():
    query = "Are doctors stopping work?"
    summary = summarize(TEXT, query=query, sentences=1, encoder=NAME)
    assert summary.matched and summary.text.startswith("Physicians")
    assert compress([TEXT], query, encoder=NAME) == [summary.text]
    assert compress([TEXT], "Which moons orbit Jupiter?", encoder=NAME) == []


@pytest.mark.heavy
def test_a_match_by_meaning_alone_keeps_little():
    kept = " ".join(compress(TEXTS, "Is the railway open?", encoder=NAME))
    assert "Trains" in kept and len(kept) < len(" ".join(TEXTS)) / 4


@pytest.mark.heavy
def test_a_reworded_repeat_is_left_out():
    texts = [
        "Doctors at the city hospital went on strike over pay. The bakery won a prize for bread.",
        "Physicians at the city's hospital are striking over their wages. A library opens in May.",
        "The ferry to the island will stop running for the whole of the coming winter.",
    ]
    options = {"query": "city hospital", "sentences": 2}
    assert summarize(texts, **options).text.count("hospital") == 2
    assert summarize(texts, encoder=NAME, **options).text.count("hospital") == 1


@pytest.mark.heavy
def test_it_encodes_only_what_is_in_doubt_and_only_once(encoded):
    doc = spacy.blank("en")("\n\n".join(TEXTS))
    options = {"method": "evidence", "encoder": NAME, "words": 40}
    first = summarize(doc, query="When was the barrier built?", **options)
    sentences = [text for text in encoded if text.endswith(".") and "barrier" in text]
    assert sentences and len(encoded) < len(text_arrays(doc))
    encoded.clear()
    second = summarize(doc, query="In what year was the barrier built?", **options)
    assert "1974" in first.text and "1974" in second.text
    assert not set(encoded) & set(sentences)


@pytest.mark.heavy
def test_compress_encodes_only_some_sentences_of_its_passages(encoded):
    assert compress(TEXTS, "When was the barrier built?", encoder=NAME)
    assert sum(any(text in source for source in TEXTS) for text in encoded) <= MOST


@pytest.mark.heavy
def test_a_folder_with_the_full_model_agrees_with_the_hub(tmp_path):
    shutil.copy(model_file(NAME, "onnx/model.onnx"), tmp_path / "model.onnx")
    shutil.copy(model_file(NAME, "tokenizer.json"), tmp_path / "tokenizer.json")
    text = text_arrays(spacy.blank("en")(f"{TEXT} Doctors at the surgery will go on strike."))
    quantized, full = (likeness(text, name, range(5)) for name in (NAME, str(tmp_path)))
    assert quantized == pytest.approx(full, abs=0.06)
    assert full[2, 4] > 0.6 > 0.3 > full[2, 3]
    (tmp_path / "onnx").mkdir()
    (tmp_path / "onnx" / "model.onnx").write_text("damaged")
    with pytest.raises(SummarizerError, match="Cannot load"):
        Encoder(str(tmp_path))
