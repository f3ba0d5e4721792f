"""A model-written filing with segments: whose each figure is, and what its sections say."""

import pytest
import spacy
from pages import flowed

import spacy_summ
from spacy_summ.readers.pdf import read_pdf
from spacy_summ.render.report_page import report_page
from spacy_summ.reports.hierarchy import report_topics, section_summaries

SEGMENTS = {"Kettles": 11, "Toasters": 23, "Irons": 37, "Fans": 41, "Lamps": 53, "Clocks": 67}
CAPEX = "We expect capital expenditures of about $85 million in 2025."


def filing(segment="###", part="####", table=True):
    """`segment` and `part` mark the headings of the segments, and those under each."""
    rows = "\n".join(f"{name} | {size}0 | {size}" for name, size in SEGMENTS.items())
    segments = "".join(
        f"{segment} {name}\n\nThis business is run from its own works.\n\n"
        f"{part} Revenues\n\nTotal revenues increased ${size} million, due to a new range.\n\n"
        for name, size in SEGMENTS.items()
    )
    plan = "The trustee shall credit the participant with each deferral under the annuity plan."
    source = f"""### Item 1. Business

Orlin is a maker of small machines for homes and hotels.

### Item 7. Management’s Discussion and Analysis

### Consolidated Results

Total revenues increased $232 million, or 9%, due to higher prices.

{f"(in millions) | 2024 | 2023{chr(10)}{rows}" * table or "Prices rose in every market."}

{segments}### Liquidity

Interest expense decreased $4 million, due to lower debt.

### Capital Expenditures

Capital expenditures were as follows:

(in millions) | 2024 | 2023
Works | $ 60 | $ 50
Stores | 12 | 9
Total capital expenditures | 72 | 59

{CAPEX}

### Outlook

For 2025 we expect the following:

• sales of between $2.9 billion and $3.0 billion; and

• further growth in the number of hotels that we serve, and

### Signatures

The registrant has caused this report to be signed.

### Exhibit 10.1

{f"{plan}{chr(10) * 2}" * 30}"""
    document = read_pdf(flowed(source), "a.pdf").to_dict()
    return spacy_summ.collect(spacy.blank("en"), [document])


@pytest.fixture(scope="module")
def doc():
    return filing()


@pytest.mark.parametrize(
    "layout", [{}, {"part": "###"}, {"table": False}, {"part": "###", "table": False}]
)
def test_a_segments_change_is_named_or_left_out_and_follows_the_companys(layout):
    summary = spacy_summ.summarize(filing(**layout), method="report")
    first, *others = [s.text for s in summary.sentences if "revenues increased" in s.text]
    named = [f"{name}: Total revenues increased ${size} " for name, size in SEGMENTS.items()]
    assert first.startswith("Total revenues increased $232")
    assert len(others) == (0 if len(layout) == 2 else 4)
    assert all(text.startswith(tuple(named)) for text in others)
    assert "Clocks: Interest" not in summary.text and "Interest expense" in summary.text


def test_sections_give_their_amounts_and_end_whole(doc):
    summaries = {s.section.heading: [p.text for p in s.passages] for s in section_summaries(doc)}
    assert summaries["Capital Expenditures"][-2:] == [
        "Total capital expenditures ($ in millions), 2024: 72; 2023: 59.",
        CAPEX,
    ]
    assert summaries["Outlook"][1] == "sales of between $2.9 billion and $3.0 billion."
    for words in (6, 12, 30, 100):
        ends = [s.passages[-1].text for s in section_summaries(doc, words) if s.passages]
        assert all(end.endswith((".", "…")) and " and" not in end[-6:] for end in ends)


def test_the_page_heads_a_paragraph_with_its_theme(doc):
    page = report_page(doc, spacy_summ.summarize(doc, method="report"))
    assert "<h3>Revenue <span>" in page and "<h3>Outlook <span>" in page


def test_exhibits_do_not_make_the_topics(doc):
    words = {word for topic in report_topics(doc).words for word in topic}
    assert "revenues" in words and not {"trustee", "participant", "annuity"} & words
