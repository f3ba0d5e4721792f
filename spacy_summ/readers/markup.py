"""The blocks of HTML. Most other formats are read by way of it."""

import re
from typing import Any, NamedTuple

from ..lang.words import word_set
from ..structure.document import (
    CAPTION,
    CODE,
    FURNITURE,
    HEADING,
    ITEM,
    NOTE,
    PARAGRAPH,
    PROSE,
    QUOTE,
    REFERENCE,
)
from ..structure.sentences import ends_sentence
from .blocks import ITEM_MARK, TICKED, UNTICKED, Piece, Row, heading, table
from .equations import mathml_text
from .inline import Run, Style, in_font, plain_text
from .numbering import number_in, numeral
from .streams import too_deep

MOST_LEVELS = 500  # of elements; a browser stops at about as many

UNSEEN = word_set(
    "title script style noscript template svg iframe object select textarea button rt rp nav xml"
)
_BLOCKS = word_set(
    """address article aside blockquote body caption center dd details div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main menu ol p pre section
    summary table tbody td tfoot th thead tr ul"""
)
_STYLES = {"sup": Style.RAISED, "sub": Style.LOWERED}
_STYLES |= dict.fromkeys(("del", "s", "strike"), Style.GONE)
_KINDS = {"blockquote": QUOTE, "caption": CAPTION, "figcaption": CAPTION}
# From ARIA's and EPUB's vocabularies, and the class names that publishing tools write.
_ROLES = {
    **dict.fromkeys(("footnote", "footnotes", "endnote", "endnotes", "rearnotes"), NOTE),
    **dict.fromkeys(("bibliography", "biblioentry", "references", "reflist"), REFERENCE),
    **dict.fromkeys(("caption", "wp-caption-text", "thumbcaption", "credit"), CAPTION),
    **dict.fromkeys(("toc", "navigation", "breadcrumb", "breadcrumbs", "navbox"), FURNITURE),
    **dict.fromkeys(("copyright-page", "colophon", "pg-boilerplate", "hatnote"), FURNITURE),
}
# Authors also use ordinary words as classes, for their subject. Those need the content to agree.
_PICTURE = "descendant-or-self::*[self::img or self::picture or self::video or self::table]"
_BESIDE_PICTURE = f"(. | preceding-sibling::*[1] | following-sibling::*[1])/{_PICTURE}"
_MOSTLY_LINKS = "count(.//a) > count(.//p)"
_HAS_ENTRIES = ".//li | .//dd | .//a | .//cite | .//i | .//em"
_EVIDENCE = {
    **dict.fromkeys(("caption", "credit"), f"ancestor::figure | {_BESIDE_PICTURE}"),
    **dict.fromkeys(("toc", "navigation", "breadcrumb", "breadcrumbs"), _MOSTLY_LINKS),
    **dict.fromkeys(("bibliography", "references"), _HAS_ENTRIES),
}
_MARKS = {"noteref", "backlink", "pagebreak", "footnote-ref", "footnote-reference", "headerlink"}
_MARKS |= {"footnote-backref", "mw-editsection", "mw-cite-backlink", "sr-only", "visually-hidden"}
_CSS = re.compile(
    r"(?P<GONE>display:\s*none|line-through)|vertical-align:\s*(?:(?P<RAISED>super)|(?P<LOWERED>sub))"
)
_FONT = re.compile(r"font-family:[\s'\"]*([^,;'\"]*)")
_PAGE_END = re.compile(rb"</(?:body|html)\s*>", re.IGNORECASE)
_SPACE = re.compile(r"\s+")
_BREAK, _WRAP = "\u2029", "\u2028"
_MEANT_BREAK = re.compile(rf"{_BREAK}(?! ?[a-zà-ÿ])")  # before a small letter, it only wraps
_NOT_BOLD = ".//text()[normalize-space()][not(ancestor::b or ancestor::strong)]"
_LINKED = 0.9  # the share of a line of navigation that is links


class Context(NamedTuple):
    kind: str = PARAGRAPH
    level: int = 0
    """Of a heading; else how deep in lists."""
    quotes: int = 0
    style: Style = Style.PLAIN
    is_link: bool = False
    font: str = ""


