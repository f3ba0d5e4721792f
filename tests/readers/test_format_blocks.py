import io
import sys

import formats
import fuzz_readers
import pytest
import samples
from formats import BLOCKS, STRUCTURED, blocks, read

from spacy_summ import SummarizerError, summarize
from spacy_summ.readers.files import read_document, read_text
from spacy_summ.readers.formats import Reading
from spacy_summ.readers.items import stream_items


@pytest.mark.parametrize("format", STRUCTURED)
def test_every_format_gives_the_same_blocks_and_sections(format):
    document = read(format, STRUCTURED[format]())
    assert blocks(document) == BLOCKS
    assert document.title == "Quarry survey"
    assert {s.section for s in summarize(document.to_dict(), words=20).sentences} == {"Dust"}


def test_an_article_has_the_same_sections_as_a_pdf():
    import docx
    from reportlab.lib.styles import getSampleStyleSheet
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    headings = [(1, "Flood report"), (2, "Damage"), (3, "Homes"), (2, "Repairs")]
    styles, pdf, word = getSampleStyleSheet(), io.BytesIO(), docx.Document()
    printed, markdown, html = [], "", ""
    for (level, title), text in zip(headings, samples.PARAGRAPHS[1:]):
        printed += [Paragraph(title, styles[f"Heading{level}"]), Paragraph(text)]
        word.add_heading(title, level)
        word.add_paragraph(text)
        markdown += f"{'#' * level} {title}\n\n{text}\n\n"
        html += f"<h{level}>{title}</h{level}><p>{text}</p>"
    SimpleDocTemplate(pdf).build(printed)
    files = {"pdf": pdf.getvalue(), "docx": samples.saved(word), "markdown": markdown, "html": html}
    for format, content in files.items():
        found = summarize(read(format, content).to_dict(), ratio=1).sentences
        sections = list(dict.fromkeys(sentence.section for sentence in found))
        assert sections == ["Flood report", "Damage", "Damage > Homes", "Repairs"], format


def test_a_page_that_hides_until_its_scripts_run():
    page = '<body style="display: none"><article class="toc"><p>It opened.</p></article></body>'
    assert blocks(read("html", page)) == [("paragraph", None, "It opened.")]


def test_rtf():
    assert blocks(read("rtf", formats.RTF)) == [
        ("heading", 1, "# Quarry survey"),
        ("paragraph", None, "The air held 3 × 10⁴ grains. It opens on 9 May."),
        ("row", None, "| North | | 12 |"),
        ("paragraph", None, "The end 😀"),
    ]


@pytest.mark.parametrize(
    "format, make",
    [
        ("odt", formats.opendocument),
        ("epub", formats.book),
        ("rtf", formats.RTF.encode),
        ("vtt", b"WEBVTT\n".strip),
        ("srt", b"1\r\n00:00:01,000 --> 00:00:02,000\r\nHello".strip),
        ("eml", b"From: a@example.org\nMIME-Version: 1.0\n\nHello".strip),
        ("text", b"From: a@example.org\nSubject: Pasted\n\nHello".strip),
    ],
)
def test_a_file_without_a_suffix_is_known_by_its_start(format, make):
    (item,) = stream_items(io.BufferedReader(io.BytesIO(make())), "upload", Reading())
    assert item.format == format


@pytest.mark.parametrize(
    "source, expected",
    [
        ("10<sup>−6</sup> m<sup>2</sup> of CO<sub>2</sub>", "10⁻⁶ m² of CO2"),
        ("2<sup>n+1</sup> on the 4<sup>th</sup>", "2^(n+1) on the 4th"),
        (
            "It fell.<sup>2,3</sup> Twice<sup>[4]</sup> in spring<sup>5</sup>.",
            "It fell. Twice in spring.",
        ),
        ("Five metres<sup>2</sup> for 101<sub>2</sub>", "Five metres² for 101₂"),
        ('It is <s>free</s> cheap <b style="display: none">now</b>.', "It is cheap."),
        (
            "<math><mfrac><mn>1</mn><mn>2</mn></mfrac><msup><mi>x</mi><mn>2</mn></msup></math>",
            "1/2 x²",
        ),
        ("Put a <script> tag last.\n\nIt then runs.", "Put a <script> tag last.\n\nIt then runs."),
    ],
)
def test_styles_do_not_change_what_is_said(source, expected):
    assert read("markdown", source).text == expected


