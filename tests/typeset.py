"""Make PDFs for tests. `python tests/typeset.py` rebuilds the sample PDF and docs/report.png."""

import io
import tempfile
from pathlib import Path

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

ROOT = Path(__file__).parent.parent
REPORT = ROOT / "assets" / "reports" / "tarnwick-2024.txt"
HEADER = "Tarnwick Pumps plc Annual Report and Accounts 2024"


def drawn(draw, **options):
    """The PDF that `draw(canvas)` makes."""
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True, **options)
    draw(canvas)
    canvas.save()
    return file.getvalue()


def typeset(text, columns=1, **options):
    """A page for each form feed, with its first line as the title, a header and a number."""

    def draw(canvas):
        for number, page in enumerate(text.split("\f"), 1):
            title, *paragraphs = page.strip().split("\n\n")
            canvas.setFont("Helvetica", 8)
            canvas.drawString(60, 810, HEADER)
            canvas.drawString(520, 30, str(number))
            canvas.setFont("Helvetica-Bold", 18)
            canvas.drawString(60, 750, title)
            _flow(canvas, paragraphs, columns)
            canvas.showPage()

    return drawn(draw, **options)


def _flow(canvas, paragraphs, columns):
    width, lines = 380 if columns == 1 else 220, []
    for paragraph in paragraphs:
        is_heading = len(paragraph) < 25 and not paragraph.endswith(".")
        font = "Helvetica-Bold" if is_heading else "Helvetica"
        lines += [(font, line) for line in [*simpleSplit(paragraph, font, 10, width), ""]]
    height = -(-len(lines) // columns)
    for index, (font, line) in enumerate(lines):
        canvas.setFont(font, 10)
        canvas.drawString(60 + 250 * (index // height), 720 - 13 * (index % height), line)


if __name__ == "__main__":
    from browser import start_chromium
    from commands import output

    pdf = REPORT.with_suffix(".pdf")
    pdf.write_bytes(typeset(REPORT.read_text("utf-8")))
    with tempfile.TemporaryDirectory() as folder, start_chromium(1280, 760) as chromium:
        output("report", pdf, "--words", 300, "--html", f"{folder}/report.html")
        chromium.get(f"file://{folder}/report.html")
        chromium.find_elements("css selector", "#summary a.s")[1].click()
        chromium.execute_script("scrollTo(0, 0)")
        chromium.save_screenshot(str(ROOT / "docs" / "report.png"))
