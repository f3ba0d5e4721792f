"""One model-written notice with every kind of block, in each format that has structure."""

import io
import zipfile

import samples

from spacy_summ.readers.formats import Reading, extract

MARKDOWN = """# Quarry survey

## Dust

The air held 3 × 10<sup>4</sup> grains, the most on record.[^1] It opens on ~~2 May~~ 9 May.

Drivers must not:

- leave the road;
    - even to turn;
- run with an open load.

> The dust is harmless, the owner said.

| Gate | 2023 | 2024 |
|---|---|---|
| North | | 12 |

[^1]: Records began in 1990.
"""
BODY = """<h1>Quarry survey</h1><h2>Dust</h2>
<p>The air held 3 × 10<sup>4</sup> grains, the most on record.<a href="#n"><sup>1</sup></a>
It opens on <del>2 May</del> <ins>9 May</ins>.</p><p>Drivers must not:</p>
<ul><li>leave the road;<ul><li>even to turn;</li></ul></li><li>run with an open load.</li></ul>
<blockquote><p>The dust is harmless, the owner said.</p></blockquote>
<table><tr><th>Gate</th><th>2023</th><th>2024</th></tr>
<tr><td colspan="2">North</td><td>12</td></tr></table>
<div role="doc-endnotes"><p id="n">Records began in 1990.</p></div>"""
BLOCKS = [
    ("heading", 1, "# Quarry survey"),
    ("heading", 2, "## Dust"),
    ("paragraph", None, "The air held 3 × 10⁴ grains, the most on record. It opens on 9 May."),
    ("paragraph", None, "Drivers must not:"),
    ("item", 1, "- leave the road;"),
    ("item", 2, "- even to turn;"),
    ("item", 1, "- run with an open load."),
    ("quote", None, "The dust is harmless, the owner said."),
    ("row", 0, "| Gate | 2023 | 2024 |"),
    ("row", None, "| North | | 12 |"),
    ("note", None, "Records began in 1990."),
]
RTF = r"""{\rtf1\ansi{\fonttbl{\f0 Arial;}}
{\pard\outlinelevel0 Quarry survey\par}
\pard The air held 3 \'d7 10{\super 4} grains. It opens on \strike 2 May\strike0  9 May.\par
\trowd\cellx1\cellx2\cellx3\pard\intbl North\cell\cell 12\cell\row
\pard {\v Hidden. }The end \u-10179?\u-8704?\par}"""


