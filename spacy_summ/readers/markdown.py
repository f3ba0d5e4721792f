"""A Markdown file, without its images, link targets and front matter."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from ..lang.words import word_set
from ..structure.dates import known_date
from ..structure.document import CODE, NOTE, PARAGRAPH, QUOTE, Document
from . import markup
from .blocks import Piece, assemble
from .libraries import reading
from .streams import MAX_DEPTH, decode, too_deep

# Every line is one of YAML or TOML: a key, or a line that goes on a value, or a comment.
_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+) *\n(?=[\w-]+ *[:=])"
    r"(?:(?:[\w.\"'-]+(?: \w+)? *[:=]|[ \t#\[\]]|- ).*\n|\n)+?(?:\1|\.\.\.) *(?:\n|\Z)"
)
_FIELD = re.compile(r"^(title|date) *[:=] *([^\s>|].*)", re.MULTILINE | re.IGNORECASE)
_NOTE_MARK = re.compile(r"\[\^[^\s\[\]]+\]")
_NOTE = re.compile(rf"^{_NOTE_MARK.pattern}: *", re.MULTILINE)
_TAG = re.compile(r"<(/?)([a-z][\w:-]*+)[^<>]*+(?<!/)>", re.IGNORECASE)
_NEVER_CLOSED = word_set("br hr img input wbr source p li tr td th")
_ALERT = re.compile(r"\A\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]\s*", re.IGNORECASE)
_HARD_SPACE = re.compile(r"^(#{1,6}|[-*+])\xa0", re.MULTILINE)  # as a Mac types it after "#"


def read_markdown(data: bytes, name: str, encoding: str | None) -> Document:
    from markdown_it import MarkdownIt

    source = decode(data, name, encoding)
    front = match[0] if (match := _FRONT_MATTER.match(source)) else ""
    if ("\n\n" in front or ".\n" in front) and front[3:].lstrip()[0].isupper():
        front = ""  # paragraphs between two rules, which open with labels
    fields = {key.lower(): value.strip().strip("\"'") for key, value in _FIELD.findall(front)}
    deepest = 2 * MAX_DEPTH + 2  # a list and its item are two levels to the parser
    parser = MarkdownIt("commonmark", {"maxNesting": deepest}).enable(["table", "strikethrough"])
    # Escaped, a note is not taken for the target of a link.
    body = _NOTE.sub(lambda note: "\\" + note[0], source[len(front) :])
    with reading(name, "Markdown"):
        tokens = parser.parse(_HARD_SPACE.sub(r"\1 ", body))
        if any(token.level >= deepest - 1 and token.nesting > 0 for token in tokens):
            raise too_deep(name)  # the parser has left out what lies there
        _escape_mentions([token for token in tokens if token.type == "html_block"])
        for children in filter(None, (token.children for token in tokens)):
            _escape_mentions([child for child in children if child.type == "html_inline"])
        html = parser.renderer.render(tokens, parser.options, {})
        pieces = markup.pieces(markup.parse(html, name), keeps_lines=True)
    date = known_date(fields["date"]) if "date" in fields else None
    return assemble(_with_notes(pieces), fields.get("title"), date)


def _escape_mentions(tokens: list[Any]) -> None:
    """A tag that is only named, as in "List<T>", is text. As markup it could hide what follows."""
    closed = {tag.lower() for token in tokens for end, tag in _TAG.findall(token.content) if end}
    if tokens and tokens[0].type == "html_inline":
        closed -= markup.UNSEEN - {"svg", "rt", "rp"}

    def written(tag: re.Match) -> str:
        name = tag[2].lower()
        has_attributes = "=" in tag[0] and name not in markup.UNSEEN  # as in <a name="top">
        is_markup = has_attributes or name in closed or name in _NEVER_CLOSED
        return tag[0] if is_markup else escape(tag[0])

    for token in tokens:
        token.content = _TAG.sub(written, token.content)


def _with_notes(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        if piece.kind == CODE:
            yield piece
            continue
        if piece.kind == QUOTE and (alert := _ALERT.match(piece.text)):  # the writer's own words
            piece = Piece(PARAGRAPH, f"{alert[1].capitalize()}: {piece.text[alert.end() :]}")
        text, *notes = _NOTE.split(piece.text)
        yield piece._replace(text=_NOTE_MARK.sub("", text))
        yield from (Piece(NOTE, note) for note in notes)
