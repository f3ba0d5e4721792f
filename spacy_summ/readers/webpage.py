"""The article on a web page, without its menus, scripts and comments."""

from collections.abc import Iterator
from typing import Any

from .blocks import heading, join_blocks, list_item, table_row
from .libraries import reading
from .streams import decode

# On a short page, trafilatura falls back to all of the text unless these are gone first.
_NEVER_ARTICLE = (
    "//nav | //aside | //footer | //script | //style | //noscript | //template | //pre"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @hidden]"
)
_BLOCKS = {"div", "list", "item", "table", "row", "cell", "quote", "p", "head"}


def read_html(data: bytes, name: str) -> str:
    from charset_normalizer.utils import any_specified_encoding

    declared = any_specified_encoding(data)
    # Browsers read these labels as Windows-1252; a page saved again may keep a stale one.
    is_western = declared in (None, "latin_1", "ascii", "utf_8")
    source = decode(data, name, "cp1252" if is_western else str(declared))
    with reading(name, "HTML"):
        import lxml.html
        import trafilatura

        if not source.strip():
            return ""
        parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
        page = lxml.html.document_fromstring(source.encode(), parser)
        for element in page.xpath(_NEVER_ARTICLE):
            element.drop_tree()
        article: Any = trafilatura.bare_extraction(page, include_comments=False)
        return join_blocks(_blocks(article.body)) if article else ""


def _blocks(element: Any) -> Iterator[str]:
    if element.tag == "head":
        level = element.get("rend", "")[1:]
        yield heading(_text(element), int(level) if level.isdigit() else 2)
    elif element.tag == "row":
        yield table_row([join_blocks(_blocks(cell)) for cell in element])
    elif element.tag == "item":
        yield list_item(join_blocks(_mixed(element)))
    else:
        yield from _mixed(element)


def _mixed(element: Any) -> Iterator[str]:
    """Runs of inline text, and the blocks between them."""
    run = [element.text or ""]
    for child in element:
        if child.tag == "lb" and (child.tail or "").lstrip()[:1].islower():  # it only wraps a line
            run.append(" ")
        elif child.tag in _BLOCKS or child.tag == "lb":
            yield _tidy(run)
            yield from _blocks(child)
            run = []
        else:
            run.append(_text(child))
        run.append(child.tail or "")
    yield _tidy(run)


def _text(element: Any) -> str:
    return "".join(element.itertext())


def _tidy(run: list[str]) -> str:
    return " ".join("".join(run).split())
