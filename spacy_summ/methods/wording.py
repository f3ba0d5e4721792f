"""The text of a summary, from the pieces that were chosen."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..structure.cleaning import readable
from ..structure.document import HEADING
from ..structure.sentences import ends_sentence
from ..text.arrays import TextArrays
from ..text.quotes import unclosed
from .lengths import Ruler


class Piece(NamedTuple):
    sentence: int
    start: int
    end: int
    text: str
    parts: Sequence[tuple[int, int]] = ()
    """What was kept of it, if words were deleted."""


def joined(ruler: Ruler, paragraphs: Sequence[Sequence[Piece]]) -> str:
    paragraphs = [_with_closed_quotes(ruler.text, pieces) for pieces in paragraphs]
    texts = [_run_together(ruler, pieces) for pieces in paragraphs]
    apart = "\n\n".join(texts)
    if len(texts) < 2 or ruler.budget.unit == "words" or ruler.fits(apart):
        return apart
    return _run_together(ruler, [piece for pieces in paragraphs for piece in pieces])


def _with_closed_quotes(text: TextArrays, pieces: Sequence[Piece]) -> list[Piece]:
    """A quotation that goes on in the source's next paragraph has no closing mark of its own."""
    marks, chosen = unclosed(text), {piece.sentence for piece in pieces}
    closed = []
    for piece in pieces:
        opening, mark = marks.get(piece.sentence, (-1, ""))
        is_open = opening in chosen and piece.end == text.sentences[piece.sentence].end
        closed.append(piece._replace(text=piece.text + mark) if is_open else piece)
    return closed


def _run_together(ruler: Ruler, pieces: Sequence[Piece]) -> str:
    """Each speaker starts a line. So does a heading, and what follows an item without a stop."""
    parts = [ruler.label(piece.sentence) + piece.text for piece in pieces[:1]]
    for before, piece in pairwise(pieces):
        label = ruler.label(piece.sentence)
        if label != ruler.label(before.sentence):
            parts += ["\n", label]
        else:
            is_heading = ruler.text.sentences[piece.sentence].label == HEADING
            is_apart = not ends_sentence(before.text) or (is_heading and piece.text[-1:] != ".")
            parts.append(ruler.separator and "\n" if is_apart else ruler.separator)
        parts.append(piece.text)
    return "".join(parts)


def whole(text: TextArrays, allowed: np.ndarray) -> tuple[str, list[Piece]]:
    """All of the text, with its headings, datelines, speakers and paragraph breaks."""
    source, order = text.tokens.text, np.argsort(text.reading_rank)
    parts: list[str] = []
    pieces: list[Piece] = []
    for i in order[allowed[order]].tolist():
        sentence = text.sentences[i]
        start, end = sentence.outer_start, sentence.end
        if pieces and text.paragraph[i] != text.paragraph[pieces[-1].sentence]:
            parts.append("\n\n")
        elif pieces and start != pieces[-1].end:
            is_item = "\n" in source[pieces[-1].end : start] and (
                start < sentence.start or not ends_sentence(pieces[-1].text)
            )
            parts.append("\n" if is_item else " ")
        parts.append(readable(source[start:end]))
        if text.speaker_of(i):
            pieces.append(Piece(i, sentence.start, end, sentence.text))
        else:
            pieces.append(Piece(i, start, end, parts[-1]))
    return "".join(parts), pieces
