"""The method `runner`, and its summaries of sections."""

from itertools import product

import numpy as np
import pytest
import spacy
from commands import TEXTS

from spacy_summ import SummarizerError, summarize
from spacy_summ.analysis.discourse import discourse
from spacy_summ.analysis.topics.assignment import Topics
from spacy_summ.reports.hierarchy import section_summaries
from spacy_summ.reports.nuclei import Nuclei
from spacy_summ.reports.runner import make_runner
from spacy_summ.text.arrays import text_arrays

REPORT = "\n\n".join(f"# Part {i}\n\n{text}" for i, text in enumerate(TEXTS))
OPENING = "The board will pay a final dividend of four pence in July"


@pytest.fixture(scope="module")
def nlp():
    return spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])


@pytest.fixture(scope="module")
def doc(nlp):
    return nlp(REPORT)


@pytest.mark.parametrize("variant", [*product(("dominant", "vector"), ("topics", "importance"))])
def test_the_papers_variants_extract_nuclei(doc, variant):
    summary = summarize(doc, method=make_runner(*variant, units="edus"), words=100)
    found = discourse(doc)
    edus = zip(found.token_start, found.token_end, found.tree.is_nucleus)
    nuclei = {doc[start:end].end_char for start, end, is_nucleus in edus if is_nucleus}
    assert 90 <= len(summary.text.split()) <= 100
    for edu in summary.sentences:
        assert edu.end in nuclei and edu.text == REPORT[edu.start : edu.end]


def test_clauses_read_as_sentences_and_lead_back_to_the_source(doc):
    summary = summarize(doc, method="runner", words=200)
    assert 150 <= len(summary.text.split()) <= 200
    for sentence in summary.sentences:
        assert not sentence.text[0].islower() and sentence.text[-1] in '."”'
        assert sentence.text.rstrip(".") == REPORT[sentence.start : sentence.end].rstrip(".")


@pytest.mark.parametrize(
    ("tail", "is_cut"),
    [
        (", which brings the total for the year to seven pence.", True),
        (", unless the shareholders vote against the proposal.", False),
        (", assuming that the shareholders approve the proposal.", False),
    ],
)
def test_a_trailing_satellite_goes_unless_it_is_a_condition(nlp, tail, is_cut):
    doc = nlp(f"{OPENING}{tail} Thanks to all of you, and good night to everyone!")
    (found,) = summarize(doc, method="runner", sentences=1).sentences
    assert found.text == (f"{OPENING}." if is_cut else OPENING + tail)
    assert found.end == len(OPENING if is_cut else OPENING + tail)


def test_the_two_strategies_on_a_worked_example():
    doc = spacy.blank("en")("One is here. " * 5)
    text, topic = text_arrays(doc), np.array([1, 0, 0, 1, 0])
    topics = Topics([[], []], text.token_start, text.token_end, topic, np.eye(2)[topic])
    nuclei = Nuclei(doc, text, None, topics)
    vars(nuclei)["importance"] = np.array([0.9, 0, 0.5, 0.4, 0.7])  # the topics weigh 0.6 and 0.4
    assert nuclei.ranked(np.arange(5), "topics").tolist() == [2, 0, 4, 3, 1]
    assert nuclei.ranked(np.arange(5), "importance").tolist() == [4, 0, 2, 3, 1]


@pytest.mark.parametrize("units", ["clauses", "edus"])
def test_text_that_fits_comes_back_whole(nlp, units):
    text = f"{OPENING}, which brings the total for the year to seven pence."
    assert summarize(nlp(text), method=make_runner(units=units)).text == text


def test_a_query_steers_the_summary(doc):
    plain = summarize(doc, method="runner", words=40).text
    longer = summarize(doc, method="runner", words=300).text
    word = max((w for w in longer.split() if w.isalpha() and w not in plain), key=len)
    steered = summarize(doc, method="runner", words=40, query=word)
    assert word in steered.text and steered.matched
    assert summarize(doc, method="runner", words=40, query="zebras").matched is False


def test_it_uses_the_topics_of_an_earlier_component(doc):
    one_topic = spacy.blank("en").add_pipe("summ_topics", config={"topics": 1})(doc.copy())
    found = summarize(one_topic, method="runner", words=80).text
    assert found == summarize(doc, method=make_runner(topics=1), words=80).text
    assert found != summarize(doc, method="runner", words=80).text


def test_errors_say_what_to_do():
    with pytest.raises(SummarizerError, match="spacy download en_core_web_sm"):
        summarize(REPORT, method="runner")
    with pytest.raises(SummarizerError, match="topics, importance"):
        make_runner(strategy="best")


@pytest.mark.parametrize("parsed", [True, False])
def test_each_section_and_major_topic_has_a_summary_of_its_own(doc, parsed):
    parts = section_summaries(doc if parsed else spacy.blank("en")(REPORT))
    assert len(parts) == len(TEXTS)
    for part in parts:
        assert part.topics and sum(topic.share for topic in part.topics) <= 1.001
        for passages in (part.passages, *(topic.passages for topic in part.topics)):
            assert 0 < sum(len(passage.text.split()) for passage in passages) <= 100
            assert all(part.section.start <= p.start < p.end <= part.section.end for p in passages)


@pytest.mark.parametrize("text", ["", "# Hi", "# A\n\n# B\n\n1 | 2"])
def test_sections_without_prose_have_empty_summaries(nlp, text):
    assert not any(part.passages or part.topics for part in section_summaries(nlp(text)))
