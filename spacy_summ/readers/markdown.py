"""The prose of a Markdown file, without its code, images, link targets and front matter."""

import re
from collections.abc import Iterator, Sequence
from html import unescape
from typing import Any

from .blocks import heading, join_blocks, list_item, table_row
from .streams import decode

_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+) *\n[\w-]+ *[:=].*?\n(?:\1|\.\.\.) *(?:\n|\Z)", re.DOTALL
)
_NOT_PROSE = re.compile(r"\s*<(?:!|\?|script|style|pre)", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")


def read_markdown(data: bytes, name: str) -> str:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", decode(data, name))
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return join_blocks(_blocks(parser.parse(source)))


def _blocks(tokens: Sequence[Any]) -> Iterator[str]:
    cells: list[str] = []
    for i, token in enumerate(tokens):
        if token.type == "inline":
            text, parent = "".join(map(_inline, token.children)), tokens[i - 1]
            if parent.type == "heading_open":
                yield heading(text, int(parent.tag[1]))
            elif parent.tag in ("td", "th"):
                cells.append(text)
            else:
                yield list_item(text) if tokens[i - 2].type == "list_item_open" else text
        elif token.type == "tr_close":
            yield table_row(cells)
            cells = []
        elif token.type == "html_block" and not _NOT_PROSE.match(token.content):
            yield unescape(_TAG.sub("", token.content))


def _inline(token: Any) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    if token.type == "html_inline":
        return " " if token.content.lower().startswith("<br") else ""
    return token.content if token.type in ("text", "code_inline") else ""
