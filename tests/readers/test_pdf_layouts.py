"""Layouts of real PDFs that once misled the reader, drawn again with model-written words."""

import pytest
from pages import flowed
from typeset import drawn

from spacy_summ import read
from spacy_summ.readers.pdf import read_pdf

PLAIN, BOLD, BOTH = "Helvetica", "Helvetica-Bold", "Helvetica-BoldOblique"
PROSE = "The works made more pumps than in any earlier year, and sold nearly all of them at home."


def blocks(*pages):
    """Each page is a list of (x, y, text, font, size); the last two are optional."""

    def draw(canvas):
        for page in pages:
            for x, y, text, *style in page:
                canvas.setFont(*[*style, *(PLAIN, 10)[len(style) :]])
                canvas.drawString(x, y, text)
            canvas.showPage()

    return described(drawn(draw))


def described(pdf):
    document = read_pdf(pdf, "a.pdf")
    return [(b.kind, " ".join(document.text[b.start : b.end].split())) for b in document.blocks]


def headings(found):
    return [text for kind, text in found if kind == "heading"]


def test_an_item_in_two_fonts_is_a_heading():
    title = "Management’s Discussion and Analysis of Financial Condition and Results of Operations"
    page = [(40, 700, "Item 7.", BOLD), (100, 700, title, BOTH)]
    found = blocks([*page, (40, 670, PROSE), (40, 658, PROSE)])
    assert headings(found) == [f"Item 7. {title}"]


def test_a_note_mark_that_is_drawn_last_raises_nothing_else():
    start = [(40, 700, "•"), (58, 700, "Adjusted income"), (40, 600, PROSE)]
    found = blocks(
        [*start, (132, 704, "1", PLAIN, 6.5), (40, 500, "End."), (139, 700, "rose by a tenth.")]
    )
    assert found[0] == ("item", "• Adjusted income¹ rose by a tenth.")


def test_a_first_line_in_the_place_of_the_header_is_text():
    pages = [[(40, 800, "Table of Contents"), (40, 500 - 20 * n, PROSE)] for n in range(8)]
    first = "We may have little or no experience in our newer markets, and buyers may not like our"
    pages.append([(40, 800, first), (40, 788, "pumps.")])
    assert blocks(*pages)[-1] == ("paragraph", f"{first} pumps.")


def test_a_sentence_runs_on_from_a_short_last_line_of_a_page():
    first = [(40, 112, PROSE), (40, 100, "Sales rose on the")]
    found = blocks(first, [(40, 700, f"KX-4 programme. {PROSE}"), (40, 688, PROSE)])
    assert len(found) == 1 and "on the KX-4 programme" in found[0][1]


def test_a_title_that_is_repeated_in_smaller_type_opens_no_section():
    body = [(40, 700, "Results", BOLD), (40, 680, PROSE), (40, 668, PROSE)]
    found = blocks(
        [(40, 760, "Chairman’s Statement", BOLD, 16), *body],
        [(40, 760, "Chairman’s Statement", BOLD, 12), (40, 740, PROSE.replace("pumps", "valves"))],
    )
    assert headings(found) == ["Chairman’s Statement", "Results"]


def test_authors_above_an_abstract_are_no_headings():
    source = f"# Tidy Pumps\n\n## Ann Vale\n\n### Orlin Works\n\n### Abstract\n\n{PROSE}"
    assert headings(described(flowed(source))) == ["Tidy Pumps", "Abstract"]


@pytest.mark.parametrize(
    "caption", ["Figure 2: Pumps sold by region", "Table 1 Sales by year", "Source: Company data"]
)
def test_a_caption_without_a_full_stop_is_no_heading(caption):
    source = f"## Results\n\n{PROSE} {PROSE}\n\n### {caption}\n\n{PROSE} {PROSE}"
    assert headings(described(flowed(source))) == ["Results"]


