"""Every word of a generated document is read, in order, in each format; or a warning says why."""

import io
import json
import random
import zipfile
from html import escape

import formats
import pytest
import samples
import spacy
from formats import read

from spacy_summ import SummarizerError
from spacy_summ.readers.files import read_collection
from spacy_summ.readers.formats import Reading

STEMS = ["river", "council", "the", "of", "café", "Straße", "R&D", "дом", "barrier", "winter"]


def generated(seed):
    """Pairs of a kind and its text, or a table's rows. No word occurs twice."""
    draw = random.Random(seed)
    words = (f"{draw.choice(STEMS)}{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(676))

    def sentence(most):
        return " ".join(next(words) for _ in range(draw.randint(1, most))).capitalize() + "."

    kinds = ["paragraph", *draw.choices(["heading", "paragraph", "item", "quote", "table"], k=9)]
    return [
        (kind, [[sentence(2), sentence(2)] for _ in range(2)])
        if kind == "table"
        else (kind, sentence(4 if kind == "heading" else 30))
        for kind in [*kinds, "paragraph"]
    ]


def written(blocks, layouts, table, row, cell, quoted=str):
    return "".join(
        table.format("".join(row.format("".join(cell.format(quoted(c)) for c in r)) for r in text))
        if kind == "table"
        else layouts.get(kind, layouts["paragraph"]).format(quoted(text))
        for kind, text in blocks
    )


def plain(blocks):
    return written(blocks, {"paragraph": "{}\n\n"}, "{}\n", "{}\n", "{}\t")


def markdown(blocks):
    layouts = {
        "heading": "## {}\n\n",
        "paragraph": "{}\n\n",
        "item": "- {}\n\n",
        "quote": "> {}\n\n",
    }
    return written(blocks, layouts, "| | |\n|-|-|\n{}\n", "|{}\n", " {} |")


def restructured(blocks):
    layouts = {"heading": "{}\n" + "=" * 70 + "\n\n", "paragraph": "{}\n\n", "item": "- {}\n\n"}
    layouts["quote"] = ".. seealso::\n\n   {}\n\n"
    return written(blocks, layouts, ".. list-table::\n\n{}\n", "   *\n{}", "     - {}\n")


def html(blocks):
    layouts = {"heading": "<h2>{}</h2>", "paragraph": "<p>{}</p>", "item": "<ul><li>{}</li></ul>"}
    layouts["quote"] = "<blockquote>{}</blockquote>"
    return written(blocks, layouts, "<table>{}</table>", "<tr>{}</tr>", "<td>{}</td>", escape)


def word(blocks):
    styles = {"heading": "Heading1", "paragraph": "Normal", "item": "ListBullet", "quote": "Quote"}
    run = "<w:r><w:t>{}</w:t></w:r>"
    layouts = {
        k: f'<w:p><w:pPr><w:pStyle w:val="{v}"/></w:pPr>{run}</w:p>' for k, v in styles.items()
    }
    cell = f"<w:tc><w:p><w:fldSimple>{run}</w:fldSimple></w:p></w:tc>"
    return formats.bare_word(
        written(blocks, layouts, "<w:tbl>{}</w:tbl>", "<w:tr>{}</w:tr>", cell, escape)
    )


def opendocument(blocks):
    layouts = {"heading": "<text:h>{}</text:h>", "paragraph": "<text:p>{}</text:p>"}
    layouts["item"] = "<text:list><text:list-item><text:p>{}</text:p></text:list-item></text:list>"
    table, row = "<table:table>{}</table:table>", "<table:table-row>{}</table:table-row>"
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
    return formats.opendocument_with(written(blocks, layouts, table, row, cell, escape))


def rich(blocks):
    def quoted(text):
        return "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in text)

    layouts = {"heading": r"\pard\outlinelevel0 {}\par", "paragraph": r"\pard {}\par"}
    layouts["quote"] = r'{{\field{{\*\fldinst{{HYPERLINK "x"}}}}{{\fldrslt {}}}}}\par'
    row = r"\trowd\cellx9\cellx20\pard\intbl {}\row"
    return "{\\rtf1 " + written(blocks, layouts, "{}", row, r"{}\cell ", quoted) + "}"


def slides(blocks):
    import pptx

    deck = pptx.Presentation()
    for kind, text in blocks:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        if kind == "table":
            table = slide.shapes.add_table(2, 2, 0, 0, 99, 99).table
            for cell, words in zip(table.iter_cells(), [*text[0], *text[1]]):
                cell.text = words
        elif kind == "quote":
            slide.notes_slide.notes_text_frame.text = text
        elif kind == "paragraph":
            slide.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = text
        else:
            slide.placeholders[kind == "item"].text = text
    return samples.saved(deck)


WRITERS = {
    "text": plain,
    "markdown": markdown,
    "rst": restructured,
    "html": lambda blocks: f"<title>A page</title><article>{html(blocks)}</article>",
    "docx": word,
    "odt": opendocument,
    "rtf": rich,
    "epub": lambda blocks: formats.book([html([block]) for block in blocks]),
    "pptx": slides,
}


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("format", WRITERS)
def test_every_word_of_a_document_is_read(format):
    for seed in range(12):
        blocks = generated(seed)
        words = plain(blocks).split()
        text = read(format, WRITERS[format](blocks)).text
        assert [word for word in text.split() if word in words] == words, seed


def table_file(suffix, texts):
    rows = [["text", "n"], *([text, n] for n, text in enumerate(texts))]
    return {
        "csv": lambda: samples.table(rows).encode(),
        "tsv": lambda: samples.table(rows, delimiter="\t").encode(),
        "jsonl": lambda: "\n".join(json.dumps({"text": text}) for text in texts).encode(),
        "json": lambda: json.dumps([{"text": text} for text in texts]).encode(),
        "xlsx": lambda: formats.workbook(Rows=rows),
        "parquet": lambda: samples.parquet(text=texts),
        "spacy": lambda: samples.docbin(*map(spacy.blank("xx"), texts)),
    }[suffix]()


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "json", "xlsx", "parquet", "spacy"])
def test_every_text_of_a_table_is_read(tmp_path, suffix):
    for seed in range(4):
        draw, endings = random.Random(seed), ["", ', "so"', "; and\nmore"]
        texts = [text + draw.choice(endings) for kind, text in generated(seed) if kind != "table"]
        (path := tmp_path / f"a.{suffix}").write_bytes(table_file(suffix, texts))
        assert [str(row["text"]) for row in read_collection([path])["documents"]] == texts


