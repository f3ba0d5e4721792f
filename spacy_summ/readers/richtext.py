"""The text of an RTF file, in which each paragraph is a block."""

import re
from collections.abc import Iterator

from ..structure.document import PARAGRAPH, Document
from .blocks import Piece, Row, heading, table
from .inline import Run, Style, plain_text
from .libraries import reading
from .streams import is_utf8
from .unstyled import typed_document

# striprtf gives text alone, so styles and cells go through it as characters for private use.
_SIGNS = dict(zip(Style, "\uf700\uf701\uf702\uf703"))
_STYLES = {sign: style for style, sign in _SIGNS.items()}
_TABLE, _CELL, _ROW, _HEADING = "\uf704\uf705\uf706\uf707"
_PARTS = {"intbl": _TABLE, "cell": _CELL, "row": _ROW}
_CONTROL = re.compile(
    r"\\(super|sub|nosupersub|plain|striked?|deleted|v|intbl|cell|row|outlinelevel)"
    r"(?![a-zA-Z])(\d*) ?|\\[\\{}]|[{}]"
)
_LEVEL = re.compile(f"{_HEADING}([0-8])")
_SCRIPTS = {"super": Style.RAISED, "sub": Style.LOWERED, "nosupersub": Style.PLAIN}
_SIGN = re.compile(f"([{''.join(_STYLES)}])")
_LINK_TARGET = re.compile(r'\("(?:https?|mailto):[^"\s]*"\)')


def read_rtf(data: bytes, name: str) -> Document:
    with reading(name, "an RTF file"):
        from striprtf.striprtf import rtf_to_text

        if not data.lstrip().startswith(b"{\\rtf"):
            raise ValueError("it does not start with {\\rtf")
        # Programs escape what is not ASCII; a script may write it as it is.
        source = data.decode("utf-8" if is_utf8(data) else "cp1252", "replace")
        text = rtf_to_text(_with_signs(source.strip()))
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins an emoji
    return typed_document(list(_pieces(_LINK_TARGET.sub("", plain_text(_runs(text))))), {})


def _with_signs(source: str) -> str:
    groups = [(Style.PLAIN, False)]

    def current() -> Style:
        script, is_gone = groups[-1]
        return Style.GONE if is_gone else script

    def signed(match: re.Match) -> str:
        word, before = match[1], current()
        if word in _PARTS:
            return "{}" + _PARTS[word]
        if word == "outlinelevel":
            return f"{{}}{_HEADING}{match[2]}" if match[2] in list("012345678") else "{}"
        if match[0] == "{":
            groups.append(groups[-1])
        elif match[0] == "}" and len(groups) > 1:
            groups.pop()
        elif word == "plain":
            groups[-1] = Style.PLAIN, False
        elif word in _SCRIPTS:
            groups[-1] = Style.PLAIN if match[2] == "0" else _SCRIPTS[word], groups[-1][1]
        elif word:
            groups[-1] = groups[-1][0], match[2] != "0"
        return match[0] + ("" if current() is before else _SIGNS[current()])

    return _CONTROL.sub(signed, source)


def _runs(text: str) -> Iterator[Run]:
    first, *rest = _SIGN.split(text)
    yield Style.PLAIN, first
    yield from zip(map(_STYLES.__getitem__, rest[::2]), rest[1::2])


def _pieces(text: str) -> Iterator[Piece]:
    *rows, rest = text.split(_ROW)
    for part in rows:
        start = min((at for sign in (_TABLE, _CELL) if (at := part.find(sign)) >= 0), default=0)
        start = part.rfind("\n", 0, start) + 1
        yield from _paragraphs(part[:start])
        cells = part[start:].rstrip(f" \n{_TABLE}").removesuffix(_CELL).split(_CELL)
        yield from table([Row([list(_paragraphs(cell)) for cell in cells])])
    yield from _paragraphs(rest)


def _paragraphs(text: str) -> Iterator[Piece]:
    for line in text.replace(_TABLE, "").replace(_CELL, "\n").split("\n"):
        level = _LEVEL.search(line)
        if line := _LEVEL.sub("", line).strip():
            yield heading(line, int(level[1]) + 1) if level else Piece(PARAGRAPH, line)
