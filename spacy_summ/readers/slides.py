"""The slides of a PowerPoint file, each under its title and with its speaker's notes."""

import io
from collections.abc import Iterator
from typing import Any

from ..structure.document import ITEM, PARAGRAPH, Document
from .blocks import ITEM_MARK, Piece, Row, assemble, heading, table
from .equations import equation_text
from .inline import Run, Style, in_font, plain_text
from .libraries import left_out, open_archive, reading

_MARGINS = ("DATE", "FOOTER", "HEADER", "SLIDE_NUMBER")
_DIAGRAM = ".//a:graphicData[contains(@uri, 'diagram')]"


def read_pptx(data: bytes, name: str, max_chars: int) -> Document:
    with reading(name, "a PPTX file"):
        import pptx
        from lxml import etree

        open_archive(data, name, max_chars)
        pieces: list[Piece] = []
        for number, slide in enumerate(pptx.Presentation(io.BytesIO(data)).slides, 1):
            if slide.element.get("show") in ("0", "false"):
                left_out(name, f"the hidden slide {number}")
                continue
            if slide.element.xpath(_DIAGRAM):
                left_out(name, f"a diagram on slide {number}")
            # python-pptx skips a shape that comes with a picture of it, for older programs.
            etree.strip_elements(slide.element, "{*}Fallback")
            etree.strip_tags(slide.element, "{*}AlternateContent", "{*}Choice")
            title = slide.shapes.title
            words = " ".join(piece.text for piece in _paragraphs(title and title.text_frame))
            body = list(_shapes(shape for shape in slide.shapes if shape != title))
            body += _paragraphs(slide.has_notes_slide and slide.notes_slide.notes_text_frame)
            # Without a heading of its own, a slide would be read under the title before it.
            if words or (body and pieces):
                pieces.append(heading(words or f"Slide {number}", 1))
            pieces += body
        return assemble(pieces)


def _shapes(shapes: Any) -> Iterator[Piece]:
    for shape in shapes:
        role = shape.placeholder_format.type.name if shape.is_placeholder else None
        if hasattr(shape, "shapes"):
            yield from _shapes(shape.shapes)
        elif getattr(shape, "has_table", False):
            yield from table(list(_rows(shape.table)))
        elif shape.has_text_frame and role not in _MARGINS:
            yield from _paragraphs(shape.text_frame, is_list=role in ("BODY", "OBJECT"))


def _rows(grid: Any) -> Iterator[Row]:
    for i, row in enumerate(grid.rows):
        unspanned = (cell for cell in row.cells if not cell.is_spanned)
        cells = [(list(_paragraphs(c.text_frame)), c.span_width, c.span_height) for c in unspanned]
        yield Row(cells, i == 0 and grid.first_row)


def _paragraphs(frame: Any, is_list: bool = False) -> Iterator[Piece]:
    for paragraph in frame.paragraphs if frame else ():
        # python-pptx has no public name for whether a run is raised or struck out.
        runs = paragraph._p.xpath("a:r | a:br | a:fld | *[local-name()='m']")
        if text := plain_text(map(_run, runs)).strip():
            level = paragraph.level + 1
            yield Piece(ITEM, text, level, ITEM_MARK) if is_list else Piece(PARAGRAPH, text)


def _run(element: Any) -> Run:
    if element.tag.endswith("}m"):
        return Style.PLAIN, equation_text(element)
    text = "\n" if element.tag.endswith("}br") else element.findtext("{*}t", "")
    look: Any = next(element.iter("{*}rPr"), {})
    fonts = {e.tag.split("}")[1]: e.get("typeface") for e in element.iter("{*}latin", "{*}sym")}
    if look.get("strike", "noStrike") != "noStrike":
        return Style.GONE, text
    text = "".join(in_font(c, fonts.get("sym" if c >= "\uf000" else "latin")) for c in text)
    height = float(look.get("baseline", "0").rstrip("%"))
    return (Style.RAISED if height > 0 else Style.LOWERED if height else Style.PLAIN), text
