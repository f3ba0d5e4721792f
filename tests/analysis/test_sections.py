import pickle

import pytest
import spacy
from spacy.tokens import DocBin
from typeset import REPORT

from spacy_summ.analysis.sections import sections
from spacy_summ.errors import SummarizerError
from spacy_summ.lang.en.report_titles import PAPER_TITLES

PROSE = "The company sold more pumps in every region than it had sold in the year before. " * 2
LABELS = [
    "front matter",
    "highlights",
    "chairman statement",
    "chief executive officer CEO review",
    "financial review",
    "risk management",
    "governance statement",
    "remuneration report",
    "auditors report",
    "financial statements",
    "notice of annual general meeting",
]


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_sections", config=config)
    return nlp


def labels(text, **config):
    doc = pipeline(**config)(text)
    return [span.label_ for span in doc.spans["sections"]]


def test_sections_start_at_their_headings_and_not_in_the_contents():
    doc = pipeline()(REPORT.read_text("utf-8"))
    spans = doc.spans["sections"]
    assert [span.label_ for span in spans] == LABELS
    assert [doc.text.count("\f", 0, span.start_char) + 1 for span in spans][:5] == [1, 2, 3, 4, 6]
    assert [span.start for span in spans] + [len(doc)] == [0] + [span.end for span in spans]


def test_each_of_the_papers_titles_is_found():
    titles = [title.split("|")[0] for title in PAPER_TITLES]
    assert len(titles) == 13
    assert labels("".join(f"{title.title()}\n\n{PROSE}\n\n" for title in titles)) == titles


def test_a_heading_may_start_in_the_middle_of_a_line():
    text = f"{PROSE}Chairman’ s Statement\n{PROSE}12 Financial Review\n{PROSE}"
    doc = pipeline()(text)
    assert [span.text.split("\n")[0] for span in doc.spans["sections"]][1:] == [
        "Chairman’ s Statement",
        "Financial Review",
    ]


def test_a_mention_in_a_sentence_is_no_heading():
    assert labels(f"{PROSE}There is more in the Financial Review\non page 12. {PROSE}") == [
        "document"
    ]


@pytest.mark.parametrize(
    ("form", "headings"),
    [
        ("## {}", ["Installing", "Running it", "Limits"]),
        ("{}", ["1 Introduction", "2 Method", "2.1 Data", "3 Results"]),
        (
            "{}",
            ["Item 1. Business", "Item 1A. Risk Factors", "Item 2. Properties", "Item 3. Suits"],
        ),
    ],
)
def test_other_documents_get_their_own_headings(form, headings):
    assert labels("".join(f"{form.format(h)}\n\n{PROSE}\n\n" for h in headings)) == headings


def test_the_items_of_a_10k_are_not_taken_from_its_contents():
    items = ["Item 1. Business", "Item 1A. Risk Factors", "Item 2. Properties", "Item 3. Suits"]
    contents = "".join(f"{item} {3 * n + 2}\n" for n, item in enumerate(items))
    text = contents + "".join(f"\n{item}\n\n{PROSE}\n" for item in items)
    assert labels(text) == ["front matter", *items]


def test_titles_can_be_replaced():
    text = f"{PROSE}\nSafety Record\n{PROSE}\nFinancial Review\n{PROSE}"
    assert labels(text, titles=["safety|safety record"]) == ["front matter", "safety"]
    with pytest.raises(SummarizerError, match="has no words"):
        pipeline(titles=["12"])


def test_text_without_headings_is_one_section_and_blank_text_none():
    assert labels(PROSE * 5) == ["document"]
    assert labels("") == labels(" \n") == []


def test_sections_survive_pickling_and_docbin():
    nlp = pickle.loads(pickle.dumps(pipeline()))
    doc = nlp(REPORT.read_text("utf-8"))
    (loaded,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    assert sections(loaded) == sections(doc) and len(sections(doc)) == len(LABELS)