@pytest.mark.parametrize(
    "caption",
    [
        "Figure 2: Pumps sold by region",
        "Ann Vale, left, at the opening",
        "The new works (Photo: Tamsel Post)",
        "Workers leave the plant in Tamsel after the late shift on Monday",
    ],
)
def test_nor_is_it_one_in_plain_text(tmp_path, caption):
    file = tmp_path / "a.txt"
    file.write_text(
        f"Pumps\n\n{PROSE}\n\nThe new works\n\n{PROSE}\n\n{caption}\n\n{PROSE}", "utf-8"
    )
    kinds = [block["kind"] for block in read(file)["blocks"]]
    assert kinds[2:] == ["heading", "paragraph", "caption", "paragraph"]


def paths(*blocks):
    """Each heading with those above it. Prose goes under each that does not end in a space."""
    source = "\n\n".join(b if b[-1] in " -" else f"{b}\n\n{PROSE} {PROSE}" for b in blocks)
    document = read_pdf(flowed(source), "a.pdf")
    above, found = [], []
    for block in document.blocks:
        if block.kind == "heading":
            above[block.level - 1 :] = [document.text[block.start : block.end]]
            found.append(" > ".join(above))
    return found


def test_one_heading_in_capitals_is_a_sibling_of_those_in_its_type():
    found = paths("### Item 7. Review", "### Overview", "### SARS OUTBREAK", "### Liquidity")
    assert found[-1] == "Item 7. Review > Liquidity"


def test_an_acronym_is_not_a_heading_in_capitals():
    told = "Sales in EMEAI and in ASEAN-6 were as high as they had been in any earlier year. "
    found = paths(told, "### Americas", "### ASEAN-6", "### Pacific", "### EMEAI-2", "### Cash")
    assert "Pacific" in found


def test_an_indented_heading_is_a_part_of_the_one_above_whatever_its_type():
    found = paths("### Results", "##### Segments ", "> Pumps", "> Valves", "##### Gross Profit")
    assert found[-2:] == ["Results > Segments > Valves", "Results > Gross Profit"]


def test_the_statements_are_under_no_other_part_of_their_item():
    parts = ["### Item 7. Review", "### OUR YEAR", "### OUR POLICIES", "### Pensions", "---"]
    found = paths(*parts, "### Consolidated Statement of Income")
    assert found[-1] == "Item 7. Review > Consolidated Statement of Income"


def test_a_sentence_in_bold_is_a_heading_only_among_the_risks():
    risks = [
        f"Dearer {part} can harm our business." for part in ["tin", "oil", "gas", "wax", "ink"]
    ]
    captions = [f"##### {caption}" for caption in risks]
    found = paths("### Item 1A. Risk Factors", "##### War", *captions, "### Item 2. Use", *captions)
    assert found[2:] == [*(f"Item 1A. Risk Factors > {risk}" for risk in risks), "Item 2. Use"]


@pytest.mark.parametrize(("head", "x", "spans"), [("At May 31,", 335, 2), ("Restated", 382, 1)])
def test_a_head_over_the_years_spans_them(head, x, spans):
    rows = [("", "2024", "2023"), ("Sales", "3,100", "2,900"), ("Costs", "2,200", "2,100")]
    cells = [
        (x, 700 - 14 * i, text)
        for i, row in enumerate(rows)
        for x, text in zip((40, 300, 400), row)
    ]
    found = blocks([(x, 712, head), (40, 760, PROSE), *cells])
    assert " ".join(text for _, text in found).count(head) == spans
    assert (f"{head} 2023" in found[1][1]) == (spans == 1)


def test_a_sentence_runs_on_to_a_capital_on_the_next_page():
    first = [(40, 112, PROSE), (40, 100, "Sales rose for our")]
    assert len(blocks(first, [(40, 700, f"Tarn range. {PROSE}"), (40, 688, PROSE)])) == 1


def test_a_statements_title_is_a_heading_over_its_short_subtitle():
    title = "Consolidated Statements of Cash Flows"
    rows = "Year | 2024 | 2023\nCash | 31 | 29\nDebt | 3 | 2"
    source = f"{PROSE}\n\n---\n\n### {title}\n\nOrlin Inc\n\n{rows}"
    blocks = described(flowed(source))
    assert headings(blocks) == [title] and blocks[-1] == ("row", "| Debt | 3 | 2 |")
