"""Which format a file is in, and the text of the formats that hold one document."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from ..structure.document import Document
from .streams import MAX_CHARS, decode, too_large

SUFFIXES = {
    "text": (".txt", ".text", ".rst", ""),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "pdf": (".pdf",),
    "docx": (".docx",),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "csv": (".csv", ".tsv"),
    "parquet": (".parquet", ".pq"),
    "spacy": (".spacy",),
}
SINGLE = ("text", "markdown", "html", "pdf", "docx")

_FORMATS = {suffix: name for name, suffixes in SUFFIXES.items() for suffix in suffixes}
_SIGNATURES = {
    "pdf": re.compile(rb"%PDF-\d"),
    "docx": re.compile(rb"PK\x03\x04"),
    "html": re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html[\s>])", re.IGNORECASE),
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


def suffix_of(path: str) -> str:
    return PurePath(path.lower().removesuffix(".gz")).suffix


def is_known(path: str) -> bool:
    return suffix_of(path) in _FORMATS


def format_of(path: str, head: bytes, options: Reading) -> str:
    suffix = suffix_of(path)
    named = _FORMATS.get(suffix, options.default_format) if suffix else options.default_format
    signed = (name for name, signature in _SIGNATURES.items() if signature.match(head))
    return options.format or (next(signed, named) if named == "text" else named)


def extract(data: bytes, name: str, format: str, options: Reading) -> Document:
    if format == "markdown":
        from .markdown import read_markdown

        document = Document(read_markdown(data, name))
    elif format == "html":
        from .webpage import read_html

        document = Document(read_html(data, name))
    elif format == "pdf":
        from .pdf import read_pdf

        document = Document(read_pdf(data, name))
    elif format == "docx":
        from .word import read_docx

        document = Document(read_docx(data, name, options.max_chars))
    else:
        document = Document(decode(data, name))
    if len(document.text) > options.max_chars:
        raise too_large(name, options.max_chars)
    return document