def parse(source: str, name: str = "The page") -> Any:
    import lxml.html

    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    data = source.encode("utf-8", "replace").replace(b"\0", b"")
    # With a paragraph after it, nothing is empty. To a browser, "</html>" does not end the page.
    page = lxml.html.document_fromstring(_PAGE_END.sub(b"", data) + b"<p></p>", parser)
    if page.xpath("/*" * (MOST_LEVELS + 1)):
        raise too_deep(name, MOST_LEVELS)
    # Without a body tag, the parser leaves the elements of HTML5 in the head.
    for body in page.findall("body")[:1]:
        body[:0] = page.xpath("head/*[not(self::title or self::meta or self::link)]")
    return page


def pieces(root: Any, keeps_lines: bool = False, keeps_spaces: bool = False) -> list[Piece]:
    """With `keeps_lines`, line breaks stay in the text; with `keeps_spaces`, tabs and gaps do."""
    walker = _Walker(keeps_lines, keeps_spaces)
    walker.children(root, Context())
    walker.flush(Context())
    return walker.pieces


class _Walker:
    def __init__(self, keeps_lines: bool, keeps_spaces: bool) -> None:
        self.keeps_lines, self.keeps_spaces = keeps_lines, keeps_spaces
        self.pieces: list[Piece] = []
        self.runs: list[Run] = []
        self.linked = 0
        self.mark = ""  # of an item that has no text yet

    def children(self, parent: Any, context: Context) -> None:
        """One call deep for each level of the page, so that careless pages fit the stack."""
        self.text(parent.text, context)
        number = number_in(parent, "start", 1) if parent.tag == "ol" else None
        for element in parent:
            tag = element.tag
            inner = _context(element, context)
            if inner is None:
                self.runs.append((Style.GONE, " "))
            elif tag == "br":
                self.runs.append((Style.PLAIN, _WRAP if self.keeps_lines else _BREAK))
            elif tag == "input" and element.get("type", "").lower() == "checkbox":
                self.text(TICKED if "checked" in element.attrib else UNTICKED, context)
            elif tag.endswith("math"):
                self.text(mathml_text(element), inner)
            elif tag in _BLOCKS or inner.kind != context.kind:
                self.flush(context)
                if tag == "li" and number is not None:
                    number = number_in(element, "value", number) + 1
                    self.mark = f"{numeral(number - 1, parent.get('type', '1'))}. "
                elif tag == "li":
                    self.mark = ITEM_MARK
                if tag == "table":
                    self.table(element, inner)
                elif tag == "pre" and not _holds_prose(element):
                    self.pieces.append(Piece(CODE, _code(element)))
                else:
                    self.children(element, inner)
                    self.flush(inner)
                self.mark *= tag != "li"
            else:
                self.children(element, inner)
            self.text(element.tail, context)

    def text(self, text: str | None, context: Context) -> None:
        if text:
            text = in_font(text, context.font)
            lines = text.split("\n") if self.keeps_lines else [text]
            self.runs.append((context.style, _WRAP.join(map(self.spaced, lines))))
            self.linked += context.is_link * sum(map(str.isalnum, text))

    def spaced(self, line: str) -> str:
        return line if self.keeps_spaces else _SPACE.sub(" ", line)

    def flush(self, context: Context) -> None:
        text, linked = plain_text(self.runs), self.linked
        self.runs, self.linked = [], 0
        is_link = linked > 0 and linked >= _LINKED * sum(map(str.isalnum, text))
        for part in [text] if context.kind == HEADING else _MEANT_BREAK.split(text):
            lines = (self.spaced(line).strip() for line in part.split(_WRAP))
            if part := "\n".join(filter(None, lines)):
                self.pieces.append(self.piece(part, context, is_link))

    def piece(self, text: str, context: Context, is_link: bool) -> Piece:
        kind, mark, self.mark = context.kind, self.mark, ""
        if kind == HEADING:
            return heading(text, context.level)
        if is_link and kind in PROSE and not ends_sentence(text):
            kind = FURNITURE
        level = context.level if kind == ITEM else None
        return Piece(kind, text, level, mark, context.quotes)

    def table(self, element: Any, context: Context) -> None:
        for caption in element.iterchildren("caption"):
            self.children(caption, context._replace(kind=CAPTION))
            self.flush(context._replace(kind=CAPTION))
        before, rows = self.pieces, list[Row]()
        for row in element.xpath("tr | *[not(self::table or self::tr)]/tr"):
            if not _context(row, context):
                continue
            cells, is_head = [], True
            for cell in row:
                inner = _context(cell, context)
                if not inner and "line-through" not in cell.get("style", ""):
                    continue
                self.pieces = []
                if inner:
                    self.children(cell, inner)
                    self.flush(context)
                height = number_in(cell, "rowspan", 1) or len(row.getparent())  # 0 is all the rest
                cells.append((self.pieces, number_in(cell, "colspan", 1) or 1, height))
                if self.pieces and cell.tag != "th":
                    is_head &= not (rows or cell.xpath(_NOT_BOLD))
            rows.append(Row(cells, is_head or row.getparent().tag == "thead"))
        self.pieces = before
        if rows:
            self.pieces += table(rows)
        else:
            self.children(element, context)
            self.flush(context)


