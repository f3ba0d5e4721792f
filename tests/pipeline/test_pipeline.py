"""The components as spaCy's users handle them."""

import gc
import os
import pickle
import subprocess
import sys
import weakref

import pytest
import spacy
from commands import TEXTS
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_summ import SummarizerError, collect, summarize
from spacy_summ.text.arrays import text_arrays

WANTED = [summarize(text, words=40).text for text in TEXTS]

IN_WORKERS = """
import multiprocessing, sys, spacy
if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_salience")
    nlp.add_pipe("summarizer", config={"words": 40, "attr": "short"})
    for doc in nlp.pipe(sys.argv[2:], n_process=2, batch_size=1):
        assert doc.spans["summary"]
        print(doc._.short)
"""


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"words": 40, **config})
    return nlp


def python(*arguments, **environment):
    options = {"capture_output": True, "text": True, "env": {**os.environ, **environment}}
    done = subprocess.run([sys.executable, *arguments], **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_spans_are_the_summary():
    doc = pipeline()(TEXTS[0])
    assert doc._.summary == WANTED[0] == " ".join(span.text for span in doc.spans["summary"])


@pytest.mark.parametrize("start_method", ["fork", "spawn"])
def test_worker_processes(start_method, tmp_path):
    (tmp_path / "run.py").write_text(IN_WORKERS)
    printed = python(tmp_path / "run.py", start_method, *TEXTS, PYTHONHASHSEED="random")
    assert printed.splitlines() == WANTED


def test_making_a_pipeline_loads_nothing_heavy():
    code = "import spacy; from sys import modules as m; a = {*m}; spacy.blank('en'); print(*{*m}-a)"
    loaded = python("-c", code).split()
    assert "spacy_summ.pipeline.summarizer" in loaded
    heavy = ("ortools", "sklearn", "wordfreq", "spacy_summ.analysis", "spacy_summ.methods")
    assert not [name for name in loaded if name.startswith(heavy)]


def test_pickling_and_saving(tmp_path):
    nlp = pipeline()
    nlp.to_disk(tmp_path)
    restored = pipeline().from_bytes(nlp.to_bytes())
    for copy in (pickle.loads(pickle.dumps(nlp)), spacy.load(tmp_path), restored):
        assert [doc._.summary for doc in copy.pipe(TEXTS)] == WANTED


def test_docs_keep_their_summary():
    nlp = pipeline()
    doc = nlp(collect(nlp, [{"id": f"d{i}", "text": text} for i, text in enumerate(TEXTS)]))
    data = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    vocab = spacy.blank("en").vocab
    copies = [
        *DocBin().from_bytes(data).get_docs(vocab),
        pickle.loads(pickle.dumps(doc)),
        Doc(vocab).from_bytes(doc.to_bytes()),
    ]
    for copy in copies:
        assert copy._.summary == doc._.summary
        assert [s.text for s in copy.spans["summary"]] == [s.text for s in doc.spans["summary"]]
        assert summarize(copy, words=70) == summarize(doc, words=70)


def test_memory_zones():
    nlp = pipeline()
    for text, wanted in [*zip(TEXTS, WANTED)] * 2:
        with nlp.memory_zone():
            assert nlp(text)._.summary == wanted


def test_two_pipelines_and_two_summarizers_do_not_mix():
    short, both = pipeline(), pipeline()
    config = {"words": 90, "attr": "long", "spans_key": "long"}
    both.add_pipe("summarizer", name="long", config=config)
    doc = both(TEXTS[0])
    assert doc._.summary == short(TEXTS[0])._.summary == WANTED[0]
    assert doc._.long == summarize(TEXTS[0], words=90).text
    assert len(doc.spans["long"]) > len(doc.spans["summary"])


def test_the_host_pipelines_annotations_are_unchanged(parser):
    columns = ["ORTH", "SPACY", "SENT_START", "HEAD", "DEP", "TAG", "ENT_IOB", "ENT_TYPE"]
    for doc in (parser(TEXTS[0]), spacy.blank("en")(TEXTS[0])):
        before = doc.to_array(columns).tolist()
        assert pipeline()(doc)._.summary
        assert doc.to_array(columns).tolist() == before


def test_summarize_leaves_a_doc_alone():
    doc = spacy.blank("en")(TEXTS[0])
    summarize(doc)
    assert not doc.spans and not doc.user_data


def test_strings_docs_and_dicts_agree():
    nlp = spacy.blank("en")
    forms = [map(nlp, TEXTS), [{"text": text} for text in TEXTS], collect(nlp, TEXTS)]
    for documents in forms:
        assert summarize(documents).sentences == summarize(TEXTS).sentences


def test_excluded_sentences_are_never_chosen():
    nlp = pipeline(exclude="private", words=500)
    doc = nlp.make_doc(TEXTS[0])
    doc.spans["private"] = [doc[t.i : t.i + 1] for t in doc if t.text == "barrier"]
    assert "helicopters" in nlp(doc)._.summary and "barrier" not in doc._.summary


@Language.component("score_helicopters")
def score_helicopters(doc):
    for sentence in doc.spans["sentences"]:
        sentence._.summ_score = float("helicopters" in sentence.text)
    return doc


def test_the_selector_takes_a_users_scores_and_keeps_a_pronouns_referent():
    nlp = spacy.blank("en")
    for name in ("summ_sentences", "score_helicopters"):
        nlp.add_pipe(name)
    nlp.add_pipe("summ_selector", config={"sentences": 2})
    doc = nlp(TEXTS[0])
    first, second = doc.spans["summary"]
    assert first.text.startswith("Firefighters") and second.text.startswith("They were joined")


def test_the_selector_without_scores_says_what_to_add():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_selector")
    with pytest.raises(SummarizerError, match="summ_score"):
        nlp(TEXTS[0])


@pytest.mark.parametrize("config", [{"method": "best"}, {"solver": "best"}])
def test_unknown_names(config):
    with pytest.raises(SummarizerError, match="'best'. Choose from"):
        pipeline(**config)


def test_the_notebook_view_highlights_and_escapes():
    html = summarize("The <b>gate</b> & the wall failed today. Rain fell.", words=7)._repr_html_()
    assert "<b>" not in html
    assert "The &lt;b&gt;gate&lt;/b&gt; &amp; the wall failed today.</mark>" in html


def test_cached_arrays_die_with_their_doc():
    doc = pipeline()(TEXTS[0])
    arrays = weakref.ref(text_arrays(doc))
    del doc
    gc.collect()
    assert arrays() is None


def test_merging_tokens_between_components():
    nlp = spacy.load("en_core_web_sm")
    for name in ("summ_sentences", "merge_entities", "summ_salience", "summarizer"):
        nlp.add_pipe(name)
    doc = nlp(TEXTS[0])
    assert doc._.summary == " ".join(span.text for span in doc.spans["summary"])
    assert all(sentence._.summ_score is not None for sentence in doc.sents)


def test_a_span_is_summarized_as_its_text():
    span = spacy.blank("en")(TEXTS[0])[:120]
    assert summarize(span, words=40) == summarize(span.text_with_ws, words=40)
