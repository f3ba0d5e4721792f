"""The body and notes of a Word document, as it reads with its tracked changes accepted.

mammoth reads it. What mammoth would lose is first spelled out in the XML: styles that inherit from
others, hidden text, equations, text boxes and clause numbers.
"""

import io
import re
import zipfile
from collections import defaultdict
from typing import Any

from ..structure.document import Document
from . import markup
from .equations import M, equation_text
from .inline import in_font
from .libraries import left_out, open_archive, parse_xml, reading
from .numbering import LABEL_END, Level, next_label, number_in
from .unstyled import Look, typed_document

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_PART = re.compile(r"word/(document|footnotes|endnotes|styles|numbering)\d*\.xml", re.IGNORECASE)
_STRICT = re.compile(rb"purl\.oclc\.org/ooxml/(wordprocessingml|officeDocument)/")
_HEADING_STYLE = re.compile(r"heading (\d)")
_LIST_STYLE = re.compile(r"list (?:bullet|number)(?: (\d))?")
_KINDS = {
    **dict.fromkeys(("quote", "intense quote", "block text", "quotations"), "quote"),
    **dict.fromkeys(("caption", "image caption", "table caption"), "caption"),
    **dict.fromkeys(("code", "source code", "html preformatted", "macro"), "code"),
    **dict.fromkeys(("bibliography", "endnote bibliography"), "reference"),
    **{"title": "h1", "table of figures": "contents"},
}
_STYLE_MAP = [
    *(f"p.h{n} => h{min(n, 6)}:fresh" for n in range(1, 11)),
    *(f"p.li{n} => {'ul > li > ' * (n - 1)}ul > li:fresh" for n in range(1, 10)),
    *("p.quote => blockquote:fresh", "p.caption => figcaption:fresh", "p.contents => !"),
    *("p.note => p.footnote:fresh", "p.reference => p.biblioentry:fresh"),
    "p.code => pre > code:separator('\\n')",
]
_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
# "rt" is a reading aid above a word. Pictures go once their text boxes are taken out.
_UNREAD = ("rt", "bookmarkStart", "bookmarkEnd", "proofErr", "commentReference", "tblPrEx")
_UNREAD_LATER = ("drawing", "pict", "object", "footnoteReference", "endnoteReference")
_WRAPPERS = ("hyperlink", "fldSimple", "ruby", "rubyBase", "dir", "bdo")
_OFF = ("0", "false", "off", "none")
_LONGEST_HEADING = 150  # characters; contracts give whole clauses a level in the outline
_BODY_LEVEL = 9  # of the outline

Properties = dict[str, str]


def read_docx(data: bytes, name: str, max_chars: int) -> Document:
    with reading(name, "a DOCX file"):
        import mammoth
        from lxml import etree

        archive = open_archive(data, name, max_chars)
        parts = {
            match[1].lower(): parse_xml(
                _STRICT.sub(rb"schemas.openxmlformats.org/\1/2006/", archive.read(match[0]))
            )
            for match in filter(None, map(_PART.fullmatch, archive.namelist()))
        }
        body = _body(parts, name)
        styles = _Styles(parts, body)
        for paragraph in list(body.iter(W + "p")):
            styles.spell_out(paragraph)
        with zipfile.ZipFile(file := io.BytesIO(), "w") as prepared:
            prepared.writestr("word/document.xml", etree.tostring(parts["document"]))
        result = mammoth.convert_to_html(file, style_map="\n".join(_STYLE_MAP))
        for message in result.messages:
            if "w:altChunk" in message.message or "w:sym" in message.message:
                left_out(name, message.message)
        pieces = markup.pieces(markup.parse(result.value, name), True, keeps_spaces=True)
        return typed_document(pieces, styles.looks)


