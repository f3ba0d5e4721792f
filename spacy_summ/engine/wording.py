"""The text of a summary, from the pieces that were chosen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..analysis.context import NO_CONTEXT, Labels
from ..methods.building.lengths import LengthCounter
from ..structure.cleaning import readable
from ..structure.document import HEADING
from ..structure.sentences import ends_sentence
from ..text.arrays import TextArrays
from ..text.quotes import enclosing_marks


class Piece(NamedTuple):
    """A chosen sentence, or what is kept of one. Offsets are characters of the collection."""

    sentence: int
    start: int
    end: int
    text: str
    parts: Sequence[tuple[int, int]] = ()
    """What was kept of it, if words were deleted."""
    is_cut: bool = False
    """Whether it breaks off before its end."""


def joined(counter: LengthCounter, paragraphs: Sequence[Sequence[Piece]]) -> str:
    """With blank lines between paragraphs, unless those would break the budget."""
    spacious = "\n\n".join(_written(counter, pieces, "\n\n") for pieces in paragraphs)
    if "\n\n" not in spacious or counter.budget.unit == "words" or counter.fits(spacious):
        return spacious
    return _written(counter, [piece for pieces in paragraphs for piece in pieces], "\n")


def unwritten_labels(counter: LengthCounter, paragraphs: Sequence[Sequence[Piece]]) -> int:
    """How much was charged for labels that neighbours share, and that are written only once."""
    saved = 0
    for pieces in paragraphs if counter.contexts else ():
        for piece, labels in zip(pieces, _new_labels(counter, pieces)):
            saved += 0 if labels else counter.context_size(piece.sentence)
    return saved


def _new_labels(counter: LengthCounter, pieces: Sequence[Piece]) -> Iterator[Labels | None]:
    """What each piece must be preceded by: `None` if it goes on under the labels before it, and
    no labels if it only has to be set apart from them."""
    in_force: Labels = ()
    section = -1
    for piece in pieces:
        context = counter.contexts.get(piece.sentence, NO_CONTEXT)
        goes_on, section = context.section == section or not in_force, context.section
        if context.is_label:
            yield () if goes_on and in_force == context.needed else context.needed
            in_force = context.scope
        elif goes_on and in_force in (context.needed, context.scope):
            yield None
        else:
            yield context.needed or context.heading
            in_force = context.needed


def _written(counter: LengthCounter, pieces: Sequence[Piece], paragraph_break: str) -> str:
    """Each speaker and label starts a line. So does a heading, and what follows an item that has
    no stop."""
    arrays, parts, texts = counter.arrays, [], _marked(counter, pieces)
    for place, (piece, labels) in enumerate(zip(pieces, _new_labels(counter, pieces))):
        speaker, before = counter.speaker_label(piece.sentence), pieces[place - 1]
        is_new_speaker = not place or speaker != counter.speaker_label(before.sentence)
        if labels == () and not counter.contexts.get(piece.sentence, NO_CONTEXT).is_label:
            gap = "\n" if speaker and is_new_speaker else paragraph_break
        elif labels is not None or is_new_speaker:
            gap = "\n"
        else:
            is_heading = arrays.sentences[piece.sentence].label == HEADING
            is_apart = not ends_sentence(before.text) or (is_heading and piece.text[-1:] != ".")
            # A collection in Chinese may hold English too.
            space = counter.separator or " " * before.text[-1:].isascii()
            gap = space and "\n" if is_apart else space
        parts += [gap if place else "", counter.context_label(labels or ())]
        parts += [speaker if is_new_speaker else "", texts[place]]
    return "".join(parts)


def _marked(counter: LengthCounter, pieces: Sequence[Piece]) -> list[str]:
    """Their texts, with a mark after a cut, and with the quotation marks that stand outside them
    in the source."""
    arrays, texts = counter.arrays, []
    openings = [enclosing_marks(arrays, piece.start)[0] for piece in pieces]
    closings = [enclosing_marks(arrays, piece.end)[1] for piece in pieces]
    for place in range(1, len(pieces)):
        is_next = pieces[place].sentence == pieces[place - 1].sentence + 1
        if is_next and closings[place - 1] and openings[place]:
            closings[place - 1] = openings[place] = ""
    for piece, opening, closing in zip(pieces, openings, closings):
        text = piece.text + counter.cut_mark * piece.is_cut
        texts.append(opening + text + closing if counter.cut_mark else text)
    return texts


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
