"""What the readers of marked-up formats find, put together as a document."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..lang.en.headings import DIVISION
from ..structure import transcripts
from ..structure.document import HEADING, ITEM, PARAGRAPH, QUOTE, ROW, Block, Document, Writer
from ..structure.parts import with_parts
from ..structure.tables import Cell, grid, row_text

ITEM_MARK = "- "
LONGEST_CELL = 25  # words; a row with more in a cell only lays out prose
LONGEST_REPEAT = 2000  # characters that spans may add to a row
UNTICKED, TICKED = "[ ] ", "[x] "

_BOX = re.compile(r"(?:(?P<empty>\[ \]|[☐□◻⬜🞎])|\[[xX]\](?=\s)|[☑☒🗹🗷]\ufe0f?)\s*")


class Piece(NamedTuple):
    """A block that has no place in a text yet."""

    kind: str
    text: str
    level: int | None = None
    mark: str = ""
    quotes: int = 0
    """How deep it lies in quotations."""


class Row(NamedTuple):
    cells: list[tuple[list[Piece], int, int]]
    """What each holds, and how many columns and rows it spans."""
    is_head: bool = False


def heading(text: str, level: int) -> Piece:
    level = min(max(level, 1), 6)
    return Piece(HEADING, " ".join(text.split()), level, "#" * level + " ")


def table(rows: Sequence[Row]) -> Iterator[Piece]:
    """Its rows; or what their cells hold, where the table only lays that out."""
    written = [
        [Cell(" ".join(piece.text for piece in cell), *span) for cell, *span in row.cells]
        for row in rows
    ]
    filled = list(filter(None, ([cell.text for cell in row if cell.text] for row in written)))
    if len(filled) == 1 and DIVISION.fullmatch(filled[0][0]):
        yield Piece(PARAGRAPH, " ".join(filled[0]))  # "Item 7." beside its title
        return
    texts = grid(written)
    is_short = [
        sum(map(len, cells)) <= sum(len(cell.text) for cell in row) + LONGEST_REPEAT
        and all(len(cell.text.split()) <= LONGEST_CELL for cell in row)
        for cells, row in zip(texts, written)
    ]
    has_data = any(short and len(set(cells) - {""}) > 1 for short, cells in zip(is_short, texts))
    for row, cells, short in zip(rows, texts, is_short):
        pieces = [piece for cell, *_ in row.cells for piece in cell]
        if has_data and short and pieces and all(piece.kind != ROW for piece in pieces):
            yield Piece(ROW, row_text(cells), 0 if row.is_head else None)
        else:
            yield from pieces


def assemble(
    pieces: Iterable[Piece], title: str | None = None, date: str | None = None
) -> Document:
    """A top heading that opens the text is its title, whatever else the file gives as one."""
    writer = Writer()
    for piece in map(_with_context, pieces):
        writer.add(piece.kind, piece.text, piece.mark, level=piece.level)
    document = writer.document(title or None, date)
    tops = [block for block in writer.blocks if block.kind == HEADING and block.level == 1]
    if tops and tops[0].start == 0 and (len(tops) == 1 or not title):
        document = replace(document, title=document.text[tops[0].mark : tops[0].end])
    turns = transcripts.turns(document.text, 0, len(document.text))
    blocks = _with_turns(writer.blocks, turns) if turns else writer.blocks
    return replace(document, blocks=with_parts(document.text, blocks))


def _with_context(piece: Piece) -> Piece:
    """A tick box is spelled in one way, and a list inside a quotation is quoted too."""
    if piece.kind in (ITEM, PARAGRAPH, QUOTE) and (box := _BOX.match(piece.text)):
        tick = UNTICKED if box["empty"] else TICKED
        piece = piece._replace(text=tick + piece.text[box.end() :])
    return piece._replace(kind=QUOTE, level=None) if piece.quotes and piece.kind == ITEM else piece


def _with_turns(blocks: list[Block], turns: list[Block]) -> list[Block]:
    """Turns take the place of paragraphs. Every other block stays, and an item gets its speaker."""
    starts, ends = [turn.start for turn in turns], [turn.end for turn in turns]
    merged: list[Block] = []
    for block in blocks:
        inside = turns[bisect_right(ends, block.start) : bisect_left(starts, block.end)]
        if block.kind == ITEM and inside:
            turn = _clipped(inside[0], block.start, block.end)
            mark = max(block.mark, turn.start + turn.mark - block.start)
            merged.append(block._replace(speaker=turn.speaker, time=turn.time, mark=mark))
        elif block.kind == PARAGRAPH and inside:
            # A name on a line of its own is a paragraph, so a turn may have begun in the last one.
            has_begun = merged and (merged[-1].start, merged[-1].kind) == (
                inside[0].start,
                inside[0].kind,
            )
            start = merged.pop().start if has_begun else block.start
            merged += [_clipped(turn, start, block.end) for turn in inside]
        else:
            merged.append(block)
    return merged


def _clipped(turn: Block, start: int, end: int) -> Block:
    start, end = max(start, turn.start), min(end, turn.end)
    mark = min(max(turn.start + turn.mark - start, 0), end - start)
    return turn._replace(start=start, end=end, mark=mark)