def _body(parts: dict[str, Any], name: str) -> Any:
    """With the notes at its end, and each text box after its paragraph."""
    from lxml import etree

    body = parts["document"].find(W + "body")
    for kind in ("footnote", "endnote"):
        if f"{kind}s" in parts:
            notes = etree.SubElement(body, W + "customXml", notes="1")
            notes.extend(parts[f"{kind}s"].findall(f".//{W}p"))
        elif body.find(f".//{W}{kind}Reference") is not None:
            left_out(name, f"its {kind}s, which the file lacks")
    for choice in list(body.iter("{*}AlternateContent")):  # the same, for older programs and newer
        choice[:] = [max(choice, key=lambda form: len(list(form.iter(W + "t", M + "t"))))]
    etree.strip_elements(body, *(W + tag for tag in _UNREAD))
    for box in list(body.iter(W + "txbxContent"))[::-1]:
        if next(box.iterancestors(W + "del", W + "moveFrom"), None) is None:
            next(box.iterancestors(W + "p")).addnext(box)
    etree.strip_elements(body, *(W + tag for tag in _UNREAD_LATER))
    for equation in list(body.iter(M + "oMath")):
        equation[:], equation.tag = [_run(body, equation_text(equation))], W + "smartTag"
    for element in body.iter(W + "cr", W + "ptab"):
        element.tag = W + ("br" if element.tag == W + "cr" else "tab")
    for skipped in body.iter(W + "gridBefore"):
        skipped.getparent().addnext(cell := body.makeelement(W + "tc"))
        _set(cell, "tcPr", gridSpan=skipped.get(W + "val"))
    wrappers = ("{*}AlternateContent", "{*}Choice", "{*}Fallback", M + "oMathPara")
    etree.strip_tags(body, *wrappers, *(W + tag for tag in _WRAPPERS))
    return body