def changed(data, change):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return formats.zipped(change({name: archive.read(name) for name in archive.namelist()}))


def test_a_chapter_is_found_by_its_encoded_name_or_is_named():
    def renamed(parts):
        parts["book.opf"] = parts["book.opf"].replace(b"0.xhtml", b"a%20b.xhtml")
        parts["a b.xhtml"] = parts.pop("0.xhtml")
        del parts["1.xhtml"]
        return parts

    with pytest.warns(UserWarning, match="the chapter '1.xhtml'"):
        assert (
            read("epub", changed(formats.book(["<p>One.</p>", "<p>Two.</p>"]), renamed)).text
            == "One."
        )


def test_parts_that_cannot_be_read_are_named():
    body = '<w:p><w:r><w:t>Paid.</w:t><w:footnoteReference w:id="2"/></w:r></w:p><w:altChunk/>'
    with pytest.warns(UserWarning) as warned:
        assert read("docx", formats.bare_word(body)).text == "Paid."
        assert read("rst", "Paid.\n\n.. include:: terms.rst\n").text == "Paid."
    assert len(warned) == 3
    for warning, part in zip(warned, ["footnotes", "altChunk", "terms.rst"]):
        assert part in str(warning.message)


def test_a_hidden_slide_is_named():
    def hidden(parts):
        name = "ppt/slides/slide2.xml"
        return parts | {name: parts[name].replace(b"<p:sld ", b'<p:sld show="0" ')}

    with pytest.warns(UserWarning, match="hidden slide 2"):
        assert (
            read("pptx", changed(slides([("item", "One."), ("item", "Two.")]), hidden)).text
            == "- One."
        )


@pytest.mark.parametrize(
    "format, content", [("html", "<nav>Home</nav>"), ("markdown", "![A](a.png)")]
)
def test_a_file_that_gives_no_text_is_an_error(format, content):
    with pytest.raises(SummarizerError, match="no text that can be read"):
        read(format, content)


def test_skipped_sheets_and_formulas_are_named(tmp_path):
    path = tmp_path / "a.xlsx"
    path.write_bytes(
        formats.workbook(May=[["text", "n"], ["Good.", "=1+1"], ["=A2"]], June=[["body"], ["Bad."]])
    )
    with pytest.warns(UserWarning) as warned:
        assert [row["text"] for row in read_collection([path])["documents"]] == ["Good."]
    formulas, sheet = (str(warning.message) for warning in warned)
    assert "no saved value (A3)" in formulas and "the sheet 'June'" in sheet
    path.write_bytes(formats.workbook(May=[["text"], ["=B2"]]))
    with pytest.raises(SummarizerError, match="only formulas"):
        read_collection([path])


