"""From the runs of words on a PDF's pages to its text and blocks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...structure.broken_words import Spellings
from ...structure.cleaning import repaired
from ...structure.document import FURNITURE, HEADING, ITEM, ROW, Block
from ...structure.furniture import BULLET as LIST_MARK
from ...structure.furniture.margins import running_lines
from ...structure.headings.typed import with_type_headings
from ...structure.parts import with_parts
from ...structure.typeset import Bookmark, Line, Piece
from .kinds import mark_kinds, mark_labels
from .lines import Row
from .order import reading_order, rejoined
from .paragraphs import BULLET, leading, lines_above, paragraphs
from .tables import tables, typed_rows

_ORNAMENTS = ">•●▪■◦‣►“”\"' "


def text_and_blocks(
    pages: Sequence[list[Row]], bookmarks: Sequence[Bookmark]
) -> tuple[str, list[Block]]:
    body = _body_type(pages)
    running = running_lines(pages, body)
    parted = [
        tables(number, [kept for row in rows if (kept := [x for x in row if x not in page_lines])])
        for number, (rows, page_lines) in enumerate(zip(pages, running))
    ]
    lines = [[x for row in rest for x in row if x.text.strip(_ORNAMENTS)] for _, rest in parted]
    stacked = [(page_lines, lines_above(page_lines)) for page_lines in lines]
    steps = leading(stacked)
    pieces: list[Piece] = []
    for number, (page_tables, _) in enumerate(parted):
        typed = {p: typed_rows(p) for p in paragraphs(number, *stacked[number], steps)}
        prose = [paragraph for paragraph, rows in typed.items() if not rows]
        page = reading_order(prose, [*page_tables, *filter(None, typed.values())], body.size)
        mark_kinds(page, body)
        pieces += page
    pieces = rejoined(with_type_headings(pieces, body, bookmarks))
    mark_labels(pieces)
    text, blocks = _written(list(_with_furniture(pieces, running)), len(pages))
    return text, with_parts(text, blocks)


def _body_type(pages: Sequence[list[Row]]) -> Line:
    """A line in the type that most of the running text has."""
    sizes: Counter[tuple[float, str]] = Counter()
    for line in (line for rows in pages for row in rows for line in row):
        sizes[round(line.size, 1), line.font] += len(line.text)
    (size, font), _ = sizes.most_common(1)[0]
    return Line("", 0, 0, 0, size, font)


def _with_furniture(pieces: list[Piece], running: Sequence[set[Line]]) -> Iterator[Piece]:
    """Each page's header and footer, unless a sentence runs across them."""
    by_page: list[list[Piece]] = [[] for _ in running]
    for piece in pieces:
        by_page[piece.page].append(piece)
    is_crossed = [bool(content) and content[0].continues for content in by_page] + [False]
    for number, (content, lines) in enumerate(zip(by_page, running)):
        top = min((piece.box.top for piece in content), default=0)
        in_order = sorted(lines, key=lambda line: (round(line.bottom), line.left))
        edges = [Piece(number, [line], FURNITURE) for line in in_order]
        yield from (p for p in edges if p.box.top < top and not is_crossed[number])
        yield from content
        yield from (p for p in edges if p.box.top >= top and not is_crossed[number + 1])


def _written(pieces: list[Piece], pages: int) -> tuple[str, list[Block]]:
    """A blank line parts two blocks, a line break two rows, and a form feed two pages."""
    spellings = Spellings(piece.text for piece in pieces)
    starts = [i for i, piece in enumerate(pieces) if not piece.continues]
    parts: list[str] = []
    blocks, size, last = [], 0, Piece(0, [])
    for start, end in pairwise([*starts, len(pieces)]):
        first, text = pieces[start], pieces[start].text
        for before, piece in pairwise(pieces[start:end]):
            text += ("\f" if piece.page > before.page else "\n") + piece.text
        text = spellings.with_double_f(text) if first.lines[0].is_italic else text
        text, mark = _marked(spellings.closed(text), first.kind)
        gap = "\n" if _is_next_row(last, first) else "\n\n"
        gap = "\f" * (first.page - last.page) or gap * bool(parts)
        size += len(gap)
        level = 1 if first.kind == ITEM else first.level
        stop = size + len(text.rstrip())
        blocks.append(Block(size, stop, first.kind, level, first.page + 1, mark=mark))
        parts += [gap, text]
        size, last = size + len(text), pieces[end - 1]
    return "".join(parts) + "\f" * (pages - 1 - last.page), blocks


def _is_next_row(last: Piece, piece: Piece) -> bool:
    return last.kind == piece.kind == ROW and (piece.level is None or last.level == 0)


def _marked(text: str, kind: str) -> tuple[str, int]:
    """The text, and the length of its list mark."""
    if kind == HEADING:
        return repaired(text) if "-\n" in text else " ".join(text.split()), 0
    if kind == ITEM and (bullet := BULLET.match(text)):
        return "• " + text[bullet.end() :], 2
    number = LIST_MARK.match(text) if kind == ITEM else None
    return text, number.end() if number else 0