@pytest.mark.parametrize(
    "format, source",
    [
        ("markdown", "- [X] Fed.\n- [ ] Milked."),
        (
            "html",
            '<ul><li><input type=checkbox checked> Fed.<li><input type="checkbox">Milked.</ul>',
        ),
        ("html", "<ul><li>☒ Fed.<li>☐Milked.</ul>"),
    ],
)
def test_a_task_keeps_its_tick_box(format, source):
    assert read(format, source).text == "- [x] Fed.\n\n- [ ] Milked."


def test_a_list_inside_a_quotation_is_quoted():
    document = read("markdown", "She wrote:\n\n> I tried twice.\n>\n> - I gave up.")
    assert [block.kind for block in document.blocks] == ["paragraph", "quote", "quote"]


def test_code_contents_and_references_in_markdown(tmp_path):
    path = tmp_path / "a.md"
    path.write_text(
        "---\ntitle: 'Notes'\ndate: 2024-03-05\n---\n"
        "- [Use](#use)\n\nRun it.\n\n```\nrun()\n```\n\n"
        "## References\n\n- Lee, A. (2011). Running. Journal of Use, 4, 1-9.\n"
    )
    document = read_document(path)
    kinds = ["furniture", "paragraph", "code", "heading", "reference"]
    assert [block.kind for block in document.blocks] == kinds
    assert (document.title, document.date) == ("Notes", "2024-03-05")
    assert read_text(path) == document.text.replace("run()\n\n", "")


def test_a_page_keeps_its_article_and_knows_its_parts():
    prose = "".join(f"<p>{paragraph}</p>" for paragraph in samples.PARAGRAPHS)
    page = f"""<html><head><title>Gazette</title>
<meta property="article:published_time" content="2024-03-05T10:00:00+01:00"></head><body>
<div class="cookie-banner"><p>We use cookies to give you the best experience of this site.</p></div>
<div class="menu"><h2>Sections</h2><ul><li><a href="/a">Sport</a></li></ul></div>
<article><h1>Barrier fails</h1>{prose}<figure><figcaption>The quay on Monday.</figcaption></figure>
<pre>for gate in gates: gate.close()</pre>
<pre>The school will stay shut until Friday.</pre></article>
<div id="comments"><h3>Comments</h3>
<p>I said years ago that this would happen, and it did.</p></div>
</body></html>"""
    document = read("html", page)
    assert [(kind, text) for kind, _, text in blocks(document)] == [
        ("heading", "# Barrier fails"),
        *(("paragraph", paragraph) for paragraph in samples.PARAGRAPHS),
        ("caption", "The quay on Monday."),
        ("code", "for gate in gates: gate.close()"),
        ("paragraph", "The school will stay shut until Friday."),
    ]
    assert document.date == "2024-03-05T09:00:00"


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


SYMBOL = '<w:rFonts w:ascii="Symbol"/>'


def test_word_boxes_equations_and_hidden_text():
    box = f"<w:txbxContent><w:p>{run('Boxed.')}</w:p></w:txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    a, b = (f"<m:r><m:t>{text}</m:t></m:r>" for text in ("a+1", "2"))
    shown = run("Shown", '<w:vanish w:val="0"/>') + run(" hidden", "<w:vanish/>") + run(": ")
    body = f"""<w:p>{shown}<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>
<m:oMath><m:f><m:num>{a}</m:num><m:den>{b}</m:den></m:f></m:oMath></w:p>"""
    assert read("docx", samples.saved(formats.word_with(body))).text == "Shown: (a+1)/2\n\nBoxed."


@pytest.mark.parametrize(
    "format, content",
    [
        (
            "docx",
            formats.bare_word(f"""<w:p>{run("2 ")}{run("m", SYMBOL)}{run("m ")}
<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r></w:p>"""),
        ),
        ("rtf", r"{\rtf1{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}2 \f1 m\f0 m {\f1\'b1}}"),
        ("rtf", r"{\rtf1{\fonttbl{\f1{\*\panose 05}Symbol;}}2 {\f1\u-3987\'6d}m \'b1}"),
        ("html", '<p>2 <span style="font-family:Symbol">m</span>m <font face=Symbol>±</font></p>'),
    ],
    ids=["docx", "rtf", "rtf in Unicode", "html"],
)
def test_the_symbol_font_is_read_as_it_is_seen(format, content):
    assert read(format, content).text == "2 μm ±"


