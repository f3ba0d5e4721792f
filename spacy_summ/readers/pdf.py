"""A PDF as running text, with one form feed between pages."""

import ctypes
import math
import re
import threading
from collections import Counter
from typing import Any

from ..errors import SummarizerError
from .pdf_layout import Line, running_text

MAX_PAGES = 5000
LEAST_LETTERS_A_PAGE = 5

_LINE = re.compile(r"[^\s\x02][^\r\n\x02]*\x02?")  # PDFium marks a line-end hyphen as \x02
_CONTROLS = re.compile("[\x00\x01\x03-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_SURROGATES = re.compile("[\ud800-\udbff][\udc00-\udfff]")
_lock = threading.Lock()  # PDFium is not thread-safe, even across documents


def read_pdf(data: bytes, name: str) -> str:
    """The text of a PDF in reading order, without running headers and page numbers.

    Paragraphs are set apart by a blank line and keep their line wraps. `name` is for messages.
    """
    try:
        import pypdfium2 as pdfium
    except ImportError:
        raise SummarizerError(
            f"Reading {name} needs the 'files' extra. Try: pip install 'spacy-summ[files]'"
        ) from None
    with _lock:
        try:
            with pdfium.PdfDocument(data) as document:
                pages = _read_pages(document, name, pdfium.raw)
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise SummarizerError(
                    f"{name} is encrypted. Open it with its password and save a copy without one."
                ) from None
            raise SummarizerError(
                f"{name} is damaged, or is not a PDF. Download or export it again."
            ) from None
    return running_text(pages)


def _read_pages(document: Any, name: str, raw: Any) -> list[list[Line]]:
    if len(document) > MAX_PAGES:
        raise SummarizerError(f"{name} has more than {MAX_PAGES:,} pages. Split it.")
    pages, has_images = [], False
    for page in document:
        pages.append(_lines(page.get_textpage(), raw))
        has_images = has_images or any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        page.close()
    # A scanner may stamp its name or a page number on every page.
    distinct = {re.sub(r"\d", "", line.text) for lines in pages for line in lines}
    letters = sum(character.isalpha() for text in distinct for character in text)
    if has_images and letters < LEAST_LETTERS_A_PAGE * len(pages):
        raise SummarizerError(
            f"{name} is scanned: its pages are images with no text. Run OCR on it first, "
            "for example with ocrmypdf."
        )
    if not letters:
        raise SummarizerError(
            f"{name} has no text: it is blank, scanned, or drawn as shapes. Run OCR on it first."
        )
    return pages


def _lines(textpage: Any, raw: Any) -> list[Line]:
    """The lines that run in the page's main direction; the rest are tabs and stamps."""
    # Read by character, since the offsets of PDFium's own string do not match its boxes.
    handle = textpage.raw
    codes = (raw.FPDFText_GetUnicode(handle, i) for i in range(textpage.count_chars()))
    text = "".join(chr(code) if code < 0x110000 else " " for code in codes)
    turned: dict[int, list[Line]] = {}
    for match in _LINE.finditer(text):
        first, last = match.start(), match.start() + len(match.group().rstrip()) - 1
        turns = round(raw.FPDFText_GetCharAngle(handle, first) / (math.pi / 2)) % 4
        inner = [i for i in range(first, last + 1) if text[i].isalnum()] or [first]
        samples = [inner[len(inner) * n // 4] for n in (1, 2, 3)]
        boxes = [_box(textpage, i, turns) for i in (first, last, *samples)]
        _, top, _, bottom = sorted(boxes[2:], key=lambda box: box[3] - box[1])[1]
        left, right = min(box[0] for box in boxes), max(box[2] for box in boxes)
        fonts = frozenset(_font(handle, i, raw) for i in (inner[0], *samples))
        if spelled := _spelled(match.group()):
            turned.setdefault(turns, []).append(Line(spelled, left, top, right, bottom, fonts))
    sizes = Counter({key: sum(len(line.text) for line in lines) for key, lines in turned.items()})
    return turned[sizes.most_common(1)[0][0]] if turned else []


def _spelled(text: str) -> str:
    text = _SURROGATES.sub(lambda m: m[0].encode("utf-16", "surrogatepass").decode("utf-16"), text)
    return _CONTROLS.sub("", text).replace("\x02", "-").strip()


def _box(textpage: Any, index: int, turns: int) -> tuple[float, float, float, float]:
    """Left, top, right and bottom as the reader of that line holds the page; y grows downward."""
    left, low, right, high = textpage.get_charbox(index, loose=True)
    top, bottom = -high, -low
    for _ in range(turns):
        left, top, right, bottom = top, -right, bottom, -left
    return left, top, right, bottom


def _font(handle: Any, index: int, raw: Any) -> bytes:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(handle, index, name, len(name), None)
    return name.value.rpartition(b"+")[2]  # a subset's prefix differs from page to page
