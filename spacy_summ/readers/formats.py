"""Which format a file is in, and the text of the formats that hold one document."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from typing import Any

from ..errors import SummarizerError
from ..structure.document import Document
from ..structure.typeset import FirstPages
from .libraries import check_markup
from .streams import MAX_CHARS, decode, too_large

SUFFIXES = {
    "text": (".txt", ".text", ""),
    "markdown": (".md", ".markdown"),
    "rst": (".rst",),
    "html": (".html", ".htm", ".xhtml"),
    "pdf": (".pdf",),
    "docx": (".docx",),
    "pptx": (".pptx",),
    "odt": (".odt",),
    "rtf": (".rtf",),
    "epub": (".epub",),
    "vtt": (".vtt",),
    "srt": (".srt",),
    "eml": (".eml",),
    "mbox": (".mbox",),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "csv": (".csv", ".tsv"),
    "xlsx": (".xlsx", ".xlsm"),
    "parquet": (".parquet", ".pq"),
    "spacy": (".spacy",),
}
WITH_PICTURES = ("pdf", "docx", "pptx", "odt", "rtf", "epub", "eml", "mbox")
SINGLE = ("text", "markdown", "rst", "html", "vtt", "srt", *WITH_PICTURES)
HEAD_BYTES = 4096

_FORMATS = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes}
# The module of each format's reader, which is imported only when it is needed.
_ZIPPED = {"docx": "word", "pptx": "slides", "odt": "opendocument", "epub": "ebook"}
_MARKED_UP = {"markdown": "markdown", "rst": "restructured", "html": "webpage", "rtf": "richtext"}
_ZIP, _TEXT = rb"PK\x03\x04", rb"(?:\xef\xbb\xbf)?\s*"
_MAIL_HEADERS = rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*?(?i:MIME-Version|Message-ID|Received):"
_SIGNATURES = {
    "pdf": rb"%PDF-\d",
    "epub": _ZIP + rb"(?s:.{26})mimetype.{0,40}application/epub",
    "odt": _ZIP + rb"(?s:.{26})mimetype.{0,40}application/vnd.oasis.opendocument.text",
    "xlsx": _ZIP + rb"(?s:.*)xl/(?:_rels/|theme/|workbook|worksheets/)",
    "pptx": _ZIP + rb"(?s:.*)ppt/(?:_rels/|presentation|slide)",
    "docx": _ZIP,
    "parquet": rb"PAR1\x15",
    "rtf": rb"\{\\rtf",
    "html": _TEXT + rb"<(?i:!doctype html|html[\s>])",
    "vtt": _TEXT + rb"WEBVTT\b",
    "srt": _TEXT + rb"\d+\s+\d\d:\d\d:\d\d,\d+ *-->",
    "mbox": rb"From \S+ .*\d:\d\d.*\n[\w-]+:",
    "eml": _MAIL_HEADERS,
}


@dataclass(frozen=True)
class Reading:
    """How to read the user's files."""

    format: str | None = None
    """Wins over each file's suffix."""
    text_column: str = "text"
    id_column: str = "id"
    max_chars: int = MAX_CHARS
    default_format: str = "text"
    """For standard input, and for a file whose suffix says nothing."""
    encoding: str | None = None
    """Of text that is not Unicode. Wins over what a page declares."""
    group_by: str | None = None
    """The column whose values sort rows into tasks."""
    reference_column: str | None = None
    """The column of summaries, if it has none of the usual names."""
    describe_pdf: Callable[[FirstPages], dict[str, Any]] | None = None
    """Finds a PDF's title and other fields, as `papers.describe_pdf` does."""

    def __post_init__(self) -> None:
        try:
            b"a".decode(self.encoding or "utf-8", "ignore")
        except (LookupError, TypeError, ValueError):
            raise SummarizerError(
                f"There is no encoding {self.encoding!r}. Give a name such as 'cp1254' or 'gbk'."
            ) from None


def suffix_of(path: str) -> str:
    return PurePath(path.lower().removesuffix(".gz").removesuffix(".gzip")).suffix


def is_known(path: str) -> bool:
    return suffix_of(path) in _FORMATS


def format_of(path: str, head: bytes, options: Reading) -> str:
    suffix = suffix_of(path)
    named = _FORMATS.get(suffix, options.default_format) if suffix else options.default_format
    signed = (name for name, signature in _SIGNATURES.items() if re.match(signature, head))
    return options.format or (next(signed, named) if named == "text" else named)


def extract(data: bytes, name: str, format: str, options: Reading) -> Document:
    document = _read(data, name, format, options)
    if len(document.text) > options.max_chars:
        raise too_large(name, options.max_chars)
    if not document.text.strip() and format in _ZIPPED | _MARKED_UP and len(data.strip()) > 3:
        raise SummarizerError(
            f"{name} has no text that can be read. Pictures, scripts and menus are not read: "
            "copy its text into a plain file."
        )
    return document


def _read(data: bytes, name: str, format: str, options: Reading) -> Document:
    if format == "pdf":
        from .pdf import read_pdf

        return read_pdf(data, name, options.describe_pdf)
    if module := (_ZIPPED | _MARKED_UP).get(format):
        read = getattr(import_module(f".{module}", __package__), f"read_{format}")
        if format in _ZIPPED:
            return read(data, name, options.max_chars)
        check_markup(data, name, options.max_chars)
        return read(data, name, options.encoding)
    if format in ("eml", "mbox"):
        from .messages import read_mail

        return read_mail(data, name, options.max_chars, options.encoding)
    text = decode(data, name, options.encoding)
    if format in ("vtt", "srt"):
        from .captions import read_captions

        return read_captions(text, name)
    return Document(text)