def read(format, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return extract(data, f"a.{format}", format, Reading(**options))


def blocks(document):
    return [(b.kind, b.level, document.text[b.start : b.end]) for b in document.blocks]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return file.getvalue()


def word_with(body):
    """A document with these paragraphs, as XML."""
    import docx
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    document = docx.Document()
    other = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    document.element.body[:0] = parse_xml(f"<w:body {nsdecls('w', 'm')} {other}>{body}</w:body>")
    return document


def bare_word(body, **parts):
    """The least that is a Word file. `parts` are more XML by name, such as `numbering`."""
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    parts["document"] = f"<w:body>{body}</w:body>"
    return zipped({f"word/{k}.xml": f"<w:{k} {space}>{xml}</w:{k}>" for k, xml in parts.items()})


def word():
    import docx
    from docx.opc.constants import RELATIONSHIP_TYPE
    from docx.opc.packuri import PackURI
    from docx.opc.part import Part
    from docx.oxml.ns import nsdecls

    document = docx.Document()
    document.add_heading("Quarry survey", 0)
    document.add_heading("Dust", 1)
    paragraph = document.add_paragraph("The air held 3 × 10")
    paragraph.add_run("4").font.superscript = True
    paragraph.add_run(" grains, the most on record.")
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run(" It opens on ")
    paragraph.add_run("2 May").font.strike = True
    paragraph.add_run(" 9 May.")
    document.add_paragraph("Drivers must not:")
    styles = ["List Bullet", "List Bullet 2", "List Bullet", "Quote"]
    for (_, _, text), style in zip(BLOCKS[4:], styles):
        document.add_paragraph(text.removeprefix("- "), style)
    head, row = document.add_table(2, 3).rows
    for cell, text in zip(head.cells, ["Gate", "2023", "2024"]):
        cell.paragraphs[0].add_run(text).bold = True
    row.cells[0].merge(row.cells[1]).text, row.cells[2].text = "North", "12"
    note = "<w:footnote><w:p><w:r><w:t>Records began in 1990.</w:t></w:r></w:p></w:footnote>"
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    return samples.saved(document)


def opendocument():
    def item(text, inner=""):
        return f"<text:list-item><text:p>{text}</text:p>{inner}</text:list-item>"

    def row(*cells):
        own = "".join(f"<table:table-cell><text:p>{c}</text:p></table:table-cell>" for c in cells)
        return f"<table:table-row>{own}</table:table-row>"

    nested = f"<text:list>{item('even to turn;')}</text:list>"
    styles = """
<style:style style:name="T1"><style:text-properties style:text-position="super 58%"/></style:style>
<style:style style:name="T2"><style:text-properties style:text-line-through-style="solid"/>
</style:style>"""
    body = f"""
<text:p text:style-name="Title">Quarry survey</text:p><text:h text:outline-level="1">Dust</text:h>
<text:p>The air held 3 × 10<text:span text:style-name="T1">4</text:span> grains, the most on
record.<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Records began
in 1990.</text:p></text:note-body></text:note> It opens<text:s/>on
<text:span text:style-name="T2">2 May</text:span> 9 May.</text:p><text:p>Drivers must not:</text:p>
<text:list>{item("leave the road;", nested)}{item("run with an open load.")}</text:list>
<text:p text:style-name="Quotations">The dust is harmless, the owner said.</text:p>
<table:table><table:table-header-rows>{row("Gate", 2023, 2024)}</table:table-header-rows>
{row("North", "", 12)}</table:table>"""
    return opendocument_with(body, styles)


def opendocument_with(body, styles=""):
    names = ("office", "text", "style", "table")
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in names)
    content = f"""<office:document-content {spaces}>
<office:automatic-styles>{styles}</office:automatic-styles>
<office:body><office:text>{body}</office:text></office:body></office:document-content>"""
    styles = f"<office:document-styles {spaces}/>"
    kind = "application/vnd.oasis.opendocument.text"
    return zipped({"mimetype": kind, "content.xml": content, "styles.xml": styles})


def book(chapters=None):
    """Its files are in the opposite of the reading order."""
    chapters = chapters or [BODY[: BODY.index("<ul>")], BODY[BODY.index("<ul>") :]]
    numbers = range(len(chapters))
    kind = 'media-type="application/xhtml+xml"'
    items = "".join(f'<item id="c{n}" href="{n}.xhtml" {kind}/>' for n in reversed(numbers))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    package = f"""<package xmlns="http://www.idpf.org/2007/opf" version="3.0">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Quarry survey</dc:title></metadata>
<manifest>{items}</manifest><spine>{spine}</spine></package>"""
    container = """<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>
<rootfile full-path="book.opf" media-type="application/oebps-package+xml"/>
</rootfiles></container>"""
    page = '<?xml version="1.0"?><html><head><title/></head><body>{}</body></html>'
    pages = {f"{n}.xhtml": page.format(chapters[n]) for n in reversed(numbers)}
    top = {"mimetype": "application/epub+zip", "META-INF/container.xml": container}
    return zipped({**top, "book.opf": package, **pages})


def workbook(**sheets):
    import openpyxl

    file = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = file.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return samples.saved(file)


STRUCTURED = {
    "markdown": lambda: MARKDOWN,
    "html": lambda: f"<html><body><nav>Home</nav><article>{BODY}</article></body></html>",
    "docx": word,
    "odt": opendocument,
    "epub": book,
}
