"""A reStructuredText file. Sphinx's directives and roles are read as the text that they hold."""

import re
import textwrap
from html import escape
from typing import Any

from ..structure.dates import known_date
from ..structure.document import Document
from ..structure.sentences import ends_sentence
from . import markup
from .blocks import assemble
from .libraries import left_out, reading
from .streams import decode

_SETTINGS = {
    **dict.fromkeys(("file_insertion_enabled", "raw_enabled", "warning_stream"), False),
    **dict.fromkeys(("doctitle_xform", "docinfo_xform"), False),
    **{"halt_level": 5, "syntax_highlight": "none", "line_length_limit": 1 << 30},
}
_TAGS = {
    **{"bullet_list": "ul", "list_item": "li", "block_quote": "blockquote", "tgroup": "table"},
    **{"row": "tr", "thead": "thead", "superscript": "sup", "subscript": "sub", "line": "br"},
    **dict.fromkeys(("caption", "title"), "figcaption"),
    **dict.fromkeys(("footnote", "citation"), "div role=footnote"),
}
_UNREAD = ("comment", "substitution_definition", "footnote_reference", "label", "image", "pending")
_HEADER = re.compile(
    r"\A\s*(?:(?::?[\w-]+|:[\w -]+): .*\n(?:[ \t]+\S.*\n)*+|:?[\w-]+:\n){2,}+(?=\n)"
)
_FIELD = re.compile(r"^:?(title|date|created): +(.+)", re.MULTILINE | re.IGNORECASE)
_DIRECTIVE = re.compile(
    r"\s*\.\. +([\w:-]+)::(.*)(?:\n +:[\w-]+:(?: .*)?$)*((?s:.*))", re.MULTILINE
)
_CODE = re.compile(r"code|code-block|sourcecode|doctest|test\w+|productionlist|math|raw")
_NO_TEXT = re.compile(r"toctree|index|highlight|(?:current)?module|image|\w+author|auto\w+")
_ROLE = re.compile(r"(?::[\w:-]+:)`[~!]?([^`]*?)(?:\s*<[^<>`]*>)?`")


def read_rst(data: bytes, name: str, encoding: str | None) -> Document:
    source = decode(data, name, encoding)
    header = match[0] if (match := _HEADER.match(source)) else ""
    fields = {key.lower(): value for key, value in _FIELD.findall(header)}
    with reading(name, "reStructuredText"):
        body = _Converter(name).html(source[len(header) :])
        page = markup.parse(f"<p class=colophon>{escape(header)}</p>{body}", name)
        pieces = markup.pieces(page, keeps_lines=True)
    date = known_date(fields.get("date", fields.get("created")))
    return assemble(pieces, fields.get("title"), date)


class _Converter:
    """Not docutils' own writer of HTML, which opens the files that a document names."""

    def __init__(self, name: str) -> None:
        from docutils import frontend, parsers, readers

        self.name = name
        parts = parsers.get_parser_class("rst"), readers.get_reader_class("standalone")
        self.settings = frontend.get_default_settings(*parts)
        vars(self.settings).update(_SETTINGS)

    def html(self, source: str) -> str:
        from docutils.core import publish_doctree

        return self.node(publish_doctree(source, settings=self.settings), 0)

    def node(self, node: Any, depth: int) -> str:
        from docutils import nodes

        kind = node.tagname
        if kind in ("#text", "problematic"):
            return escape(_ROLE.sub(r"\1", node.astext()) if kind != "#text" else node.astext())
        if kind == "system_message":  # it holds the source that could not be parsed
            sources = (part.astext() for part in node.findall(nodes.literal_block))
            return "".join(map(self.unparsed, sources))
        if kind in _UNREAD or "system-messages" in node["classes"]:
            return ""
        inner = "".join([self.node(child, depth + (kind == "section")) for child in node.children])
        if isinstance(node, nodes.FixedTextElement):
            return f"<pre><code>{inner}</code></pre>"
        tag = _TAGS.get(kind, "span" if isinstance(node, nodes.Inline) else "div")
        if kind == "title" and node.parent.tagname == "section":
            tag = f"h{min(depth, 6)}"
        elif kind == "entry":
            tag = f"td colspan={node.get('morecols', 0) + 1} rowspan={node.get('morerows', 0) + 1}"
        elif kind == "enumerated_list":
            style = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i", "upperroman": "I"}
            tag = f"ol start={node.get('start', 1)} type={style.get(node['enumtype'], 1)}"
        elif kind == "field":  # such as the author or the version, unless it holds a sentence
            tag = "div" if ends_sentence(node.astext()) else "div class=colophon"
        elif isinstance(node, nodes.Admonition) and kind != "admonition":
            inner = f"<p>{kind.capitalize()}:</p>{inner}"
        return f"{inner}<br>" if tag == "br" else f"<{tag}>{inner}</{tag.split()[0]}>"

    def unparsed(self, source: str) -> str:
        if not (directive := _DIRECTIVE.match(source)):
            return f"<pre>{escape(source)}</pre>"
        kind, argument, body = directive.groups()
        if kind.endswith("include"):
            left_out(self.name, f"the included file {argument.strip()!r}")
        elif _CODE.fullmatch(kind):
            return f"<pre><code>{escape(textwrap.dedent(body))}</code></pre>"
        elif not _NO_TEXT.fullmatch(kind):
            label = kind.rpartition(":")[2].capitalize()
            return self.html(f"{label}:{argument}{textwrap.dedent(body)}")
        return ""
