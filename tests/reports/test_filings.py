"""A model-written 10-K: its outline, its tables, how its year went, and questions on it."""

import pytest
import spacy
from pages import flowed

import spacy_summ
from spacy_summ.analysis.sections import sections
from spacy_summ.analysis.tables import row_statements, tables
from spacy_summ.readers.pdf import read_pdf
from spacy_summ.reports.hierarchy import section_summaries
from spacy_summ.text.arrays import text_arrays

DISCUSSION = (
    "Item 7. Management’s Discussion and Analysis of Financial Condition and Results of "
    "Operations for the Year"
)
FORM = f"""
# Orlin Kettles, Inc.

(Exact name of registrant as specified in its charter)

Item 1. Business | 2
Item 1A. Risk Factors | 2
Item 3. Legal Proceedings | 2
Item 7. Management’s Discussion | 3

---

### Item 1. Business

Orlin Kettles is a maker of electric kettles for homes and hotels. We employed 4,100 people in
Ohio and Poland at the end of the year.

#### Executive Officers

Ann Vale, age 54, has served as our chief executive since 2019, when revenue increased 40%.

### Item 1A. Risk Factors

Higher steel prices could reduce our margins. Steel is a third of what a kettle costs to make.

We depend on two retailers for half of our sales. Either of them may end its contract in a month.

### Item 3. Legal Proceedings

In May a rival filed a claim that our lids infringe its patent.

---

### {DISCUSSION}

The following discussion should be read in conjunction with Note 2, where revenue increased 9%.
This report contains forward-looking statements about how revenue increased by 5%.

### Results of Operations

Net sales increased 12% in 2024, driven by new hotel contracts. Gross margin increased to 41% in
2024. The increase was due to lower freight rates.

Net sales increased 3% in 2023 compared with 2022, due to higher prices. Gross margin decreased
to 37% because of a strike.

#### Europe

Net sales decreased 4% due to a weaker euro.

(in millions) | 2024 | 2023
Net sales | $ 310 | $ 323
Operating income | 22 | 31

^ (1) Net sales increased 77% in Malta due to a single order.

### Highlights

The year brought the following:

• Operating income rose 30%, driven by a leaner plant.

### Cash Flows

Cash provided by operating activities increased $20 million in 2024, due to:

• faster payment by hotels; and

• lower stocks of steel.

### Segments

(in millions) | 2024 | 2023
Operating income: | |
Homes | $ 120 | $ 101
Hotels | 75 | 40

### Outlook

We expect to open a second plant in Poland in 2025.

---

### Item 8. Financial Statements

### Consolidated Statements of Income

(In millions, except per share amounts) | 2024 | 2023 | 2022
Net sales: | | |
Products | $ 1,104 | $ 990 | $ 960
Services | 180 | 156 | 150
Total net sales | 1,284 | 1,146 | 1,110
Cost of sales | 758 | 722 | 680
Net income | $ 143 | $ 98 | $ (12)
Earnings per share: | | |
Diluted | $ 2.86 | $ 1.96 | $ (0.24)

---

### Consolidated Balance Sheets

(In millions) | 2024 | 2023
Cash and cash equivalents | $ 88 | $ 61
Inventories | 140 | 151
Total current assets | 402 | 377
Total current liabilities | 211 | 230
Long-term debt, less the part that falls due within one year | 300 | 350
"""


def filing(source, header=None):
    document = read_pdf(flowed(source, header), "a.pdf").to_dict()
    return spacy_summ.collect(spacy.blank("en"), [document])


@pytest.fixture(scope="module")
def doc():
    return filing(FORM, lambda page: f"Item {[0, 0, 1, 7, 8, 8][page]}")


def test_items_are_named_whole_and_not_after_the_contents_or_the_header(doc):
    found = [(section.heading, section.level) for section in sections(doc)]
    items = [heading for heading, level in found if heading.startswith("Item")]
    assert items == [
        "Item 1. Business",
        "Item 1A. Risk Factors",
        "Item 3. Legal Proceedings",
        DISCUSSION,
        "Item 8. Financial Statements",
    ]
    assert {("Results of Operations", 2), ("Europe", 3), ("Outlook", 2)} <= set(found)


def test_a_row_is_stated_with_its_heads_and_its_unit(doc):
    text = text_arrays(doc)
    rows = [row.sentence for row in tables(text)[-2].rows]
    assert list(row_statements(text, rows).values())[2:] == [
        "Total net sales ($ in millions), 2024: 1,284; 2023: 1,146; 2022: 1,110.",
        "Cost of sales ($ in millions), 2024: 758; 2023: 722; 2022: 680.",
        "Net income ($ in millions), 2024: $143; 2023: $98; 2022: $(12).",
        "Earnings per share, Diluted, 2024: $2.86; 2023: $1.96; 2022: $(0.24).",
    ]


@pytest.mark.parametrize("method", ["report", "coverage"])
def test_the_summary_says_how_the_year_went(doc, method):
    summary = spacy_summ.summarize(doc, method=method, words=170).text
    for said in (
        "Total net sales ($ in millions), 2024: 1,284; 2023: 1,146.",
        "Net income ($ in millions), 2024: $143; 2023: $98.",
        "driven by new hotel contracts",
        "increased to 41% in 2024. The increase was due to",
        "Europe: Net sales decreased 4%",
        "due to:\nfaster payment by hotels; and\nlower stocks of steel.",
        "Operating income rose 30%",
        "second plant",
        "steel prices",
    ):
        assert said in summary
    for unsaid in (
        "Ann Vale",
        "Note 2",
        "forward-looking",
        "Malta",
        "following",
        "2022",
        "strike",
        "310",
    ):
        assert unsaid not in summary


