"""The text of a summary, from the pieces that were chosen."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..methods.building.lengths import LengthCounter
from ..structure.cleaning import readable
from ..structure.document import HEADING
from ..structure.sentences import ends_sentence
from ..text.arrays import TextArrays
from ..text.quotes import unclosed


class Piece(NamedTuple):
    sentence: int
    start: int
    end: int
    text: str
    parts: Sequence[tuple[int, int]] = ()
    """What was kept of it, if words were deleted."""


def joined(counter: LengthCounter, paragraphs: Sequence[Sequence[Piece]]) -> str:
    paragraphs = [_with_closed_quotes(counter.arrays, pieces) for pieces in paragraphs]
    texts = [_run_together(counter, pieces) for pieces in paragraphs]
    apart = "\n\n".join(texts)
    if len(texts) < 2 or counter.budget.unit == "words" or counter.fits(apart):
        return apart
    return _run_together(counter, [piece for pieces in paragraphs for piece in pieces])


def _with_closed_quotes(arrays: TextArrays, pieces: Sequence[Piece]) -> list[Piece]:
    """A quotation that goes on in the source's next paragraph has no closing mark of its own."""
    marks, chosen = unclosed(arrays), {piece.sentence for piece in pieces}
    closed = []
    for piece in pieces:
        opening, mark = marks.get(piece.sentence, (-1, ""))
        is_open = opening in chosen and piece.end == arrays.sentences[piece.sentence].end
        closed.append(piece._replace(text=piece.text + mark) if is_open else piece)
    return closed


def _run_together(counter: LengthCounter, pieces: Sequence[Piece]) -> str:
    """Each speaker starts a line. So does a heading, and what follows an item without a stop."""
    parts = [counter.label(piece.sentence) + piece.text for piece in pieces[:1]]
    for before, piece in pairwise(pieces):
        label = counter.label(piece.sentence)
        if label != counter.label(before.sentence):
            parts += ["\n", label]
        else:
            is_heading = counter.arrays.sentences[piece.sentence].label == HEADING
            is_apart = not ends_sentence(before.text) or (is_heading and piece.text[-1:] != ".")
            parts.append(counter.separator and "\n" if is_apart else counter.separator)
        parts.append(piece.text)
    return "".join(parts)


def whole(arrays: TextArrays, allowed: np.ndarray) -> tuple[str, list[Piece]]:
    """All of the text, with its headings, datelines, speakers and paragraph breaks."""
    source, order = arrays.tokens.text, np.argsort(arrays.reading_rank)
    parts: list[str] = []
    pieces: list[Piece] = []
    for i in order[allowed[order]].tolist():
        sentence = arrays.sentences[i]
        start, end = sentence.outer_start, sentence.end
        if pieces and arrays.paragraph[i] != arrays.paragraph[pieces[-1].sentence]:
            parts.append("\n\n")
        elif pieces and start != pieces[-1].end:
            is_item = "\n" in source[pieces[-1].end : start] and (
                start < sentence.start or not ends_sentence(pieces[-1].text)
            )
            parts.append("\n" if is_item else " ")
        parts.append(readable(source[start:end]))
        if arrays.speaker_of(i):
            pieces.append(Piece(i, sentence.start, end, sentence.text))
        else:
            pieces.append(Piece(i, start, end, parts[-1]))
    return "".join(parts), pieces
