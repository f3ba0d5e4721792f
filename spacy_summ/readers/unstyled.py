"""What a word processor's user types in place of styles: bold lines, and bullets of their own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..structure.document import HEADING, ITEM, PARAGRAPH, TURN, Document
from ..structure.furniture import BULLET
from ..structure.sentences import ends_sentence
from .blocks import Piece, assemble, heading
from .numbering import LABEL_END

_LONGEST_HEADING = 14  # words
_USUAL_SIZE = 24  # half points


class Look(NamedTuple):
    size: float
    """In half points; 0 for the default."""
    is_bold: bool


def typed_document(pieces: Sequence[Piece], looks: Mapping[str, Look]) -> Document:
    """Where nothing shows a structure, it is plain text, and the finder has a go."""
    pieces = list(map(_with_label, pieces))
    document = assemble(map(_with_bullet, pieces))
    if any(block.kind == TURN for block in document.blocks or ()):
        return document  # its bold lines are names
    if all((piece.level or 0) < 2 for piece in pieces if piece.kind == HEADING):
        pieces = _with_headings(pieces, looks)
    if all(piece.kind == PARAGRAPH for piece in pieces):
        return replace(document, blocks=None)
    return assemble(map(_with_bullet, pieces))


def _with_label(piece: Piece) -> Piece:
    label, _, text = piece.text.partition(LABEL_END)
    if piece.kind == ITEM and text:
        return piece._replace(text=text.replace(LABEL_END, "").strip(), mark=f"{label} ")
    return piece._replace(text=piece.text.replace(LABEL_END, " "))


def _with_bullet(piece: Piece) -> Piece:
    bullet = BULLET.match(piece.text) if piece.kind == PARAGRAPH else None
    if not bullet or bullet.end() == len(piece.text):
        return piece
    return Piece(ITEM, piece.text[bullet.end() :], 1, bullet[0])


def _with_headings(pieces: Sequence[Piece], looks: Mapping[str, Look]) -> list[Piece]:
    """Short lines that stand out from the body are headings, ranked by their size."""
    typed = {p: looks[p.text] for p in pieces if p.kind == PARAGRAPH and p.text in looks}
    weights: Counter[Look] = Counter()
    for piece in filter(typed.__contains__, pieces):
        weights[typed[piece]] += len(piece.text)
    body = max(weights, key=weights.__getitem__, default=Look(0, False))
    titles = {piece: look for piece, look in typed.items() if _stands_out(piece.text, look, body)}
    ranks = sorted(set(titles.values()), reverse=True)
    top = 1 + any(piece.kind == HEADING for piece in pieces)
    return [heading(p.text, top + ranks.index(titles[p])) if p in titles else p for p in pieces]


def _stands_out(text: str, look: Look, body: Look) -> bool:
    if len(text.split()) > _LONGEST_HEADING:
        return False
    is_clause = text.endswith((":", ",", ";")) or (ends_sentence(text) and text[-1] != "?")
    is_larger = look.size > (body.size or _USUAL_SIZE)
    return not is_clause and (is_larger or look.is_bold > body.is_bold)