@pytest.mark.parametrize("row", ["1,Fine at first, but it broke,", "1,Fine at first, but it broke"])
def test_a_text_that_a_comma_cuts_is_refused(tmp_path, row):
    (path := tmp_path / "a.csv").write_text(f"id,text,note\n{row}\n")
    with pytest.raises(SummarizerError, match="line 2 is not valid CSV"):
        read_collection([path])


@pytest.mark.parametrize(
    "format, source, text",
    [
        ("markdown", "A <nav> or a List<T> is <b>no</b> text.", "A <nav> or a List<T> is no text."),
        ("markdown", "---\nnote: it is off.\nWe all voted.\n\n---\nEnd.", "We all voted."),
        ("markdown", "Open <title> and end it with </title>.", "and end it with"),
        ("markdown", "> [!WARNING]\n> It is hot.", "Warning: It is hot."),
        ("html", "<title>Bus</title><main>It stops.</main>", "It stops."),
        ("html", "<html><body><p>It runs.</p></body></html><p>It stops.</p>", "It stops."),
        (
            "html",
            f"<main><p>{samples.PARAGRAPHS[0]}</p><aside><p>It is hot.</p></aside>",
            "It is hot.",
        ),
        ("html", f"<p>{samples.PARAGRAPHS[0]}</p><div class=banner>It is hot.</div>", "It is hot."),
        ("markdown", "---\nUpdate: it is off.\n---\n\nEnd.", "it is off."),
        ("rst", "See :ref:`the guide <a>` and `it <http://a.b>`_.", "See the guide and it."),
        ("rtf", r"{\rtf1 Paid{\footnote\pard Late.} in May.\par}", "Paid in May.\n\nLate."),
        ("rtf", r"{\rtf1 Paid.{\shp{\*\shpinst{\shptxt Boxed.}}}}", "Paid.\n\nBoxed."),
    ],
)
def test_prose_is_not_taken_for_markup(format, source, text):
    assert text in read(format, source).text


@pytest.mark.parametrize(
    "format, nested",
    [
        (
            "markdown",
            lambda n: (
                "".join(f"{'  ' * i}- level\n" for i in range(n - 1)) + "  " * (n - 1) + "- bottom"
            ),
        ),
        ("html", lambda n: "<div>" * (5 * n - 3) + "bottom"),
    ],
)
def test_nesting_is_read_up_to_its_limit(format, nested):
    assert "bottom" in read(format, nested(100)).text
    for depth in (101, 600):
        with pytest.raises(SummarizerError, match="nested deeper than the limit"):
            read(format, nested(depth))


@pytest.mark.parametrize("depth", [101, 5000])
def test_deep_json_is_refused(tmp_path, depth):
    (path := tmp_path / "a.jsonl").write_text(
        '{"text": "A.", "x": ' + "[" * depth + "]" * depth + "}"
    )
    with pytest.raises(SummarizerError, match="nested deeper than the limit of 100"):
        read_collection([path])


@pytest.mark.parametrize("format", ["markdown", "rst", "html", "rtf", "docx", "odt", "epub"])
def test_what_is_far_past_the_limit_is_never_parsed(monkeypatch, format):
    content = WRITERS[format]([("paragraph", "It rained all day. " * 5000)])
    for parser in ("markup.parse", "markup.pieces", "richtext._with_signs"):
        monkeypatch.setattr(f"spacy_summ.readers.{parser}", None)
    with pytest.raises(SummarizerError, match="limit of 1,000 characters"):
        read(format, content, max_chars=1000)


@pytest.mark.parametrize(
    "rows, cause",
    [
        ([["text"], *[["word " * 6000]] * 2000], "past the limit of 100,000"),
        ([["text"], *[[]] * 3000, {"XFD": "stray"}], "as far as column XFD"),
    ],
)
def test_a_small_workbook_cannot_fill_memory(tmp_path, rows, cause):
    import xlsxwriter

    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 16383 * isinstance(row, dict), row)
    with pytest.raises(SummarizerError, match=cause):
        read_collection([path], Reading(max_chars=100_000))


def test_a_list_of_terms_after_a_paragraph_is_part_of_the_article():
    paragraph = (
        "The works made more pumps than in any earlier year, and sold nearly all of them at home. "
        "The rest went abroad to buyers in many countries, who paid well."
    )
    terms = ["Head", "The height to which a pump lifts water."]
    page = "<html><body><p>{}</p><dl><dt>{}</dt><dd>{}</dd></dl>".format(paragraph, *terms)
    assert formats.read("html", page).text.split("\n\n") == [paragraph, *terms]
