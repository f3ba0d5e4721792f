"""The default's routes, and the options that every entry point shares."""

import inspect

import pytest
import spacy
from commands import ROOT, TEXTS
from spacy.pipeline import Pipe

import spacy_summ
from spacy_summ import SummarizerError, summarize
from spacy_summ.engine.settings import OPTIONS

REVIEWS = ["I love this kettle.", "The lid broke after a week.", "The lid broke in days."] * 5
FILING = f"""Item 1. Business

{TEXTS[0]}

Item 7. Management's Discussion and Analysis

Net sales increased 12% to $84 million in 2024. Net income decreased 3% to $6 million.

{TEXTS[1]}"""


@pytest.mark.parametrize(
    ("documents", "options", "route"),
    [
        (TEXTS[0], {}, "document"),
        (TEXTS, {}, "cluster"),
        (TEXTS, {"query": "Who resigned?"}, "question"),
        (REVIEWS, {}, "opinions"),
        (FILING, {}, "filing"),
        (TEXTS[0], {"method": "lead"}, None),
    ],
)
def test_the_summary_names_its_route(documents, options, route):
    summary = summarize(documents, words=20, **options)
    assert summary.route == summary.to_dict()["route"] == route


@pytest.mark.parametrize(
    "documents", [FILING, REVIEWS, TEXTS[0]], ids=["filing", "reviews", "news"]
)
def test_the_shipped_file_by_its_path_is_the_default(documents):
    path = ROOT / "spacy_summ" / "models" / "shipped" / "salience.bin"
    method = spacy.registry.get("misc", "spacy_summ.Coverage.v1")(path=str(path))
    assert summarize(documents, method=method, words=40) == summarize(documents, words=40)


def test_weights_that_a_user_trained_count_in_a_filing():
    path = ROOT / "tests" / "fixtures" / "salience-0.1.0" / "salience.bin"
    method = spacy.registry.get("misc", "spacy_summ.Coverage.v1")(path=str(path))
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_salience").from_bytes(path.read_bytes())
    by_path, by_doc = summarize(FILING, method=method), summarize(nlp(FILING))
    assert by_path.route == by_doc.route == "document"
    assert by_path.text == by_doc.text != summarize(FILING).text


def test_every_option_is_a_keyword_of_summarize():
    assert set(OPTIONS) < set(inspect.signature(spacy_summ.summarize).parameters)


def test_a_call_may_have_settings_of_its_own():
    nlp = spacy.blank("en")
    assert isinstance(nlp.add_pipe("summarizer", config={"sentences": 4}), Pipe)
    short = {"summarizer": {"words": 30}}
    wanted = summarize(TEXTS[0], words=30).text
    assert nlp(TEXTS[0], component_cfg=short)._.summary == wanted
    assert next(nlp.pipe(TEXTS, component_cfg=short))._.summary == wanted
    assert len(nlp(TEXTS[0]).spans["summary"]) == 4
    with pytest.raises(SummarizerError, match="Unknown option 'word'"):
        next(nlp.pipe(TEXTS, component_cfg={"summarizer": {"word": 30}}))


def test_a_summarys_spans_have_their_scores():
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer")
    doc = nlp.make_doc(TEXTS[0])
    for options in ({}, {"method": "lead"}):
        group = nlp(doc, component_cfg={"summarizer": options}).spans["summary"]
        scores = [sentence["score"] for sentence in group.attrs["sentences"]]
        assert scores and [span._.summ_score for span in group] == scores
