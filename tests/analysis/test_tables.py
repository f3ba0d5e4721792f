"""A table answers with the cell that was asked for, under its own head and unit."""

import formats
import pytest
from formats import read

from spacy_summ import summarize

ROWS = [
    "| Feed | Animal | May | June |",
    "| Oats | Mare | 4 kg | 5 kg |",
    "| Oats | Foal | 1 kg | 1 kg |",
]


def word_cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:tc>"


def word():
    rows = [
        "".join(map(word_cell, ["Feed", "Animal", "May", "June"])),
        word_cell("Oats", '<w:vMerge w:val="restart"/>')
        + "".join(map(word_cell, ["Mare", "4 kg", "5 kg"])),
        word_cell("", "<w:vMerge/>")
        + word_cell("Foal")
        + word_cell("1 kg", '<w:gridSpan w:val="2"/>'),
    ]
    return formats.bare_word(
        "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>"
    )


HTML = """<table><tr><td>Feed<td>Animal<td>May<td>June
<tr><td rowspan=2>Oats<td>Mare<td>4 kg<td>5 kg
<tr><td>Foal<td colspan=2>1 kg</table>"""
RST = """
+------+--------+------+------+
| Feed | Animal | May  | June |
+======+========+======+======+
| Oats | Mare   | 4 kg | 5 kg |
|      +--------+------+------+
|      | Foal   | 1 kg        |
+------+--------+-------------+
"""
RTF = r"""{\rtf1\trowd\cellx10\cellx20\cellx30\cellx40 Feed\cell Animal\cell May\cell June\cell\row
\trowd\clvmgf\cellx10\cellx20\cellx30\cellx40 Oats\cell Mare\cell 4 kg\cell 5 kg\cell\row
\trowd\clvmrg\cellx10\cellx21\cellx40\cell Foal\cell 1 kg\cell\row}"""


def answer(document, query):
    return summarize(document, query=query, sentences=1, lang="en").text


@pytest.mark.parametrize(
    "format, content",
    [("html", HTML), ("rst", RST), ("rtf", RTF), ("docx", word())],
    ids=lambda v: v[:4],
)
def test_spans_are_filled_in(format, content):
    document = read(format, content)
    assert document.text.split("\n\n") == ROWS
    expected = "Feed, Oats, Animal: Foal; May: 1 kg; June: 1 kg."
    assert answer(document.to_dict(), "How much oats does a foal get?") == expected


@pytest.mark.parametrize(
    "table",
    [
        "Crop     2021    2022\nWheat   2 400   2 650\nBarley          1 900",
        "Crop\t2021\t2022\nWheat\t2 400\t2 650\nBarley\t\t1 900\nRye\t80\t75",
        "| Crop | 2021 | 2022 |\n|---|---|---|\n| Wheat | 2 400 | 2 650 |\n| Barley | | 1 900 |",
    ],
)
def test_a_typed_table_keeps_its_blanks_and_its_thousands(table):
    text = f"The farm had a fair year.\n\n{table}\n\nWe thank the staff."
    assert answer(text, "How much barley?") == "Crop, Barley, 2022: 1 900."
    assert answer(text, "How much wheat?") == "Crop, Wheat, 2021: 2 400; 2022: 2 650."


def test_figures_that_cannot_be_placed_get_no_heads():
    text = (
        "The farm had a fair year.\n\nCrop 2021 2022\nWheat 2 400 2 650\nRye 80 75\n\nWe thank you."
    )
    assert answer(text, "How much wheat?") == "Wheat 2 400 2 650"


def test_a_unit_stays_with_its_table():
    table = "| | 2021 | 2022 |\n|-|-|-|\n| {} | 7 | 9 |\n\n"
    source = f"Harvest (in thousands)\n\n{table.format('Sacks')}{table.format('Tractors')}"
    document = read("markdown", source).to_dict()
    assert answer(document, "How many sacks?") == "Sacks (in thousands), 2021: 7; 2022: 9."
    assert answer(document, "How many tractors?") == "Tractors, 2021: 7; 2022: 9."


def test_a_unit_in_another_sections_prose_is_not_the_tables():
    source = "Sales grew (in millions).\n\n# Herd\n\n| | 2021 | 2022 |\n|-|-|-|\n| Goats | 7 | 9 |"
    assert answer(read("markdown", source).to_dict(), "How many goats?").endswith(
        "Goats, 2021: 7; 2022: 9."
    )


def test_a_wide_row_gives_the_cell_that_is_asked_for():
    heads = "|".join(f"Week {n}" for n in range(1, 13))
    eggs, milk = ("|".join(str(base + n) for n in range(1, 13)) for base in (100, 200))
    source = f"|Yield|{heads}|\n{'|-' * 13}|\n|Eggs|{eggs}|\n|Milk|{milk}|"
    document = read("markdown", source).to_dict()
    assert answer(document, "How much milk in week 11?") == "Yield, Milk, Week 11: 211."
    assert answer(document, "How much milk at the end?").endswith("Week 12: 212.")
