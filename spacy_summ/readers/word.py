"""The body and notes of a Word document, as it reads with its tracked changes accepted."""

import io
import re
from collections.abc import Iterator
from typing import Any

from ..structure.document import CAPTION, CODE, NOTE, PARAGRAPH, QUOTE, REFERENCE, Document
from ..structure.headings.looks import Look
from .blocks import WIDEST_SPAN, Piece, Row, heading, list_item, table
from .equations import equation_text
from .inline import Run, Style, plain_text
from .libraries import check_archive, reading
from .unstyled import typed_document

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_HEADING_STYLE = re.compile(r"heading (\d)")
_LIST_STYLE = re.compile(r"list (?:bullet|number)(?: (\d))?")
_KINDS = {
    **dict.fromkeys(("quote", "intense quote", "block text", "quotations"), QUOTE),
    **dict.fromkeys(("caption", "image caption", "table caption"), CAPTION),
    **dict.fromkeys(("code", "source code", "html preformatted", "macro"), CODE),
    **dict.fromkeys(("bibliography", "endnote bibliography"), REFERENCE),
}
_CONTENTS = ("toc ", "table of figures", "index ")
# "Fallback" repeats a text box for older programs, and "rt" is a reading aid above a word.
_UNREAD = {"del", "moveFrom", "Fallback", "rt", "pPr", "rPr", "sdtPr", "sectPr"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SCRIPTS = {"superscript": Style.RAISED, "subscript": Style.LOWERED}
_OFF = ("0", "false", "off", "none")
_LONGEST_HEADING = 150  # characters; contracts give whole clauses a level in the outline
_BODY_LEVEL = 9  # of the outline

Properties = dict[str, str]


def read_docx(data: bytes, name: str, max_chars: int) -> Document:
    with reading(name, "a DOCX file"):
        import docx
        from docx.oxml import parse_xml

        check_archive(data, name, max_chars)
        document = docx.Document(io.BytesIO(data))
        reader = _Reader(document.styles.element, document.element.body)
        pieces = list(reader.blocks(document.element.body))
        for relation in document.part.rels.values():
            if relation.reltype.endswith(("/footnotes", "/endnotes")):
                notes = reader.blocks(parse_xml(relation.target_part.blob))
                pieces += [Piece(NOTE, note.text) for note in notes]
        return typed_document(pieces, reader.looks)


class _Reader:
    def __init__(self, styles: Any, body: Any) -> None:
        self.styles = {style.get(W + "styleId"): style for style in styles.iter(W + "style")}
        self.inherited: dict[str | None, Properties] = {}
        self.looks: dict[str, Look] = {}
        used = {style.get(W + "val") for style in body.iter(W + "pStyle")}
        self.has_title = any(self.style(key).get("name") == "title" for key in used)

    def style(self, key: str | None) -> Properties:
        """With what it takes from the styles that it is based on."""
        if key not in self.inherited:
            self.inherited[key] = {}  # ends a circle of styles
            if (style := self.styles.get(key)) is not None:
                own = _properties(style, style.find(W + "pPr"), style.find(W + "rPr"))
                own["name"] = own.get("name", "").lower()
                if match := _HEADING_STYLE.fullmatch(own["name"]):
                    own["outlineLvl"] = str(int(match[1]) - 1)
                self.inherited[key] = self.style(own.get("basedOn")) | own
        return self.inherited[key]

    def blocks(self, parent: Any) -> Iterator[Piece]:
        # Not `Document.paragraphs`: it leaves out tables, content controls and inserted text.
        for element in parent.iterchildren("{*}*"):
            if element.tag == W + "p":
                yield from self.paragraph(element)
            elif element.tag == W + "tbl":
                rows = _within(element, W + "tr")
                yield from table([self.row(row, i == 0) for i, row in enumerate(rows)])
            elif _name(element) not in _UNREAD:
                yield from self.blocks(element)

    def row(self, row: Any, is_first: bool) -> Row:
        own = _properties(row.find(W + "trPr"))
        cells: list[list[Piece]] = [[] for _ in range(_number(own, "gridBefore", 0))]
        for cell in _within(row, W + "tc"):
            width = _number(_properties(cell.find(W + "tcPr")), "gridSpan", 1)
            cells += [list(self.blocks(cell)), *([] for _ in range(width - 1))]
        looks = (self.looks.get(piece.text) for cell in cells for piece in cell)
        is_bold = is_first and all(look and look.is_bold for look in looks)
        return Row(cells, is_bold or _is_on(own, "tblHeader"))

    def paragraph(self, element: Any) -> Iterator[Piece]:
        own = _properties(element.find(W + "pPr"))
        properties = self.style(own.get("pStyle")) | own
        found: list[tuple[Properties, str]] = []
        boxes: list[Any] = []
        self.runs(element, properties, found, boxes)
        runs: list[Run] = [(_style(run), text) for run, text in found]
        text = plain_text(runs).strip()
        if text and not properties.get("name", "").startswith(_CONTENTS):
            seen = [run for run, words in found if words.strip() and _style(run) is Style.PLAIN]
            size = min((_number(run, "sz", 0, 999) for run in seen), default=0)
            self.looks[text] = Look(size, bool(seen) and all(_is_on(run, "b") for run in seen))
            yield self.piece(text, properties)
        for box in boxes:
            yield from self.blocks(box)

    def runs(
        self, parent: Any, outer: Properties, found: list[tuple[Properties, str]], boxes: list[Any]
    ) -> None:
        for element in parent.iterchildren("{*}*"):
            name = _name(element)
            if element.tag == W + "t":
                found.append((outer, element.text or ""))
            elif name in _CHARACTERS:
                found.append((outer, _CHARACTERS[name]))
            elif name == "oMath":
                found.append(({}, equation_text(element)))
            elif name == "txbxContent":
                boxes.append(element)
            elif name == "r":
                own = _properties(element.find(W + "rPr"))
                self.runs(element, outer | self.style(own.get("rStyle")) | own, found, boxes)
            elif name not in _UNREAD:
                self.runs(element, outer, found, boxes)

    def piece(self, text: str, properties: Properties) -> Piece:
        name = properties.get("name", "")
        if name == "title":
            return heading(text, 1)
        if (level := _number(properties, "outlineLvl", _BODY_LEVEL)) < _BODY_LEVEL and (
            name.startswith("heading") or len(text) < _LONGEST_HEADING
        ):
            return heading(text, level + 1 + self.has_title)
        if name in _KINDS:
            return Piece(_KINDS[name], text)
        listed = _LIST_STYLE.fullmatch(name)
        if listed or properties.get("numId", "0") != "0":
            depth = int(listed[1]) if listed and listed[1] else 1
            return list_item(text, max(_number(properties, "ilvl", 0) + 1, depth))
        return Piece(PARAGRAPH, text)


def _properties(*holders: Any) -> Properties:
    """The value of each child, and of those that say how a paragraph is numbered."""
    found = {}
    for holder in holders:
        for child in () if holder is None else holder.iterchildren("{*}*"):
            found[name := _name(child)] = child.get(W + "val", "1")
            if name == "numPr":
                found |= {"numId": "1"} if not len(child) else _properties(child)
    return found


def _style(run: Properties) -> Style:
    is_mark = run.get("name") in ("footnote reference", "endnote reference")
    if is_mark or any(_is_on(run, name) for name in ("vanish", "strike", "dstrike")):
        return Style.GONE
    return _SCRIPTS.get(run.get("vertAlign", ""), Style.PLAIN)


def _within(parent: Any, tag: str) -> Iterator[Any]:
    """Children, perhaps inside content controls."""
    for element in parent.iterchildren("{*}*"):
        if element.tag == tag:
            yield element
        else:
            yield from _within(element, tag)


def _name(element: Any) -> str:
    return element.tag.rpartition("}")[2]


def _is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in _OFF


def _number(properties: Properties, name: str, default: int, most: int = WIDEST_SPAN) -> int:
    value = properties.get(name, "")
    return min(int(value), most) if value.isdecimal() else default