@pytest.mark.parametrize("budget", [{"words": 4}, {"words": 25}, {"sentences": 3}, {"chars": 200}])
def test_the_budget_holds_with_rows(doc, budget):
    summary = spacy_summ.summarize(doc, method="report", **budget)
    sizes = {"words": len(summary.text.split()), "chars": len(summary.text)}
    ((unit, amount),) = budget.items()
    assert len(summary.sentences) == amount if unit == "sentences" else 0 < sizes[unit] <= amount
    assert "1,284" in summary.text or amount == 4


@pytest.mark.parametrize(
    ("question", "answer", "page", "section"),
    [
        ("What was Orlin's quick ratio in FY2024?", "current liabilities", 5, "Balance Sheets"),
        ("How much cost of sales did Orlin have?", "758", 4, "Statements of Income"),
        ("Which segment had the most operating income?", "income, Hotels", 3, "Segments"),
        ("Why did revenue change?", "hotel contracts", 3, "Results of Operations"),
        ("What are the main risks?", "steel prices", 2, "Risk Factors"),
        ("Has Orlin Kettles been sued? If not, say so.", "patent", 2, "Legal Proceedings"),
    ],
)
def test_a_question_gives_the_passage_or_row_with_its_place(doc, question, answer, page, section):
    summary = spacy_summ.summarize(doc, method="report", words=45, query=question)
    (found,) = [sentence for sentence in summary.sentences if answer in sentence.text]
    assert summary.matched and found.page == page and found.section.endswith(section)


def test_an_answer_is_not_padded_with_what_is_beside_the_point(doc):
    summary = spacy_summ.summarize(doc, words=100, query="What is the quick ratio?")
    assert {sentence.page for sentence in summary.sentences} == {5}


def test_a_form_whose_discussion_has_another_name_still_gives_the_year():
    summary = spacy_summ.summarize(filing(FORM.replace(DISCUSSION, "Item 6. Review")), words=80)
    assert "1,284" in summary.text and "$143" in summary.text and "Ann Vale" not in summary.text


def test_sentences_stand_in_for_rows_that_were_not_found():
    stated = (
        "Revenue was $1,284 million in 2024. Net income was $143 million in 2024.\n\n### Outlook"
    )
    source = FORM.partition("### Consolidated")[0].replace("Net sales | $ 310", "Units | $ 310")
    summary = spacy_summ.summarize(
        filing(source.replace("### Outlook", f"### Summary\n\n{stated}")), words=16
    )
    assert "$1,284" in summary.text and "$143" in summary.text


def test_risks_that_are_stated_in_headings_are_chosen():
    parts = ("Steel", "Glass", "Copper", "Freight", "Power", "Labour", "Rent", "Paint")
    risks = "".join(f"#### {part} Could Cost Us More\n\nIt has before.\n\n" for part in parts)
    source = FORM.replace("Higher steel prices", f"{risks}Higher steel prices")
    assert "Steel Could Cost Us More." in spacy_summ.summarize(filing(source), words=120).text


def test_a_question_that_nothing_answers_gives_the_year(doc):
    summary = spacy_summ.summarize(doc, method="report", words=40, query="volcanoes")
    assert summary.matched is False and "1,284" in summary.text


def test_a_sections_summary_draws_on_its_subsections(doc):
    (part,) = [part for part in section_summaries(doc, 40) if part.section.heading == DISCUSSION]
    words = " ".join(passage.text for passage in part.passages)
    assert "Net sales" in words and "second plant" in words and "Note 2" not in words


def test_a_filing_as_edgar_serves_it_has_headings_and_rows(tmp_path):
    """It marks no heading, and gives currency signs and white space columns of their own."""

    def row(label, *figures, sign=False):
        cell = "<td>$</td><td>{}</td><td></td>" if sign else "<td colspan=2>{}</td><td></td>"
        return f"<tr><td colspan=3>{label}</td>{''.join(map(cell.format, figures))}</tr>"

    lines = [
        block.lstrip("# ") for block in FORM.split("\n\n") if "|" not in block and block != "---"
    ]
    page = "".join(f"<div>{line}</div>" for line in lines[:-1]).replace(
        f"<div>{DISCUSSION}</div>",
        f"<table><tr><td></td></tr><tr><td>Item 7.</td><td>{DISCUSSION[8:]}</td></tr></table>",
    )
    rows = [
        row("(In millions)", "June 30, 2024", "June 30, 2023"),
        row("Net sales", "1,284", "1,146", sign=True),
        row("Net income", "143", "98"),
    ]
    (tmp_path / "a.htm").write_text(f"{page}<table>{''.join(rows)}</table>", "utf-8")
    summary = spacy_summ.summarize(spacy_summ.read(tmp_path / "a.htm"), words=60)
    assert "Net income ($ in millions), June 30, 2024: 143; June 30, 2023: 98." in summary.text
    (cause,) = [sentence for sentence in summary.sentences if "hotel contracts" in sentence.text]
    assert cause.section == f"{DISCUSSION} > Results of Operations"
