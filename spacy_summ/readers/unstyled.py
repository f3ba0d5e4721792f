"""What a word processor's user types in place of styles: bold lines, and bullets of their own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..structure.document import HEADING, ITEM, PARAGRAPH, TURN, Document
from ..structure.furniture import BULLET
from ..structure.headings.looks import Look, heading_ranks
from .blocks import Piece, assemble, heading
from .numbering import LABEL_END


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
    paragraphs = [
        (piece.text, looks.get(piece.text) if piece.kind == PARAGRAPH else None) for piece in pieces
    ]
    top = 1 + any(piece.kind == HEADING for piece in pieces)
    return [
        piece if rank is None else heading(piece.text, top + rank)
        for piece, rank in zip(pieces, heading_ranks(paragraphs))
    ]
