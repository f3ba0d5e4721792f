"""The chapters of an EPUB book, in their reading order."""

import posixpath
import re
from urllib.parse import unquote

from ..errors import SummarizerError
from ..structure.document import Document
from . import markup
from .blocks import Piece, assemble
from .libraries import left_out, open_archive, parse_xml, reading
from .webpage import html_text

# XHTML may close any element so; in HTML, "<title/>" would take the whole chapter for the title.
_EMPTY = re.compile(r"<(?!br\b)(\w++)([^<>]*)/>")


def read_epub(data: bytes, name: str, max_chars: int) -> Document:
    with reading(name, "an EPUB book"):
        archive = open_archive(data, name, max_chars)
        container = parse_xml(archive.read("META-INF/container.xml"))
        path = container.find(".//{*}rootfile").get("full-path")
        package, parts = parse_xml(archive.read(path)), set(archive.namelist())
        links = {item.get("id"): item.get("href", "") for item in package.iter("{*}item")}
        pieces: list[Piece] = []
        for key in dict.fromkeys(entry.get("idref") for entry in package.iter("{*}itemref")):
            link = posixpath.normpath(posixpath.join(posixpath.dirname(path), links.get(key, key)))
            part = link if link in parts else unquote(link.partition("#")[0])
            if part in parts:
                pieces += markup.pieces(markup.parse(_source(archive.read(part), name), name))
            else:
                left_out(name, f"the chapter {part!r}, which the book lacks")
        return assemble(pieces, package.findtext(".//{*}title"))


def _source(chapter: bytes, name: str) -> str:
    try:
        return _EMPTY.sub(r"<\1\2></\1>", html_text(chapter, name, None))
    except SummarizerError:
        raise SummarizerError(f"{name} is copy-protected or damaged. Give another copy.") from None
