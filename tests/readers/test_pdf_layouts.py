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
