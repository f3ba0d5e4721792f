"""The chapters of an EPUB book, in their reading order."""

import io
import re

from ..errors import SummarizerError
from ..structure.document import Document
from . import markup
from .blocks import Piece, assemble
from .libraries import check_archive, reading
from .webpage import html_text

# XHTML may close any element so; in HTML, "<title/>" would take the whole chapter for the title.
_EMPTY = re.compile(r"<(?!br\b)(\w++)([^<>]*)/>")


def read_epub(data: bytes, name: str, max_chars: int) -> Document:
    with reading(name, "an EPUB book"):
        from fast_ebook import epub

        check_archive(data, name, max_chars)
        book = epub.read_epub(io.BytesIO(data))
        pieces: list[Piece] = []
        for key in dict.fromkeys(key for key, _ in book.get_spine()):
            chapter = book.get_item_with_id(key)
            if chapter is None:
                raise ValueError(f"it lacks its part {key!r}")
            pieces += markup.pieces(markup.parse(_source(chapter.get_content(), name)))
        titles = book.get_metadata("DC", "title")
        return assemble(pieces, titles[0][0] if titles else None)


def _source(chapter: bytes, name: str) -> str:
    try:
        return _EMPTY.sub(r"<\1\2></\1>", html_text(chapter, name, None))
    except SummarizerError:
        raise SummarizerError(f"{name} is copy-protected or damaged. Give another copy.") from None
