"""An OpenDocument text, as it reads with its tracked changes accepted."""

from collections.abc import Mapping
from typing import Any

from ..structure.document import Document
from . import markup
from .equations import mathml_text
from .libraries import open_archive, parse_xml, reading
from .numbering import LABEL_END, Level, next_label
from .unstyled import typed_document

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_LINK = "{http://www.w3.org/1999/xlink}href"
_TAGS = {
    **{"p": "p", "list": "ul", "list-item": "li", "line-break": "br", "text-box": "div"},
    **{"table": "table", "table-row": "tr", "table-header-rows": "thead", "note": "aside"},
    **{"table-cell": "td", "covered-table-cell": "template", "list-header": "li"},
    **dict.fromkeys(("tracked-changes", "annotation", "note-citation", "number"), "template"),
    **dict.fromkeys(("table-of-content", "alphabetical-index", "illustration-index"), "template"),
    **dict.fromkeys(("title", "desc", "binary-data", "ruby-text", "table-column"), "template"),
}
_STYLE_TAGS = {"Title": "h1", "Quotations": "blockquote", "Preformatted_20_Text": "pre"}
_STYLE_TAGS |= dict.fromkeys(("Caption", "Illustration", "Figure"), "figcaption")


def read_odt(data: bytes, name: str, max_chars: int) -> Document:
    with reading(name, "an ODT file"):
        archive = open_archive(data, name, max_chars)
        names = set(archive.namelist())
        roots = [parse_xml(archive.read(part)) for part in names & {"styles.xml"}]
        roots.append(parse_xml(archive.read("content.xml")))
        styles = {
            style.get(_STYLE + "name"): style
            for root in roots
            for style in root.iter(_STYLE + "style")
        }
        body = roots[-1].find("{*}body")
        for embedded in list(body.iter("{*}object")):
            part = embedded.get(_LINK, "").removeprefix("./").rstrip("/") + "/content.xml"
            root = parse_xml(archive.read(part)) if part in names else embedded
            formula = next(root.iter("{*}math"), None)
            text = "" if formula is None else mathml_text(formula)
            embedded.clear(keep_tail=True)
            embedded.text = text
        _write_numbers(body, roots)
        _as_html(body, styles)
        return typed_document(markup.pieces(body), {})


def _write_numbers(body: Any, roots: list[Any]) -> None:
    """Start each numbered item and heading with its number."""
    schemes = {
        scheme.get(_STYLE + "name") if scheme.tag.endswith("list-style") else "#": dict(
            map(_level, scheme.iterchildren("{*}list-level-style-number", "{*}outline-level-style"))
        )
        for root in roots
        for scheme in root.iter(_TEXT + "list-style", _TEXT + "outline-style")
    }
    counts: dict[str, dict[int, int]] = {}
    for element in body.iter(_TEXT + "list", _TEXT + "p", _TEXT + "h"):
        lists, parent = list(element.iterancestors(_TEXT + "list")), element.getparent()
        if element.tag == _TEXT + "list":
            if not lists and not any("}continue-" in key for key in element.attrib):
                counts[element.get(_TEXT + "style-name")] = {}
            continue
        if parent.tag == _TEXT + "list-item" and element.getprevious() is None:
            key, depth = lists[-1].get(_TEXT + "style-name"), len(lists)
        else:
            key, depth = "#", int(element.get(_TEXT + "outline-level") or 0)
        if depth in schemes.get(key, ()) and element.get(_TEXT + "is-list-header") != "true":
            if start := parent.get(_TEXT + "start-value"):
                counts.setdefault(key, {})[depth] = int(start) - 1
            label = next_label(schemes[key], counts.setdefault(key, {}), depth)
            element.text = label + LABEL_END * bool(label) + (element.text or "")


def _level(level: Any) -> tuple[int, Level]:
    depth, style = int(level.get(_TEXT + "level")), level.get(_STYLE + "num-format", "")
    shown = range(1, min(depth, 9) + 1)[-int(level.get(_TEXT + "display-levels", 1)) :]
    numbers = ".".join(f"%{n}" for n in shown)
    template = level.get(_STYLE + "num-prefix", "") + numbers + level.get(_STYLE + "num-suffix", "")
    return depth, Level(template * bool(style), style, int(level.get(_TEXT + "start-value", 1)))


def _as_html(body: Any, styles: Mapping[str, Any]) -> None:
    """Give each element the tag that it would have in a page."""
    elements = list(body.iter("{*}*"))
    looks = {name: _look(name, styles) for name in {e.get(_TEXT + "style-name") for e in elements}}
    has_title = any(tag == "h1" for tag, _ in looks.values())
    for element in elements:
        name = element.tag.rpartition("}")[2]
        tag, css = looks[element.get(_TEXT + "style-name")]
        if name == "h":
            level = int(element.get(_TEXT + "outline-level") or 1) + has_title
            tag = tag or f"h{min(max(level, 1), 6)}"
        element.tag = tag if tag and name in ("p", "h") else _TAGS.get(name, "span")
        element.set("style", css)
        if name in ("s", "tab"):
            element.text = " "
        elif name == "table-cell":
            repeats = element.get(_TABLE + "number-columns-repeated", "1")
            element.set("colspan", element.get(_TABLE + "number-columns-spanned", repeats))
            element.set("rowspan", element.get(_TABLE + "number-rows-spanned", "1"))
        elif name == "bibliography":
            element.tag = "div"
            element.set("role", "bibliography")
    # These stand in the middle of a sentence.
    for element in body.xpath(".//p//div[not(ancestor::template)]"):
        _move(element, next(element.iterancestors("p")).addnext)
    for element in body.xpath(".//aside[not(ancestor::template)]"):
        element.set("role", "footnote")
        _move(element, body.append)


def _move(element: Any, place: Any) -> None:
    stub = element.makeelement("span")
    stub.tail, element.tail = element.tail, None
    element.addprevious(stub)
    place(element)


def _look(name: str | None, styles: Mapping[str, Any]) -> tuple[str | None, str]:
    """A style's tag and its CSS, from itself or the style that it alters."""
    style = styles.get(name) if name else None
    parent = None if style is None else style.get(_STYLE + "parent-style-name")
    tag = _STYLE_TAGS.get(name or "") or _STYLE_TAGS.get(parent or "")
    look = None if style is None else style.find(_STYLE + "text-properties")
    if look is None:
        return tag, ""
    is_struck = look.get(_STYLE + "text-line-through-style", "none") != "none"
    if is_struck or look.get(_TEXT + "display") == "none":
        return tag, "display: none"
    css = f"font-family: {look.get(_STYLE + 'font-name', '').rstrip('0123456789')};"
    position = look.get(_STYLE + "text-position", "0")
    if position.startswith("0"):
        return tag, css
    return tag, f"{css} vertical-align: {'sub' if position.startswith(('sub', '-')) else 'super'}"
