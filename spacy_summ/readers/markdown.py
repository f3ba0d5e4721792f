"""A Markdown file, without its images, link targets and front matter."""

import re
from collections.abc import Iterable, Iterator

from ..structure.dates import known_date
from ..structure.document import CODE, NOTE, Document
from . import markup
from .blocks import Piece, assemble
from .libraries import reading

_FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+) *\n[\w-]+ *[:=].*?\n(?:\1|\.\.\.) *(?:\n|\Z)", re.DOTALL
)
_FIELD = re.compile(r"^(title|date) *[:=] *([^\s>|].*)", re.MULTILINE | re.IGNORECASE)
_NOTE_MARK = re.compile(r"\[\^[^\s\[\]]+\]")
_NOTE = re.compile(rf"^{_NOTE_MARK.pattern}: *", re.MULTILINE)
# Named in prose without backticks, these would hide all that follows them.
_RAW_TAG = re.compile(r"</?(?:script|style|title|textarea|iframe|xmp|plaintext|noembed)\b", re.I)
_HARD_SPACE = re.compile(r"^(#{1,6}|[-*+])\xa0", re.MULTILINE)  # as a Mac types it after "#"
_DEEPEST = 40  # what is nested deeper, the parser leaves out


def read_markdown(source: str, name: str) -> Document:
    from markdown_it import MarkdownIt

    front = match[0] if (match := _FRONT_MATTER.match(source)) else ""
    fields = {key.lower(): value.strip().strip("\"'") for key, value in _FIELD.findall(front)}
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    parser.add_render_rule("html_inline", lambda _, tokens, i, *rest: _inline(tokens[i].content))
    # Escaped, a note is not taken for the target of a link.
    body = _NOTE.sub(lambda note: "\\" + note[0], source[len(front) :])
    body = _HARD_SPACE.sub(r"\1 ", body)
    with reading(name, "Markdown"):
        found = markup.pieces(markup.parse(parser.render(body)), keeps_lines=True)
    date = known_date(fields["date"]) if "date" in fields else None
    return assemble(_with_notes(found), fields.get("title"), date)


def _inline(html: str) -> str:
    return "" if _RAW_TAG.match(html) else html


def _with_notes(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        if piece.kind == CODE:
            yield piece
            continue
        text, *notes = _NOTE.split(piece.text)
        yield piece._replace(text=_NOTE_MARK.sub("", text))
        yield from (Piece(NOTE, note) for note in notes)
