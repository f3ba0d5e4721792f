"""PDFs, and the cleaning of text that came off printed pages."""

import io

import pytest
import spacy
from commands import refusal
from PIL import Image
from reportlab.lib.utils import ImageReader
from typeset import HEADER, REPORT, drawn, typeset

from spacy_summ.readers.pdf import read_pdf
from spacy_summ.reports.marks import marks
from spacy_summ.structure.cleaning import repaired
from spacy_summ.text.arrays import text_arrays

TEXT = REPORT.read_text("utf-8")


def sentences(text, label="sentence"):
    return [s for s in text_arrays(spacy.blank("en")(text)).sentences if s.label == label]


@pytest.mark.parametrize("columns", [1, 2])
def test_a_pdf_gives_each_page_in_reading_order_without_its_header_and_number(columns):
    read = read_pdf(typeset(TEXT, columns), "a.pdf")
    text = read.text
    for block in reversed(read.blocks):
        if block.kind == "furniture" and block.page > 2:
            assert text[block.start : block.end] in (HEADER, str(block.page))
            text = text[: block.start] + text[block.end :]
    pages = text.replace("|", "").split("\f")
    assert [page.split() for page in pages[2:]] == [page.split() for page in TEXT.split("\f")[2:]]


def test_the_sample_pdf_is_the_sample_text():
    read = read_pdf(REPORT.with_suffix(".pdf").read_bytes(), "a.pdf").text
    assert read == read_pdf(typeset(TEXT), "a.pdf").text


def test_a_footnote_mark_stays_out_of_the_number_before_it():
    def draw(canvas):
        line = canvas.beginText(60, 700)
        for words, size, rise in [("Sales will double by 2009", 10, 0), ("3", 6, 3), (".", 10, 0)]:
            line.setFont("Helvetica", size)
            line.setRise(rise)
            line.textOut(words)
        canvas.drawText(line)

    assert read_pdf(drawn(draw), "a.pdf").text == "Sales will double by 2009³."


def scanned():
    picture = io.BytesIO()
    Image.new("L", (40, 40), 128).save(picture, "PNG")
    return drawn(lambda canvas: canvas.drawImage(ImageReader(picture), 0, 0, 595, 842))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (scanned(), "is scanned"),
        (typeset(TEXT, encrypt="secret"), "is encrypted"),
        (typeset(TEXT)[:3000], "is damaged"),
        (b"%PDF-1.4\nnothing more", "is damaged"),
        (drawn(lambda canvas: canvas.showPage()), "has no text"),
    ],
    ids=["scanned", "encrypted", "cut", "stub", "blank"],
)
def test_an_unreadable_pdf_gets_a_message_that_names_the_cause(tmp_path, data, cause):
    (tmp_path / "a.pdf").write_bytes(data)
    assert f"a.pdf {cause}" in refusal("report", tmp_path / "a.pdf", "--html", tmp_path / "a.html")
    assert [path.name for path in tmp_path.iterdir()] == ["a.pdf"]


@pytest.mark.parametrize(
    ("printed", "clean"),
    [
        ("strong manage-\nment and long-\nterm growth", "strong management and long-term growth"),
        ("T otal proﬁ t in the Chairman’ s view .", "Total profit in the Chairman’s view."),
        ("Th e benefi ts of off ering staff training", "The benefits of offering staff training"),
        ("O U T L O O K", "OUTLOOK"),
        ("vitamin A and plan B failed\0", "vitamin A and plan B failed"),
    ],
)
def test_words_that_typesetting_split_are_repaired(printed, clean):
    assert repaired(printed) == clean


def test_a_sentence_runs_across_a_running_header_and_keeps_its_offsets():
    page = "Sales at depot {} grew in every region and in\n{} {}\nevery month of the year.\n"
    text = "\f".join(page.format(n, HEADER, n) for n in range(1, 6))
    found = sentences(text)
    assert [s.text for s in found] == [
        f"Sales at depot {n} grew in every region and in every month of the year."
        for n in range(1, 6)
    ]
    assert text[found[2].start : found[2].end] == page.format(3, HEADER, 3).strip()


def test_table_rows_are_not_prose():
    assert "Finance costs (1.3) (1.9)" in [s.text for s in sentences(TEXT, "row")]
    assert not any("182.4 160.0" in s.text for s in sentences(TEXT))


def test_extracted_text_keeps_wrapped_names_and_bare_highlights():
    filler = "The general level of orders was good and it \nremained so in the spring.\n" * 20
    text = (
        f"\fRevenue up 17% to £227.3m (2011: £193.5m)\n{filler}"
        "The dividend is subject to approval at the Annual \n"
        "General Meeting to be held in early May.\n"
    )
    found = [s.text for s in sentences(text)]
    assert found[0] == "Revenue up 17% to £227.3m (2011: £193.5m)"
    assert found[-1].startswith("The dividend is") and found[-1].endswith("early May.")


@pytest.mark.parametrize(
    ("kind", "examples"),
    [
        ("url", ["www.a.example/ir?x=1", "https://a.example"]),
        ("email", ["first.last@a.example"]),
        ("phone", ["+44 (0)20 7946 0123", "01632 960 123", "(212) 555-0123"]),
        ("date", ["31st December 2024", "March 3, 2025", "May 2025", "2025-03-01", "1/3/25"]),
        ("time", ["11.00 am", "9:30", "12 noon", "3pm"]),
    ],
)
def test_marks(kind, examples):
    for example in examples:
        assert list(marks(f"See {example}.")) == [(kind, 4, 4 + len(example))]


def test_amounts_are_not_marked():
    assert not list(
        marks("In 2024 it may rise 10.30% to £11.00m, or 1,200 300 4500, from 2023/24.")
    )
