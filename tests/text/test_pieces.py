"""Long text reaches a parser in pieces, and a long run forgets its words."""

from dataclasses import replace

import pytest
import spacy
from commands import TEXTS
from spacy.language import Language

from spacy_summ.engine.registry import METHODS, find_method
from spacy_summ.runtime import summarizer
from spacy_summ.runtime.setup import PipelineSource, Setup
from spacy_summ.text.pieces import process

pytest.importorskip("en_core_web_sm")

TEXT = "\n\n".join(text.strip() for text in TEXTS)


@Language.component("note_length")
def note_length(doc):
    doc.user_data["length"] = len(doc)
    return doc


def described(tokens):
    return [
        (t.text, t.norm_, t.tag_, t.lemma_, str(t.morph), t.dep_, t.head.i - t.i, t.ent_type_)
        for t in tokens
    ]


def test_pieces_end_at_paragraphs_and_come_back_in_place(monkeypatch):
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("note_length")
    model, pieces = nlp.get_pipe("parser").model, []
    predict = model.predict
    with monkeypatch.context() as patched:
        patched.setattr(
            type(model),
            "predict",
            lambda self, docs: (
                (self is model and pieces.extend(docs)) or predict.__func__(self, docs)
            ),
        )
        doc = process(nlp, nlp.make_doc(TEXT), piece_tokens=300)
    assert len(pieces) > 2 and max(map(len, pieces)) <= 300
    assert all(piece.text.endswith("\n\n") for piece in pieces[:-1])
    assert doc.text == TEXT and doc.user_data["length"] == len(doc)
    apart = [nlp(piece.text) for piece in pieces]
    assert described(doc) == described(token for piece in apart for token in piece)
    assert [s.text for s in doc.sents] == [s.text for piece in apart for s in piece.sents]
    assert [e.text for e in doc.ents] == [e.text for piece in apart for e in piece.ents]


@pytest.mark.parametrize("text, count", [("Go on. " * 100, 100), ("word " * 300, 6)])
def test_text_without_paragraphs_or_stops(text, count):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    assert len(list(process(nlp, nlp.make_doc(text), piece_tokens=50).sents)) == count


def test_new_words_are_forgotten_and_summaries_stay_the_same(monkeypatch):
    worker = summarizer.TaskSummarizer(Setup(PipelineSource("en_core_web_sm")))
    tasks = [{"documents": [text.replace("the ", f"new{n}x ")]} for n, text in enumerate(TEXTS)]
    vocab = worker.annotate({"documents": [""]}).vocab

    monkeypatch.setattr(summarizer, "KEPT_WORDS", 0)
    forgetting = [worker.summarize(task) for task in tasks * 2]
    assert "new0x" not in vocab.strings
    assert not worker.nlp.get_pipe("lemmatizer").cache
    monkeypatch.setattr(summarizer, "KEPT_WORDS", 10**9)
    assert [worker.summarize(task) for task in tasks * 2] == forgetting
    assert "new0x" in vocab.strings


@pytest.fixture(scope="module")
def parsing():
    return summarizer.TaskSummarizer(Setup(PipelineSource("en_core_web_sm"), options={"words": 60}))


@pytest.mark.parametrize("method", METHODS)
def test_every_method_gives_the_same_in_a_memory_zone(monkeypatch, parsing, method):
    settings = replace(parsing.settings_for({}), method=find_method(method))
    word = "Zq" + method.replace("-", "")
    task = {"documents": [TEXTS[0].replace("Ellery", word)]}
    monkeypatch.setattr(summarizer, "KEPT_WORDS", 0)
    first, second = (parsing.summarize(task, settings) for _ in range(2))
    assert word not in parsing.nlp.vocab.strings
    monkeypatch.setattr(summarizer, "KEPT_WORDS", 10**9)
    assert first.text and first == second == parsing.summarize(task, settings)
