"""The body of a Word document, as it reads with its tracked changes accepted."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from typing import Any

from .blocks import heading, join_blocks, list_item, table_row
from .libraries import reading
from .streams import byte_limit, too_large

MAX_UNPACKED = 1 << 29  # pictures included

_HEADING_STYLE = re.compile(r"title|heading (\d)")
_OUTSIDE_THE_FLOW = "ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent"
_RUNS = f".//w:r[not({_OUTSIDE_THE_FLOW} or w:rPr/w:vanish)]"


def read_docx(data: bytes, name: str, max_chars: int) -> str:
    with reading(name, "a DOCX file"):
        import docx

        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        markup = sum(part.file_size for part in parts if "/media/" not in part.filename)
        unpacked = sum(part.file_size for part in parts)
        if markup > byte_limit(max_chars) or unpacked > markup + MAX_UNPACKED:
            raise too_large(name, max_chars)
        document = docx.Document(io.BytesIO(data))
        styles = {style.style_id: (style.name or "").lower() for style in document.styles}
        return join_blocks(_blocks(document.element.body, styles))


def _blocks(parent: Any, styles: Mapping[str, str]) -> Iterator[str]:
    # Not `Document.paragraphs`: it leaves out tables, content controls and inserted text.
    for element in parent.iterchildren("{*}*"):
        if element.tag.endswith("}p"):
            yield _paragraph(element, styles.get(element.style, ""))
        elif element.tag.endswith("}tr"):
            yield table_row([join_blocks(_blocks(cell, styles)) for cell in element])
        else:
            yield from _blocks(element, styles)


def _paragraph(element: Any, style: str) -> str:
    if style.startswith("toc "):
        return ""
    text = "".join(run.text for run in element.xpath(_RUNS))
    if match := _HEADING_STYLE.fullmatch(style):
        return heading(text, int(match[1] or 1))
    is_listed = style.startswith(("list bullet", "list number")) or element.xpath("w:pPr/w:numPr")
    return list_item(text) if is_listed else text