def test_word_numbers_its_clauses():
    def level(depth, form, text):
        values = f'<w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/>'
        return f'<w:lvl w:ilvl="{depth}">{values}</w:lvl>'

    def clause(key, depth):
        number = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{key}"/></w:numPr>'
        return f"<w:p><w:pPr>{number}</w:pPr>{run('Pay.')}</w:p>"

    levels = level(0, "upperRoman", "%1.") + level(1, "lowerLetter", "%1(%2)")
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride>'
    numbering = f"""<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="0"/>{restart}</w:num>"""
    body = "".join(clause(*place) for place in [(1, 0), (1, 1), (1, 1), (1, 0), (1, 1), (2, 0)])
    document = read("docx", formats.bare_word(body, numbering=numbering))
    marks = [document.text[b.start : b.start + b.mark] for b in document.blocks]
    assert marks == ["I. ", "I(a) ", "I(b) ", "II. ", "II(a) ", "IX. "]


def test_other_formats_number_their_items():
    style = """<text:list-style style:name="L"><text:list-level-style-number text:level="1"
style:num-format="1" style:num-suffix="." text:start-value="3"/></text:list-style>"""
    items = "".join(
        f"<text:list-item><text:p>{t}</text:p></text:list-item>" for t in ("Dig.", "Sow.")
    )
    odt = formats.opendocument_with(f'<text:list text:style-name="L">{items}</text:list>', style)
    for format, content in {
        "odt": odt,
        "markdown": "3. Dig.\n3. Sow.",
        "rst": "3. Dig.\n4. Sow.",
    }.items():
        assert read(format, content).text == "3. Dig.\n\n4. Sow."


def test_a_class_makes_a_caption_only_beside_a_picture():
    credit = '<div class="credit">Loans fell by half.</div>'
    assert read("epub", formats.book([credit])).blocks[0].kind == "paragraph"
    assert read("epub", formats.book([f"<img/>{credit}"])).blocks[0].kind == "caption"


def test_the_fields_that_open_restructured_text_are_furniture():
    document = read("rst", "Title: Tiles\nCreated: 2024-02-28\n\nUse\n===\n\nRun ``it``.\n")
    assert [block.kind for block in document.blocks] == ["furniture", "heading", "paragraph"]
    assert (document.title, document.date) == ("Tiles", "2024-02-28")


def test_word_without_styles():
    lines = [
        run("Quarry survey", '<w:b/><w:sz w:val="36"/>'),
        run("Dust", "<w:b/>"),
        run("Drivers who come to the quarry must not:"),
        run("(a) leave the road."),
        run("Fines apply.", "<w:b/>"),
    ]
    document = formats.word_with("".join(f"<w:p>{line}</w:p>" for line in lines))
    found = [(kind, level) for kind, level, _ in blocks(read("docx", samples.saved(document)))]
    prose = ("paragraph", None)
    assert found == [("heading", 1), ("heading", 2), prose, ("item", 1), prose]


@pytest.mark.parametrize("between", ["<w:r><w:br/></w:r>", "</w:p><w:p>"])
def test_a_transcript_in_word(between):
    said = [("Ann Lee", 3, "We are late."), ("Bo Chan", 9, "Why?"), ("Ann Lee", 12, "It rained.")]
    body = "".join(
        f"<w:p>{run(f'{name}   0:{time:02}', '<w:b/>')}{between}{run(words)}</w:p>"
        for name, time, words in said
    )
    file = formats.word_with(body)
    file.paragraphs[0].insert_paragraph_before("Site meeting", "Title")
    document = read("docx", samples.saved(file))
    title, *turns = document.blocks
    assert title.kind == "heading"
    assert [(b.speaker, b.time, document.text[b.start + b.mark : b.end]) for b in turns] == said


@pytest.mark.parametrize("format", ["docx", "odt", "epub", "rtf", "srt", "eml"])
def test_another_kind_of_file_is_named(format):
    with pytest.raises(SummarizerError, match=f"a.{format} (is damaged|has no)"):
        read(format, "Only some plain words.")


@pytest.mark.parametrize(
    "format, library", [("docx", "mammoth"), ("pptx", "pptx"), ("rtf", "striprtf.striprtf")]
)
def test_a_missing_library_names_the_extra(monkeypatch, format, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(SummarizerError, match=r"\[files\]"):
        read(format, "")


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize("format", ["text", "markdown", "html", "rtf", "vtt", "mbox", "csv", "odt"])
def test_damaged_files_give_sound_blocks_or_a_message(format):
    causes = [fuzz_readers.check(format, fuzz_readers.case(format, n)) for n in range(25)]
    assert None in causes