class _Styles:
    def __init__(self, parts: dict[str, Any], body: Any) -> None:
        def by(part: str, tag: str, key: str) -> dict[str | None, Any]:
            return {e.get(W + key): e for e in parts.get(part, body).iter(W + tag)}

        self.styles = by("styles", "style", "styleId")
        self.lists = by("numbering", "num", "numId")
        self.schemes = by("numbering", "abstractNum", "abstractNumId")
        self.inherited: dict[str | None, Properties] = {}
        self.levels: dict[str, tuple[dict[int, Level], dict[int, int]]] = {}
        self.counts: dict[Any, dict[int, int]] = defaultdict(dict)
        self.looks: dict[str, Look] = {}
        used = {style.get(W + "val") for style in body.iter(W + "pStyle")}
        self.has_title = any(self.style(key).get("name") == "title" for key in used)

    def style(self, key: str | None) -> Properties:
        """With what it takes from the styles that it is based on."""
        if key not in self.inherited:
            self.inherited[key] = {}  # ends a circle of styles
            style = self.styles.get(key)
            holders = () if style is None else style.iterchildren(W + "pPr", W + "rPr")
            direct = _properties(style, *holders)
            direct["name"] = direct.get("name", re.sub(r"(?=\d)", " ", key or "", count=1)).lower()
            if match := _HEADING_STYLE.fullmatch(direct["name"]):
                direct["outlineLvl"] = str(int(match[1]) - 1)
            self.inherited[key] = (self.style(direct.get("basedOn")) | direct) if key else {}
        return self.inherited[key]

    def spell_out(self, paragraph: Any) -> None:
        """Leave it and its runs only the properties that change what is read."""
        direct = _properties(paragraph.find(W + "pPr"))
        properties = self.style(direct.get("pStyle")) | direct
        text, seen = "", []
        for run in paragraph.iter(W + "r"):
            direct = _properties(run.find(W + "rPr"))
            look = properties | self.style(direct.get("rStyle")) | direct
            is_mark = look.get("name") in ("footnote reference", "endnote reference")
            is_gone = is_mark or any(_is_on(look, name) for name in ("vanish", "strike", "dstrike"))
            is_bold = _is_on(look, "b")
            _set(run, "rPr", strike=is_gone, b=is_bold, vertAlign=look.get("vertAlign"))
            for words in () if is_gone else run.iterchildren(W + "t"):
                words.text = in_font(words.text or "", look.get("rFonts"))
                text += words.text
                seen += [look] * (bool(words.text.strip()) and "vertAlign" not in look)
        if paragraph.find(f"{W}pPr/{W}rPr/{W}del") is not None:
            return  # mammoth joins what is left of it to the next
        size = min((number_in(look, "sz", 0) for look in seen), default=0)
        is_bold = bool(seen) and all(_is_on(look, "b") for look in seen)
        self.looks[text.strip()] = Look(size, is_bold)
        is_note = paragraph.getparent().get("notes")
        _set(paragraph, "pPr", pStyle="note" if is_note else self.kind(properties, len(text)))
        if (label := self.label(properties)) and text.strip():
            paragraph.insert(1, _run(paragraph, label + LABEL_END * (label not in "☐☑☒")))

    def kind(self, properties: Properties, size: int) -> str | None:
        name = properties.get("name", "")
        if name in _KINDS or name.startswith(("toc ", "index ")):
            return _KINDS.get(name, "contents")
        level = number_in(properties, "outlineLvl", _BODY_LEVEL)
        if level < _BODY_LEVEL and (name.startswith("heading") or size < _LONGEST_HEADING):
            return f"h{level + 1 + self.has_title}"
        listed = _LIST_STYLE.fullmatch(name)
        if listed or properties.get("numId", "0") != "0":
            depth = int(listed[1]) if listed and listed[1] else 1
            return f"li{min(max(number_in(properties, 'ilvl', 0) + 1, depth), 9)}"
        return None

    def label(self, properties: Properties) -> str:
        """A paragraph's number. Lists of one scheme count on from each other, unless restarted."""
        if (key := properties.get("numId", "")) not in self.lists:
            return ""
        if key not in self.levels:
            scheme = self.schemes.get(_properties(self.lists[key]).get("abstractNumId"))
            if linked := self.style(_properties(scheme).get("numStyleLink")).get("numId"):
                scheme = self.schemes.get(_properties(self.lists.get(linked)).get("abstractNumId"))
            levels, counts = {}, self.counts[scheme]
            for holder in (scheme, self.lists[key]):
                for level in () if holder is None else holder.iter(W + "lvl"):
                    levels[number_in(level, W + "ilvl", 0) + 1] = _level(_properties(level))
            for restart in self.lists[key].iter(W + "startOverride"):
                depth = number_in(restart.getparent(), W + "ilvl", 0) + 1
                start = number_in(restart, W + "val", 1)
                levels[depth] = levels.get(depth, Level(""))._replace(start=start)
                counts.pop(depth, None)
            self.levels[key] = levels, counts
        levels, counts = self.levels[key]
        depth = number_in(properties, "ilvl", 0) + 1
        return next_label(levels, counts, depth) if depth in levels else ""


def _level(properties: Properties) -> Level:
    form, template = properties.get("numFmt", ""), properties.get("lvlText", "")
    is_shown = form != "bullet" or template in "☐☑☒"
    return Level(template * is_shown, _NUMERALS.get(form, "1"), number_in(properties, "start", 1))


def _properties(*holders: Any) -> Properties:
    """The value of each child, and of those that say how a paragraph is numbered."""
    values = {}
    for holder in holders:
        for child in () if holder is None else holder.iterchildren(W + "*"):
            values[name := child.tag[len(W) :]] = child.get(W + "val", child.get(W + "ascii", "1"))
            if name == "numPr":
                values |= {"numId": "?"} if not len(child) else _properties(child)
    return values


def _set(element: Any, holder: str, **values: Any) -> None:
    """Give it these properties in place of those that it has."""
    element[:] = [child for child in element if child.tag != W + holder]
    element.insert(0, properties := element.makeelement(W + holder))
    written = {name: "1" if value is True else value for name, value in values.items() if value}
    properties.extend(element.makeelement(W + k, {W + "val": v}) for k, v in written.items())


def _run(near: Any, text: str) -> Any:
    (run := near.makeelement(W + "r")).append(near.makeelement(W + "t"))
    run[0].text = text
    return run


def _is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in _OFF
