"""The text of an RTF file, in which each paragraph is a block."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..structure.document import NOTE, PARAGRAPH, Document
from .blocks import Piece, Row, heading, table
from .inline import Style, in_font, plain_text
from .libraries import reading
from .unstyled import typed_document

# striprtf gives text alone, so styles and cells go through it as characters for private use.
_SIGNS = dict(zip(Style, "\uf700\uf701\uf702\uf703"))
_STYLES = {sign: style for style, sign in _SIGNS.items()}
_TABLE, _CELL, _ROW, _HEADING, _NOTES = "\uf704\uf705\uf706\uf707\uf708"
_PARTS = {"intbl": _TABLE, "cell": _CELL, "nestcell": " ", "nestrow": " "}
_TOKEN = re.compile(
    r"\\([a-zA-Z]+)(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\.|[{}]|[^\\{}]+", re.DOTALL
)
_SYMBOL_FONT = re.compile(r"\\f(\d+)(?:\s*\\[a-z]+\d*|\s*\{[^{}]*\})*+\s*Symbol\s*[;{]")
_SYMBOL_FIELD = re.compile(r'(?=\{\\\*\\fldinst[^}"]{0,200}SYMBOL (\d{2,3}) \\\\f "Symbol")')
_RAW_BYTE = re.compile("[\udc80-\udcff]")
_LEVEL = re.compile(f"{_HEADING}([0-8])")
_SCRIPTS = {"super": Style.RAISED, "sub": Style.LOWERED, "nosupersub": Style.PLAIN}
_SIGN = re.compile(f"([{''.join(_STYLES)}])")
_ROW_END = re.compile(f"{_ROW}([^{_ROW}]*){_ROW}")


@dataclass
class _Group:
    """What holds between two braces."""

    output: list[str]
    script: Style = Style.PLAIN
    is_gone: bool = False
    font: str = ""

    @property
    def sign(self) -> str:
        return _SIGNS[Style.GONE if self.is_gone else self.script]


def read_rtf(data: bytes, name: str, encoding: str | None) -> Document:
    with reading(name, "an RTF file"):
        from striprtf.striprtf import rtf_to_text

        # Programs escape what is not ASCII; a script may write it as it is.
        source = data.decode("utf-8", "surrogateescape").lstrip("\ufeff").strip("\0 \t\r\n")
        source = _RAW_BYTE.sub(lambda byte: f"\\'{ord(byte[0]) & 0xFF:x}", source)
        if not source.startswith("{\\rtf"):
            raise ValueError("it does not start with {\\rtf")
        source = _SYMBOL_FIELD.sub(lambda field: in_font(chr(int(field[1])), "Symbol"), source)
        # Under another name, a link is an ordinary field, of which striprtf gives the text alone.
        text = rtf_to_text(_with_signs(source.replace("HYPERLINK", "LINK")), encoding or "cp1252")
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins an emoji
        _, *parts = _SIGN.split(_SIGNS[Style.PLAIN] + text)
        runs = zip(map(_STYLES.__getitem__, parts[::2]), parts[1::2])
        body, _, notes = plain_text(runs).partition(_NOTES)
        pieces = [*_pieces(body), *(Piece(NOTE, note.text) for note in _pieces(notes))]
    return typed_document(pieces, {})


def _with_signs(source: str) -> str:
    """striprtf skips text boxes and notes, so they are moved to the end."""
    body: list[str] = []
    asides: dict[str, list[str]] = {"shptxt": [], "footnote": []}
    groups, symbol_fonts = [_Group(body)], set(_SYMBOL_FONT.findall(source))
    layout = ""  # of a table's row, as the control words that define its cells
    for token in _TOKEN.finditer(source.removesuffix("}")):
        text, (word, value, code), group = token[0], token.groups(), groups[-1]
        before = group.sign
        if text == "{":
            groups.append(replace(group))
        elif text == "}" and len(groups) > 1:
            groups.pop()
        elif word in asides:
            group.output, text = asides[word], "\\par "
            group.script, before = Style.PLAIN, ""
        elif word in ("trowd", "trhdr", "clmrg", "clvmrg", "cellx"):
            layout = "" if word == "trowd" else f"{layout} {value if word == 'cellx' else word}"
        elif word in _PARTS or word == "row":
            text = "{}" + _PARTS.get(word, _ROW + layout + _ROW)
        elif word == "outlinelevel" and value in list("012345678"):
            text = f"{{}}{_HEADING}{value}"
        elif word == "plain":
            groups[-1] = _Group(group.output)
        elif word in _SCRIPTS:
            group.script = Style.PLAIN if value == "0" else _SCRIPTS[word]
        elif word in ("strike", "striked", "deleted", "v"):
            group.is_gone = value != "0"
        elif word == "f":
            group.font = "Symbol" * (value in symbol_fonts)
        elif group.font and word == "u" and value:
            text = f"\\u{ord(in_font(chr(int(value) % 0x10000), group.font))} "
        elif group.font and (code or text[0] != "\\"):
            text = in_font(chr(int(code, 16)) if code else text, group.font)
        is_moved = groups[-1].output is not group.output
        groups[-1].output.append(text + groups[-1].sign * (is_moved or groups[-1].sign != before))
    boxes, notes = ("".join(parts) for parts in asides.values())
    return f"{''.join(body)}{{{boxes}}}{{\\par{_SIGNS[Style.PLAIN]}{_NOTES}{notes}}}}}"


def _pieces(text: str) -> Iterator[Piece]:
    *parts, rest = _ROW_END.split(text)
    rows: list[tuple[list[str], str]] = []
    for part, layout in zip(parts[::2], parts[1::2]):
        start = min((at for sign in (_TABLE, _CELL) if (at := part.find(sign)) >= 0), default=0)
        start = part.rfind("\n", 0, start) + 1
        if part[:start].strip():
            yield from [*_table(rows), *_paragraphs(part[:start])]
            rows = []
        rows.append((part[start:].rstrip(f" \n{_TABLE}").removesuffix(_CELL).split(_CELL), layout))
    yield from [*_table(rows), *_paragraphs(rest)]


def _table(rows: list[tuple[list[str], str]]) -> Iterator[Piece]:
    """A cell's width is told by its right edge, against those of the row with the most cells."""
    layouts = [re.findall(r"(\D*)(\d+)", layout) for _, layout in rows]
    edges = [int(edge) for _, edge in max(layouts, key=len, default=())]
    grid, above = [], dict[int, list]()
    for (texts, words), layout in zip(rows, layouts):
        cells: list[list] = []
        column = 0
        for text, (flags, edge) in zip(texts, [*layout, *[("", "0")] * len(texts)]):
            nearest = min(range(len(edges)), key=lambda i: abs(edges[i] - int(edge)), default=0)
            width = 1 if len(layout) == len(edges) else max(nearest + 1 - column, 1)
            if "clvmrg" in flags and column in above:
                above[column][2] += 1
            elif "clmrg" in flags and cells:
                cells[-1][1] += width
            else:
                above[column] = [list(_paragraphs(text)), width, 1]
                cells.append(above[column])
            column += width
        grid.append((cells, "trhdr" in words))
    return table([Row(list(map(tuple, cells)), is_head) for cells, is_head in grid])


def _paragraphs(text: str) -> Iterator[Piece]:
    for line in text.replace(_TABLE, "").replace(_CELL, "\n").split("\n"):
        level = _LEVEL.search(line)
        if line := _LEVEL.sub("", line).strip():
            yield heading(line, int(level[1]) + 1) if level else Piece(PARAGRAPH, line)
