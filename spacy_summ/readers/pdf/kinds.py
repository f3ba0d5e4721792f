"""What a paragraph of a PDF is, other than a heading, by its type, its marks and its place."""

import re
from collections.abc import Sequence

from ...lang import parts
from ...structure.document import CAPTION, CODE, ITEM, NOTE, PARAGRAPH, ROW
from ...structure.furniture import BULLET as LIST_MARK
from ...structure.furniture import is_field, is_result
from ...structure.typeset import Line, Piece, words_in
from .paragraphs import BULLET, STOP

SMALLER = 0.93
LONGEST_LABEL = 10  # words

_NOTE_MARK = re.compile(
    r"[⁽⁰¹²³⁴-⁹*∗†‡§ᵃ-ᶻ]|\((?:\d\d?|[a-zA-Z])\) ?[A-Z\d]|\d\d?\.? ?[A-Z]|Notes?:"
)
_SURE_MARK = re.compile(r"[⁰¹²³⁴-⁹]+ ?[A-Z][a-z]|Note: .{,60}$")
_FIXED_WIDTH = re.compile(
    r"mono|monl|courier|consol|menlo|typewriter|(?:cm|ec|sf|tx)(?:sl|i)?tt", re.IGNORECASE
)
_MATH = re.compile(r"[=≤≥≈∈∑∏∫→←⇒∀∃∧∨⊆∪∩±×−{}|_^\u0370-\u03ff]")
_MATH_FONT = re.compile(r"cm(?:mi|sy|ex)|math|mtmi|mtsy|[tp]x(?:mi|sy)", re.IGNORECASE)
_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d]{3,}[.,;:]?(?!\S)")


def mark_kinds(page: Sequence[Piece], body: Line) -> None:
    """`page` is in reading order."""
    text = [p.box for p in page if p.kind == PARAGRAPH and p.lines[1:] and not _is_small(p, body)]
    for piece, before in zip(page, [None, *page]):
        if piece.kind == PARAGRAPH:
            piece.kind = _kind(piece, before, text, body)


def _kind(piece: Piece, before: Piece | None, text: Sequence[Line], body: Line) -> str:
    if parts.CAPTION.match(piece.text):
        return CAPTION
    if _is_note(piece, before, text, body):
        return NOTE
    if BULLET.match(piece.text) or (LIST_MARK.match(piece.text) and not piece.lines[0].is_bold):
        return ITEM
    is_typed = all(_FIXED_WIDTH.search(line.font) for line in piece.lines)
    is_code = is_typed and not _FIXED_WIDTH.search(body.font)
    return CODE if is_code or _is_formula(piece) else PARAGRAPH


def _is_small(piece: Piece, body: Line) -> bool:
    return piece.lines[0].size < SMALLER * body.size


def _is_note(piece: Piece, before: Piece | None, text: Sequence[Line], body: Line) -> bool:
    mark = _NOTE_MARK.match(piece.text)
    follows = before is not None and before.kind in (ROW, NOTE)
    if mark and follows and not (mark[0][0].isdecimal() and not _is_small(piece, body)):
        return not piece.lines[0].is_bold
    if mark and _SURE_MARK.match(piece.text) and len(piece.lines) < 3:
        return True
    if not _is_small(piece, body) or (piece.lines[0].is_bold and piece.text.isupper()):
        return False
    if mark and not mark[0][0].isdecimal():
        return True
    if before and before.kind == NOTE and abs(before.lines[0].size - piece.lines[0].size) < 0.2:
        return piece.lines[0].font == before.lines[0].font
    # Small print under the last text of its column.
    column = [box for box in text if box.overlap(piece.box) > 0]
    is_last = bool(column) and all(box.bottom < piece.box.top for box in column)
    return is_last and bool(mark or "©" in piece.text or piece.lines[0].size < 0.82 * body.size)


def _is_formula(piece: Piece) -> bool:
    if all(_MATH_FONT.search(line.font) for line in piece.lines) and not STOP.search(piece.text):
        return True
    if not _MATH.search(piece.text):
        return False
    return 3 * sum(map(len, _PLAIN_WORD.findall(piece.text))) < len(piece.text)


def mark_labels(pieces: Sequence[Piece]) -> None:
    """A few words that are neither a sentence nor a heading label something, as in a chart."""
    for piece, after in zip(pieces, [*pieces[1:], None]):
        if piece.kind != PARAGRAPH or piece.continues or (after and after.continues):
            continue
        is_short = len(words_in(piece.text)) <= LONGEST_LABEL
        leads_in = after is not None and after.kind == ITEM and piece.text[-1].islower()
        is_statement = STOP.search(piece.text) or is_result(piece.text) or is_field(piece.text)
        if is_short and not (is_statement or leads_in):
            piece.kind = CAPTION
