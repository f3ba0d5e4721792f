"""An OpenDocument text, as it reads with its tracked changes accepted."""

import io
from collections.abc import Mapping
from typing import Any

from ..structure.document import Document
from . import markup
from .equations import mathml_text
from .libraries import check_archive, reading
from .unstyled import typed_document

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_LINK = "{http://www.w3.org/1999/xlink}href"
_TAGS = {
    **{"p": "p", "list": "ul", "list-item": "li", "line-break": "br", "text-box": "div"},
    **{"table": "table", "table-row": "tr", "table-header-rows": "thead", "note": "aside"},
    **dict.fromkeys(("table-cell", "covered-table-cell"), "td"),
    **dict.fromkeys(("tracked-changes", "annotation", "note-citation", "number"), "template"),
    **dict.fromkeys(("table-of-content", "alphabetical-index", "illustration-index"), "template"),
    **dict.fromkeys(("title", "desc", "binary-data", "ruby-text", "table-column"), "template"),
}
_STYLE_TAGS = {"Title": "h1", "Quotations": "blockquote", "Preformatted_20_Text": "pre"}
_STYLE_TAGS |= dict.fromkeys(("Caption", "Illustration", "Figure"), "figcaption")


def read_odt(data: bytes, name: str, max_chars: int) -> Document:
    with reading(name, "an ODT file"):
        import odfdo
        from lxml import etree

        check_archive(data, name, max_chars)
        file = odfdo.Document(io.BytesIO(data))
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        names = set(file.get_parts())

        def parsed(part: str) -> Any:
            return etree.fromstring(file.container.get_part(part), parser)  # type: ignore

        shared, content = parsed("styles.xml"), parsed("content.xml")
        styles = {
            style.get(_STYLE + "name"): style
            for root in (shared, content)
            for style in root.iter(_STYLE + "style")
        }
        body = content.find("{*}body")
        for embedded in list(body.iter("{*}object")):
            part = embedded.get(_LINK, "").removeprefix("./").rstrip("/") + "/content.xml"
            root = parsed(part) if part in names else embedded
            formula = next(root.iter("{*}math"), None)
            text = "" if formula is None else mathml_text(formula)
            embedded.clear(keep_tail=True)
            embedded.text = text
        _as_html(body, styles)
        return typed_document(markup.pieces(body), {})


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
    own = None if style is None else style.find(_STYLE + "text-properties")
    if own is None:
        return tag, ""
    is_struck = own.get(_STYLE + "text-line-through-style", "none") != "none"
    if is_struck or own.get(_TEXT + "display") == "none":
        return tag, "display: none"
    position = own.get(_STYLE + "text-position", "0")
    if position.startswith("0"):
        return tag, ""
    return tag, f"vertical-align: {'sub' if position.startswith(('sub', '-')) else 'super'}"