def _context(element: Any, outer: Context) -> Context | None:
    """What holds inside an element; `None` if it is not to be read."""
    tag, attributes = element.tag, element.attrib
    if tag == "body":  # which a page may hide until its scripts have run
        return outer
    if not isinstance(tag, str) or tag in UNSEEN or "hidden" in attributes:
        return None
    names = " ".join(attributes.get(key, "") for key in ("role", "epub:type", "class")).split()
    roles = [name.removeprefix("doc-") for name in names]
    css = _CSS.search(attributes.get("style", ""))
    style = Style[str(css.lastgroup)] if css else _STYLES.get(tag, outer.style)
    if style is Style.GONE or not _MARKS.isdisjoint(roles) or _is_note_mark(element):
        return None
    family = _FONT.search(attributes.get("style", ""))
    inner = outer._replace(
        style=style,
        is_link=outer.is_link or (tag == "a" and "href" in attributes),
        font=family[1].strip() if family else attributes.get("face", outer.font),
    )
    role = next((_ROLES[name] for name in roles if _has_role(element, name)), None)
    if tag[0] == "h" and tag[1:].isdecimal() and tag in _BLOCKS and outer.kind != FURNITURE:
        return inner._replace(kind=HEADING, level=int(tag[1]))
    if role and tag in _BLOCKS and tag not in ("main", "article"):
        return inner._replace(kind=role)
    if outer.kind not in PROSE:
        return inner
    if tag == "li":
        return inner._replace(kind=ITEM, level=outer.level + 1)
    if tag in ("ul", "ol") and element.getparent().tag in ("ul", "ol"):  # nested outside an item
        return inner._replace(level=outer.level + 1)
    quotes = outer.quotes + (tag == "blockquote")
    return inner._replace(kind=_KINDS.get(tag, outer.kind), quotes=quotes)


def _has_role(element: Any, name: str) -> bool:
    if name in _EVIDENCE and name in element.get("class", "").split():
        return bool(element.xpath(_EVIDENCE[name]))
    return name in _ROLES


def _is_note_mark(element: Any) -> bool:
    """A raised link, or a link around something raised."""
    if element.tag not in ("sup", "a") or len(element) != 1:
        return False
    is_pair = {element.tag, element[0].tag} == {"sup", "a"}
    return is_pair and not any(map(str.isalnum, element.text or ""))


def _code(pre: Any) -> str:
    nodes = pre.xpath(".//text() | .//br")
    return "".join(node if isinstance(node, str) else "\n" for node in nodes)


def _holds_prose(pre: Any) -> bool:
    """Notices and whole documents are set in `pre` too. Code says that it is code."""
    if pre.find(".//code") is not None:
        return False
    text = _code(pre).strip()
    words = text.split()
    is_plain = sum(word.strip(".,;:!?\"'()").isalpha() for word in words) > 0.75 * len(words)
    return is_plain and (ends_sentence(text) or ". " in text) and " = " not in text
