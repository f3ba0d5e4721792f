"""Flow model-written documents into PDFs, with headings, tables and running headers."""

import io
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate, Table

BODY = ParagraphStyle("body", fontName="Helvetica", fontSize=10, leading=12, spaceAfter=8)
STYLES = {
    "#": ParagraphStyle("1", BODY, fontName="Helvetica-Bold", fontSize=20, leading=24),
    "##": ParagraphStyle("2", BODY, fontName="Helvetica-Bold", fontSize=14, leading=17),
    "###": ParagraphStyle("3", BODY, fontName="Helvetica-Bold"),
    "####": ParagraphStyle("4", BODY, fontName="Helvetica-Oblique"),
    "#####": ParagraphStyle("5", BODY, fontName="Helvetica-BoldOblique"),
    ">": ParagraphStyle("indented", BODY, fontName="Helvetica-Bold", leftIndent=12),
    "^": ParagraphStyle("note", BODY, fontSize=7, leading=9),
}


class _Bookmarked(SimpleDocTemplate):
    bookmarks: dict = {}

    def afterFlowable(self, flowable):
        title = flowable.getPlainText() if isinstance(flowable, Paragraph) else ""
        if title in self.bookmarks:
            self.canv.bookmarkPage(title)
            self.canv.addOutlineEntry(title, title, self.bookmarks[title] - 1)


def flowed(source, header=None, bookmarks=None):
    """Blank lines part the blocks of `source`. A block is a heading as in Markdown, an indented one
    after ">", a note after "^", rows with "|" between their cells, "---" for a new page,
    or else a paragraph."""

    def furniture(canvas, document):
        if header:
            canvas.setFont("Helvetica", 8)
            canvas.drawString(72, 810, header(document.page))
            canvas.drawString(295, 30, str(document.page))

    file = io.BytesIO()
    document = _Bookmarked(file, invariant=True)
    document.bookmarks = bookmarks or {}
    document.build(list(map(_flowable, source.strip().split("\n\n"))), furniture, furniture)
    return file.getvalue()


def _flowable(block):
    mark, _, rest = block.partition(" ")
    if block == "---":
        return PageBreak()
    if mark in STYLES:
        return Paragraph(escape(rest), STYLES[mark])
    if "|" not in block:
        return Paragraph(escape(block), BODY)
    rows = [[cell.strip() for cell in row.split("|")] for row in block.splitlines()]
    style = [("ALIGN", (1, 0), (-1, -1), "RIGHT")]
    return Table(rows, [250, *[62] * (len(rows[0]) - 1)], 14, style, hAlign="LEFT", spaceAfter=10)
