"""Put paragraphs and tables in the order in which they are read."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from statistics import median
from typing import NamedTuple

from ...structure.document import ITEM, NOTE, PARAGRAPH, ROW
from ...structure.tables import row_text
from ...structure.typeset import Line, Piece, around, words_in
from .paragraphs import BULLET, STOP, is_caseless, is_lower, is_same_type

LOOK_AHEAD = 60  # pieces between the two halves of a sentence
WIDE_GAP = 3  # lines of white space that end all columns
NARROWEST_COLUMN = 8  # heights of the type
LONGEST_CELL = 25  # words

_OPEN_END = re.compile(r"(?:[^\W\dA-Z]{2}|\ba|[,-])$")
_INNER_STOP = re.compile(r"\w{4}[.!?]\s+[A-Z][a-z]")


class _Part(NamedTuple):
    """A paragraph, or all the rows of a table."""

    box: Line
    pieces: list[Piece]

    @property
    def is_prose(self) -> bool:
        first = self.pieces[0]
        return first.kind != ROW and len(first.lines) > 1 and len(words_in(first.text)) > 9


def reading_order(
    paragraphs: Sequence[Piece], tables: Sequence[list[Piece]], body_size: float
) -> list[Piece]:
    parts = [_Part(piece.box, [piece]) for piece in paragraphs]
    parts += [_Part(around([row.box for row in rows]), rows) for rows in tables]
    return list(_ordered(parts, body_size))


def _ordered(parts: list[_Part], size: float) -> Iterator[Piece]:
    """Cut the page along its white space, again and again (Nagy and Seth's XY-cut)."""
    groups = _apart(parts, "top", "bottom", WIDE_GAP * size)
    if len(groups) == 1:
        groups = _columns(parts, size)
    if len(groups) == 1:
        # Paragraphs may end at the same height by chance, so cut only where the columns change.
        groups = []
        for band in _apart(parts, "top", "bottom", 0):
            if groups and _shares_gutter(groups[-1], band):
                groups[-1] += band
            else:
                groups.append(band)
    if len(groups) == 1:
        yield from _uncut(parts)
    else:
        for group in groups:
            yield from _ordered(group, size)


def _apart(parts: list[_Part], low: str, high: str, gap: float) -> list[list[_Part]]:
    """The groups that more than `gap` of white space separates along one axis."""
    groups: list[list[_Part]] = []
    reach = -math.inf
    for part in sorted(parts, key=lambda part: getattr(part.box, low)):
        if getattr(part.box, low) > reach + gap:
            groups.append([])
        groups[-1].append(part)
        reach = max(reach, getattr(part.box, high))
    return groups


def _columns(parts: list[_Part], size: float) -> list[list[_Part]]:
    """White space beside short headings, or between a table's cells, is no gutter: a column has
    running text or a table of its own, and stands beside another that has."""
    columns: list[list[_Part]] = []
    pending: list[_Part] = []
    for group in _apart(parts, "left", "right", 0):
        pending += group
        is_filled = any(p.is_prose or p.pieces[1:] or BULLET.match(p.box.text) for p in group)
        if is_filled and max(part.box.width for part in group) > NARROWEST_COLUMN * size:
            columns.append(pending)
            pending = []
    if len(columns) < 2:
        return [parts]
    columns[-1] += pending
    return columns


def _shares_gutter(above: list[_Part], band: list[_Part]) -> bool:
    columns = len(_apart(above + band, "left", "right", 0))
    return columns > 1 and columns >= len(_apart(above, "left", "right", 0))


def _uncut(parts: list[_Part]) -> Iterator[Piece]:
    prose = [part.box for part in parts if part.is_prose]
    if len(prose) > 2 and len(_apart(parts, "left", "right", 0)) == 1:
        # Where text flows around a picture, no straight cut exists: go by the left edges.
        width = median(box.width for box in prose)
        column, edge = {}, -math.inf
        for left in sorted(part.box.left for part in parts):
            column[left] = edge = left if left > edge + 0.8 * width else edge
        for part in sorted(parts, key=lambda part: (column[part.box.left], part.box.top)):
            yield from part.pieces
        return
    bands = [_apart(band, "left", "right", 0) for band in _apart(parts, "top", "bottom", 0)]
    for is_cells, run in groupby(bands, _are_cells):
        rows = list(run)
        for cells in rows:
            stacks = [sorted(cell, key=lambda part: part.box.top) for cell in cells]
            pieces = [[piece for part in stack for piece in part.pieces] for stack in stacks]
            if is_cells and (rows[1:] or cells[2:]):
                text = row_text(" ".join(piece.text for piece in cell) for cell in pieces)
                box = around([part.box for cell in cells for part in cell])
                yield Piece(pieces[0][0].page, [box._replace(text=text, lead=0)], ROW)
            else:
                yield from (piece for cell in pieces for piece in cell)


def _are_cells(cells: list[list[_Part]]) -> bool:
    """A row of a table of words."""
    pieces = [[piece for part in cell for piece in part.pieces] for cell in cells]
    if any(_flows_on(left[-1], right[0]) for left, right in pairwise(pieces)):
        return False
    return len(cells) > 1 and all(
        cell[0].kind != ROW and sum(len(words_in(piece.text)) for piece in cell) <= LONGEST_CELL
        for cell in pieces
    )


def _flows_on(left: Piece, right: Piece) -> bool:
    """Whether they are short columns of prose, with a sentence that runs from one to the other."""
    is_open = len(left.lines) > 1 and len(words_in(left.text)) > 4 and not STOP.search(left.text)
    has_sentence = _INNER_STOP.search(f"{left.text} {right.text}") or (
        not right.text[0].isupper() and (STOP.search(right.text) or right.lines[1:])
    )
    return is_open and is_same_type(left.lines[-1], right.lines[0]) and bool(has_sentence)


def rejoined(pieces: list[Piece]) -> list[Piece]:
    """Close up sentences that run on past a footnote, a caption or a quotation in a box."""
    for index in range(len(pieces)):
        opening = pieces[index]
        place = _sequel(pieces, index)
        if place is None:
            continue
        sequel, between = pieces[place], pieces[index + 1 : place]
        if sequel.page == opening.page:
            pieces[index + 1 : place + 1] = [sequel, *between]
        else:  # each piece stays on its own page
            first = index
            while first and pieces[first].continues:
                first -= 1
            before = [p for p in between if p.page == opening.page]
            if before and pieces[first].page != opening.page:
                continue
            after = [p for p in between if p.page != opening.page]
            pieces[first : place + 1] = [*before, *pieces[first : index + 1], sequel, *after]
        sequel.continues = True
    return pieces


def _sequel(pieces: list[Piece], index: int) -> int | None:
    """The place of the next prose in the same type, if it ends a sentence that this one opens."""
    opening = pieces[index]
    last = opening.lines[-1]
    is_open = not STOP.search(last.text) and len(words_in(opening.text)) >= 5
    if opening.kind not in (PARAGRAPH, ITEM, NOTE) or not is_open:
        return None
    ahead = pieces[index + 1 : index + 1 + (1 if opening.kind == NOTE else LOOK_AHEAD)]
    ahead = list(takewhile(lambda p: p.page <= opening.page + 1 and not p.continues, ahead))
    if not ahead or (ahead[0].kind == ITEM and ahead[0].box.top > last.top):
        return None  # it leads into a list
    alike = [piece for piece in ahead if _is_prose(piece) and is_same_type(last, piece.lines[0])]
    if not alike:
        return None
    sequel, is_next = alike[0], alike[0] is ahead[0]
    is_new_page = sequel.page > opening.page
    is_new_column = is_new_page or sequel.box.top <= last.top
    # A converted filing breaks its pages anywhere, so the last line of one need not be full.
    width = opening.box.width if is_next and is_new_page else last.width
    is_full = width > 0.7 * sequel.box.width
    if is_lower(sequel.text) or (is_caseless(sequel.text) and is_new_column):
        is_torn = is_next and is_new_column and (is_new_page or STOP.search(sequel.text))
        goes_on = is_torn or (is_full and (is_new_column or is_next))
    elif alike[1:] and STOP.search(sequel.text) and is_lower(alike[1].text):
        sequel, goes_on = alike[1], is_full and is_new_column  # a whole paragraph stands between
    else:
        is_titled = any(p.lines[0].size > 1.5 * last.size for p in ahead[: ahead.index(sequel)])
        may_skip = opening.kind != ITEM and not is_titled and bool(_OPEN_END.search(last.text))
        goes_on = is_full and is_new_column and len(opening.lines) > 1 and (is_next or may_skip)
    return pieces.index(sequel, index) if goes_on else None


def _is_prose(piece: Piece) -> bool:
    is_running = piece.lines[1:] or STOP.search(piece.text) or is_lower(piece.text)
    return piece.kind == PARAGRAPH and bool(is_running)
