"""A PDF as text and blocks, with one form feed between pages."""

import re
import threading
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from ...errors import SummarizerError
from ...structure.document import Document
from ...structure.typeset import Bookmark, FirstPages, Line
from ..libraries import reading
from .blocks import text_and_blocks
from .glyphs import runs
from .lines import rows

MAX_PAGES = 5000
FIRST_PAGES = 3  # a cover sheet and its blank back may come before a title
MOST_BOOKMARKS = 10_000
LEAST_LETTERS_A_PAGE = 5
FEW_CHARACTERS = 60  # on a page, such as its header and number

_SENTENCE = re.compile(r"(?:\b[^\W\dA-Z]+,?\s+){3}[^\W\d]+[.!?]|\w{8}。")
_lock = threading.Lock()  # PDFium is not thread-safe, even across documents


def read_pdf(
    data: bytes, name: str, describe: Callable[[FirstPages], dict[str, Any]] | None = None
) -> Document:
    """Paragraphs keep their line wraps. `name` is for messages. `describe` gives the fields."""
    with _lock, reading(name, "a PDF"):
        import pypdfium2 as pdfium

        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise SummarizerError(
                    f"{name} is encrypted. Open it with its password and save a copy without one."
                ) from None
            raise
        with document:
            pages, stamp = _read_pages(document, name, pdfium.raw)
            bookmarks, metadata = list(_bookmarks(document)), _metadata(document)
    by_page = list(map(rows, pages))
    opening = [[line for row in page for line in row] for page in by_page[:FIRST_PAGES]]
    fields = describe(FirstPages(opening, metadata, stamp)) if describe else {}
    return Document(*text_and_blocks(by_page, bookmarks), fields.pop("title", None), fields=fields)


def _read_pages(document: Any, name: str, raw: Any) -> tuple[list[list[Line]], str]:
    """The runs of each page, and what is stamped along the margin of the first."""
    if len(document) > MAX_PAGES:
        raise SummarizerError(f"{name} has more than {MAX_PAGES:,} pages. Split it.")
    pages, turned = [], []
    for page in document:
        lines, rest = runs(page.get_textpage(), raw)
        pages.append(lines)
        turned.append(rest)
        page.close()
    # A scanner may stamp its name or a page number on every page.
    distinct = {re.sub(r"\d", "", line.text) for lines in pages for line in lines}
    enough = LEAST_LETTERS_A_PAGE * len(pages)
    letters = len(list(islice((c for text in distinct for c in text if c.isalpha()), enough)))
    if letters < enough and any(any(p.get_objects([raw.FPDF_PAGEOBJ_IMAGE])) for p in document):
        raise SummarizerError(
            f"{name} is scanned: its pages are images with no text. Run OCR on it first, "
            "for example with ocrmypdf."
        )
    if not letters:
        raise SummarizerError(
            f"{name} has no text: it is blank, scanned, or drawn as shapes. Run OCR on it first."
        )
    bare = [n for n, lines in enumerate(pages) if sum(len(x.text) for x in lines) < FEW_CHARACTERS]
    scans = [n for n in bare if _is_picture(document[n], raw)]
    _warn(name, scans, "is a picture with no text to read. If it is a scan, run OCR on it")
    wordings = [re.sub(r"\d", "", text) for text in turned]
    uses = Counter(wordings)  # a stamp recurs
    sideways = [n for n, text in enumerate(wordings) if _SENTENCE.search(text) and uses[text] < 3]
    _warn(name, sideways, "has sentences that run sideways or at a slant, which were left out")
    return pages, turned[0]


def _is_picture(page: Any, raw: Any) -> bool:
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return covered > page.get_width() * page.get_height() / 2


def _warn(name: str, pages: list[int], fault: str) -> None:
    if pages:
        numbers = ", ".join(str(page + 1) for page in pages)
        warnings.warn(
            f"{name}: {'each of pages' if pages[1:] else 'page'} {numbers} {fault}.", stacklevel=2
        )


def _metadata(document: Any) -> dict[str, str]:
    try:
        return document.get_metadata_dict()
    except UnicodeDecodeError:
        return {}


def _bookmarks(document: Any) -> Iterator[Bookmark]:
    for bookmark in islice(document.get_toc(), MOST_BOOKMARKS):
        place = bookmark.get_dest()
        if place and (page := place.get_index()) is not None:
            with suppress(UnicodeDecodeError):
                yield Bookmark(bookmark.get_title(), bookmark.level + 1, page)
