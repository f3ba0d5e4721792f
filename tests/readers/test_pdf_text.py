"""Every word of a PDF is read, in any script, or a warning says what was left out."""

import random
import warnings

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader, simpleSplit
from typeset import drawn

from spacy_summ.readers.pdf import read_pdf

WORDS = [
    "harbour",
    "board",
    "yearly",
    "accounts",
    "spending",
    "seasons",
    "pumps",
    "valves",
    "water",
    "council",
    "engineers",
    "repaired",
    "the",
    "of",
    "and",
    "for",
    "with",
    "over",
    "2024",
    "$310",
    "12%",
    "Tarnwick",
    "(nearly)",
    "low-cost",
]
PROSE = "The works made more pumps than in any earlier year, and sold nearly all of them at home."


def texts(pdf):
    document = read_pdf(pdf, "a.pdf")
    return [" ".join(document.text[b.start : b.end].split()) for b in document.blocks]


def in_script(lines):
    """A page of (x, y, text) from left to right. A Latin font stands in for the script's own."""
    characters = sorted({character for _, _, text in lines for character in text} - {" "})
    codes = {" ": 32} | {character: 65 + i for i, character in enumerate(characters)}
    pairs = "".join(f"<{code:02x}> <{ord(character):04x}> " for character, code in codes.items())
    cmap = f"{len(codes)} beginbfchar {pairs}endbfchar"
    page = "".join(
        f"BT /F 10 Tf {x} {y} Td <{bytes(map(codes.get, text)).hex()}> Tj ET\n"
        for x, y, text in lines
    )
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 5 0 R"
        "/Resources<</Font<</F 4 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/ToUnicode 6 0 R>>",
        *(f"<</Length {len(data)}>>\nstream\n{data}\nendstream" for data in (page, cmap)),
    ]
    body = "".join(f"{number} 0 obj\n{data}\nendobj\n" for number, data in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>\n%%EOF".encode()


@pytest.mark.parametrize("seed", range(40))
def test_every_word_of_the_prose_is_read_in_its_order(seed):
    rng = random.Random(seed)
    columns, size = rng.choice([1, 2, 3]), rng.choice([8, 10, 11])
    height, step = rng.choice([2, 3, 9, 30]), size * rng.choice([1.15, 1.3, 1.6])
    sentences = [
        f"The {' '.join(rng.choices(WORDS, k=rng.randint(8, 25)))} item{number}."
        for number in range(rng.randint(2, 14))
    ]
    lines = simpleSplit(" ".join(sentences), "Times-Roman", size, 500 / columns - 25)

    def draw(canvas):
        for index, line in enumerate(lines):
            column, row = divmod(index, height)
            if index and not row and not column % columns:
                canvas.showPage()
            canvas.setFont("Times-Roman", size)
            canvas.drawString(50 + 500 / columns * (column % columns), 760 - step * row, line)

    assert " ".join(texts(drawn(draw))) == " ".join(sentences)


def test_a_script_that_runs_from_the_right_is_read_from_the_right():
    first, second = "הנמל נבנה בשנת 1998 ליד הנהר והוא", "משרת את חברת Tarn Pumps עד היום."
    shown = [
        line[::-1].replace("8991", "1998").replace("spmuP nraT", "Tarn Pumps")
        for line in (first, second)
    ]
    pdf = in_script([(500 - 6 * len(line), 700 - 12 * i, line) for i, line in enumerate(shown)])
    assert texts(pdf) == [f"{first} {second}"]


def test_such_words_in_an_english_line_are_too():
    pdf = in_script([(50, 700, f"The sign says {'ברוכים הבאים'[::-1]} at the door.")])
    assert texts(pdf) == ["The sign says ברוכים הבאים at the door."]


def test_widely_spaced_chinese_lines_are_one_paragraph_without_radicals():
    lines = ["港口在去年修建了三座新的码头和一条很", "\u2ed3的防波堤，\u2f2f程共用了两年。"]
    pdf = in_script([(50, 700 - 18 * i, line) for i, line in enumerate(lines)])
    assert texts(pdf) == [f"{lines[0]} 长的防波堤，工程共用了两年。"]


def sideways(canvas):
    canvas.drawString(50, 700, PROSE)
    canvas.rotate(90)
    canvas.drawString(100, -30, "Never open it when hot.")


def scanned(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 595, 842)


@pytest.mark.parametrize(("page", "cause"), [(sideways, "sideways"), (scanned, "OCR")])
def test_a_warning_names_a_page_that_is_not_read_whole(page, cause):
    def draw(canvas):
        canvas.drawString(50, 600, PROSE.replace("pumps", "valves"))
        canvas.showPage()
        page(canvas)

    with pytest.warns(UserWarning, match=f"a.pdf: page 2 .*{cause}"):
        read_pdf(drawn(draw), "a.pdf")
    with warnings.catch_warnings(action="error"), pytest.raises(UserWarning, match=cause):
        read_pdf(drawn(draw), "a.pdf")


def test_a_stamp_in_the_margin_and_a_blank_page_need_no_warning():
    def draw(canvas):
        canvas.drawString(50, 700, PROSE)
        canvas.rotate(90)
        canvas.drawString(100, -30, "Preprint 12, 5 June 2019")
        canvas.showPage()
        canvas.showPage()

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert texts(drawn(draw)) == [PROSE]
