"""A PDF as running text, with one form feed between pages."""

import ctypes
import math
import re
import threading
from collections.abc import Iterator
from statistics import median
from typing import Any

from ..errors import SummarizerError
from .pdf_layout import Line, running_text

MAX_PAGES = 5000
LEAST_LETTERS_A_PAGE = 5
SHORTEST_COLUMN = 12  # characters

_LINE = re.compile(r"[^\s\x02][^\r\n\x02]*\x02?")  # PDFium marks a line-end hyphen as \x02
_PROSE = re.compile(r"[^\W\d]{3}")
_WORD = re.compile(r"\S+")
_LAST_DIGITS = re.compile(r"(?<!\S)\S+\d(?=[.,;:)]?(?!\S))")
_RAISED = dict(zip("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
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
    codes = (raw.FPDFText_GetUnicode(textpage.raw, i) for i in range(textpage.count_chars()))
    text = "".join(chr(code) if code < 0x110000 else " " for code in codes)
    turned: dict[int, list[Line]] = {}
    for match in _LINE.finditer(text):
        glyphs = _Glyphs(textpage, raw, match.start())
        for first, end in _columns(text, match.start(), match.end(), glyphs):
            if spelled := _spelled(_with_raised_marks(text, first, end, glyphs)):
                last = first + len(text[first:end].rstrip()) - 1
                inner = [i for i in range(first, end) if text[i].isalnum()] or [first]
                samples = [inner[len(inner) * n // 4] for n in range(4)]
                size, baseline = sorted(map(glyphs.size_and_baseline, samples))[2]
                left, right = glyphs.sides(first)[0], glyphs.sides(last)[1]
                fonts = frozenset(map(glyphs.font, samples))
                line = Line(spelled, left, baseline - size, max(left, right), baseline, fonts)
                turned.setdefault(glyphs.turns, []).append(line)
    return max(turned.values(), key=lambda lines: sum(len(x.text) for x in lines), default=[])


def _columns(text: str, start: int, end: int, glyphs: "_Glyphs") -> Iterator[tuple[int, int]]:
    """Part lines of prose that were drawn across a gutter. The rows of tables stay whole."""
    words = list(_WORD.finditer(text, start, end))
    if len(words) > 5 and 3 * sum(word[0][-1].isdigit() for word in words) < len(words):
        gaps = [
            glyphs.sides(after.start())[0] - glyphs.sides(word.end() - 1)[1]
            for word, after in zip(words, words[1:])
        ]
        gutter = max(3 * median(gaps), glyphs.size_and_baseline(start)[0])
        for index, gap in enumerate(gaps):
            is_wide = gap > gutter and words[index].end() - start > SHORTEST_COLUMN
            if is_wide and _PROSE.search(text, words[index].end(), end):
                yield start, words[index].end()
                start = words[index + 1].start()
    yield start, end


def _with_raised_marks(text: str, start: int, end: int, glyphs: "_Glyphs") -> str:
    """Keep a footnote's number out of the word before it: "in 2009³", not "in 20093"."""
    characters = list(text[start:end])
    for match in _LAST_DIGITS.finditer(text, start, end):
        size, baseline = glyphs.size_and_baseline(match.start())
        for index in range(match.end() - 1, match.start(), -1):
            own_size, own_baseline = glyphs.size_and_baseline(index)
            if text[index] not in _RAISED or own_size > 0.85 * size or own_baseline >= baseline:
                break
            characters[index - start] = _RAISED[text[index]]
    return "".join(characters)


def _spelled(text: str) -> str:
    text = _SURROGATES.sub(lambda m: m[0].encode("utf-16", "surrogatepass").decode("utf-16"), text)
    return _CONTROLS.sub("", text).replace("\x02", "-").strip()


class _Glyphs:
    """The characters of one line, placed as its reader holds the page; y grows downward."""

    def __init__(self, textpage: Any, raw: Any, first: int) -> None:
        self.textpage, self.raw = textpage, raw
        matrix = self._matrix(first)
        self.turns = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
        self._upright = (-1j) ** self.turns

    def sides(self, index: int) -> list[float]:
        left, low, right, high = self.textpage.get_charbox(index, loose=True)
        corners = complex(left, low), complex(right, high)
        return sorted((corner * self._upright).real for corner in corners)

    def size_and_baseline(self, index: int) -> tuple[float, float]:
        x, y, matrix = ctypes.c_double(), ctypes.c_double(), self._matrix(index)
        self.raw.FPDFText_GetCharOrigin(self.textpage.raw, index, x, y)
        nominal = self.raw.FPDFText_GetFontSize(self.textpage.raw, index)
        size = abs(nominal) * math.hypot(matrix.c, matrix.d)
        return size, -(complex(x.value, y.value) * self._upright).imag

    def font(self, index: int) -> bytes:
        name = ctypes.create_string_buffer(128)
        self.raw.FPDFText_GetFontInfo(self.textpage.raw, index, name, len(name), None)
        return name.value.rpartition(b"+")[2]  # a subset's prefix differs from page to page

    def _matrix(self, index: int) -> Any:
        matrix = self.raw.FS_MATRIX()
        self.raw.FPDFText_GetMatrix(self.textpage.raw, index, matrix)
        return matrix
