"""The headings of a PDF and their levels: by its bookmarks, its numbering and its type."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ...lang import parts
from ...lang.en.headings import (
    ABSTRACT,
    BACK_MATTER,
    CONTINUED,
    DIVISION,
    DIVISIONS,
    NOT_A_HEADING,
    OPEN_END,
)
from ..document import CAPTION, FURNITURE, HEADING, ITEM, PARAGRAPH, ROW
from ..furniture import is_result, is_title_case
from ..sentences import ends_sentence
from ..typeset import Bookmark, Line, Piece, is_bold
from .captions import is_caption
from .numbered import NUMBER

LONGEST = 25  # words
LONGEST_PLAIN = 8  # words, of a heading in the type of the text
LARGER = 1.08
ALIKE = 0.85  # a bookmark's title and its heading

_NOT_LETTERS = re.compile(r"[\W_]+")
_NO_TITLE = re.compile(r"[=<>{}→]|[a-z]{4}\. [A-Z][a-z]* [a-z]")  # a formula, or two sentences
_OPENING = re.compile(r"[A-Z][a-z]*,? [a-z\d]")
_WORD = re.compile(r"[^\W\d]{3}|[A-Z]{2}")


class _Style(NamedTuple):
    """Ordered from the least prominent."""

    has_own_line: bool
    size: float
    is_marked: bool
    is_upper: bool
    is_bold: bool
    is_upright: bool


class _Open(NamedTuple):
    """A heading whose section has not ended."""

    style: _Style
    bookmark: int
    division: int
    """The rank of a word such as "Part" or "Item", from 1."""
    depth: int
    """Of its number: 2 for "4.1"."""
    title: str

    @property
    def is_certain(self) -> bool:
        return bool(self.bookmark or self.division or self.depth > 1)


def with_type_headings(
    pieces: list[Piece], body: Line, bookmarks: Sequence[Bookmark]
) -> list[Piece]:
    """`pieces`, in reading order, with their headings marked and those that run in split off."""
    pieces = _joined([part for piece in pieces for part in _apart(piece, body)])
    marked = _bookmarked(pieces, bookmarks)
    for piece, after in zip(reversed(pieces), [None, *reversed(pieces)]):
        if piece in marked or (piece.kind in (PARAGRAPH, ITEM) and _heads(piece, after, body)):
            piece.kind = HEADING
    _drop_byline(pieces)
    described = {p: _described(p, body, marked.get(p, 0)) for p in pieces if p.kind == HEADING}
    _set_levels(described, body)
    _drop_empty(pieces, described)
    _set_levels({p: heading for p, heading in described.items() if p.kind == HEADING}, body)
    return pieces


def _drop_byline(pieces: list[Piece]) -> None:
    """Authors and their places stand between a paper's title and its abstract."""
    opening = [piece for piece in pieces if piece.page < 2 and piece.kind == HEADING]
    if abstract := next((piece for piece in opening if _letters(piece.text) == ABSTRACT), None):
        above = [p for p in opening[: opening.index(abstract)] if p.page == abstract.page]
        title = max(above, key=lambda piece: piece.lines[0].size, default=None)
        for piece in above[above.index(title) + 1 :] if title else ():
            piece.kind = CAPTION


def _set_levels(headings: dict[Piece, _Open], body: Line) -> None:
    above: list[_Open] = []
    page = -1
    for piece, heading in headings.items():
        held = _parents(above, heading, body)
        is_again = piece.page > page and any(
            heading.title == other.title and (heading.style == other.style or not other.division)
            for other in above[:-1]
        )
        if not heading.bookmark and (CONTINUED.search(piece.text) or (is_again and heading.title)):
            piece.kind = FURNITURE
        elif held and above[held - 1].title in parts.REFERENCES and not heading.is_certain:
            piece.kind = PARAGRAPH  # a title in italics
        else:
            above[held:] = [heading]
            piece.level, page = len(above), piece.page
        piece.level = piece.level if piece.kind == HEADING else None


def _drop_empty(pieces: list[Piece], headings: dict[Piece, _Open]) -> None:
    """A signature, a name on a cover and an entry of the contents have no text under them."""
    depth = 0  # headings above this level have something under them
    later: set[str] = set()
    padded = [Piece(-1, []), *reversed(pieces), Piece(-1, [])]
    for after, piece, before in zip(padded, padded[1:], padded[2:]):
        if piece.level and piece.kind == HEADING:
            heading, wording = headings[piece], _letters(piece.text)
            ends_list = before.kind == ROW and DIVISION.match(before.text.lstrip("| "))
            is_listed = after.kind in (ROW, CAPTION) or (ends_list and before.page == piece.page)
            is_repeated = bool(heading.division) and wording in later
            is_listed = is_repeated and (is_listed or not piece.page)
            # Its type may differ from the next one's only in colour, or by a rule under it.
            is_stacked = after.kind == HEADING and after.page == piece.page > 0
            is_stacked = is_stacked and headings[after].style.size <= heading.style.size
            is_empty = piece.level >= depth and not (heading.is_certain or is_stacked)
            if (is_listed or is_empty) and not heading.bookmark:
                piece.kind, piece.level = CAPTION, None
            else:
                depth = piece.level
                later.add(wording)
        elif piece.kind != FURNITURE and _is_content(piece):
            depth = len(pieces) + 1


def _is_content(piece: Piece) -> bool:
    is_text = ends_sentence(piece.text) or piece.text.count(" ") > LONGEST or is_result(piece.text)
    return is_text or piece.kind not in (PARAGRAPH, CAPTION)


def _apart(piece: Piece, body: Line) -> list[Piece]:
    """Split off a heading in bold or italics that opens a paragraph."""
    first = piece.lines[0]
    title, rest = first.text[: first.lead], first.text[first.lead :].lstrip()
    if piece.kind != PARAGRAPH or not first.lead or not rest or not _WORD.search(title):
        return [piece]
    if rest[0] in ".:—–":
        title, rest = title + rest[0], rest[1:].lstrip()
    is_bold_title = any(map(is_bold, first.fonts)) and not first.is_bold and is_title_case(title)
    is_marked = title[-1] in ".:—–" or (is_bold_title and _OPENING.match(rest))
    is_closed = is_marked and (rest[:1].isupper() or rest[:1].isdigit())
    if not is_closed or title[0].islower() or NOT_A_HEADING.match(title) or is_result(title):
        return [piece]
    if DIVISION.fullmatch(title) or not ends_sentence(piece.text) and len(piece.lines) < 3:
        return [piece]
    font = min(first.fonts - {piece.lines[-1].font, body.font}, default=first.font)
    title = title.rstrip(".:—– ")
    heading = Piece(piece.page, [first._replace(text=title, font=font, lead=len(title))], HEADING)
    return [heading, Piece(piece.page, [first._replace(text=rest, lead=0), *piece.lines[1:]])]


def _joined(pieces: list[Piece]) -> list[Piece]:
    """Titles that wrap with more space than the text does, and "Item 1." over its title."""
    found: list[Piece] = []
    for piece in pieces:
        last = found[-1] if found else piece
        if last is not piece and last.page == piece.page and _is_wrapped(last, piece):
            found[-1] = Piece(last.page, last.lines + piece.lines)
        else:
            found.append(piece)
    return found


def _is_wrapped(last: Piece, piece: Piece) -> bool:
    above, line = last.lines[-1], piece.lines[0]
    if last.kind != PARAGRAPH or piece.kind != PARAGRAPH or len(piece.lines) > 2:
        return False
    if above.font != line.font or abs(above.size - line.size) > 0.3 or DIVISION.match(line.text):
        return False
    step = (line.bottom - above.bottom) / line.size
    if DIVISION.fullmatch(last.text):
        return -0.5 < step < 2 and not ends_sentence(piece.text[:-1]) and len(piece.text) < 200
    is_open = above.text[-1] in ",&" or above.text.rpartition(" ")[2].lower() in ("and", "of")
    is_open = is_open or (
        step < 1.45
        and line.is_bold
        and last.text.isupper() == piece.text.isupper()
        and above.width > line.width
        and not (ends_sentence(last.text) or NUMBER.match(line.text) or line.lead)
    )
    return bool(0 < step < 2 and len(last.lines) < 3 and is_open and above.overlap(line) > 0)


def _bookmarked(pieces: list[Piece], bookmarks: Sequence[Bookmark]) -> dict[Piece, int]:
    """The level of each piece that a bookmark names. One that names none is passed over."""
    by_page = defaultdict(list)
    for piece in pieces if bookmarks else ():
        if piece.kind in (PARAGRAPH, ITEM, HEADING) and len(piece.lines) <= 4:
            by_page[piece.page].append((piece, _letters(piece.text), _letters(_bare(piece.text))))
    found: dict[Piece, int] = {}
    for title, level, page in bookmarks:
        wanted = _letters(title)
        scores = [
            (max(_likeness(wanted, whole), _likeness(wanted, bare)), piece.lines[0].size, -i)
            for i, (piece, whole, bare) in enumerate(by_page[page])
            if piece not in found
        ]
        if scores and max(scores)[0] > ALIKE:
            found[by_page[page][-max(scores)[2]][0]] = level
    # A file's name, or a bookmark for each page, tells nothing of levels.
    return found if len(found) > 1 else {}


def _likeness(one: str, other: str) -> float:
    matcher = SequenceMatcher(None, one, other, autojunk=False)
    is_possible = one and matcher.real_quick_ratio() > ALIKE and matcher.quick_ratio() > ALIKE
    return matcher.ratio() if is_possible else 0


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()


def _bare(text: str) -> str:
    """Without its number, which a bookmark may lack."""
    number = NUMBER.match(text) or DIVISION.match(text)
    return text[number.end() :].lstrip() if number else text


def _heads(piece: Piece, after: Piece | None, body: Line) -> bool:
    text, first = " ".join(piece.text.split()), piece.lines[0]
    words = text.count(" ") + 1
    if len(piece.lines) > 4 or words > LONGEST or not _WORD.search(text):
        return False
    style, title = _style(piece, body), _bare(text)
    stands_out = style.is_marked and (style.size > 0.85 * body.size) and not first.lead
    if DIVISION.match(text):
        is_titled = not title or title[0].isupper() or title[0] in "[("
        is_sentence = ends_sentence(title) and not is_title_case(title) and not stands_out
        is_set_off = stands_out or first.is_bold or style.is_upper or is_title_case(title)
        return is_titled and not is_sentence and (is_set_off or words < 12)
    if not title[:1].isalnum() or title.partition(" ")[0].islower() or NOT_A_HEADING.match(text):
        return False
    if after is None or text[-1] == ";" or OPEN_END.search(text) or is_result(text):
        return False
    if _NO_TITLE.search(title) or is_caption(text):
        return False
    if ends_sentence(text) and text[-1] != "?":
        is_label = words < 9 and (is_title_case(title) or title != text) and ". " not in title
        if not (stands_out and is_label):
            return False
    if not _is_over(piece, after, style.size > 1.3 * body.size):
        return False
    if stands_out or (style.is_upper and style.size > 0.75 * body.size):
        return text[-1] != ":" or words < 7
    is_prose_next = after.kind == PARAGRAPH and len(after.text) > 80 and after.text[0].isupper()
    is_prose_next = is_prose_next or (after.kind == ITEM and words > 1 and text.istitle())
    is_plain = piece.kind == PARAGRAPH and len(piece.lines) == 1 and text[-1].isalnum()
    return is_plain and is_prose_next and words <= LONGEST_PLAIN and style.size > 0.95 * body.size


def _is_over(piece: Piece, after: Piece, is_large: bool) -> bool:
    """Whether something stands under it to be headed, unlike a signature or a chart's label."""
    if is_large or after.page != piece.page or after.box.top < piece.box.top - piece.lines[0].size:
        return True
    is_near = after.box.top - piece.box.bottom < 5 * piece.lines[0].size
    is_text = after.kind in (HEADING, ROW, ITEM) or len(after.text) > 40
    return is_near and (is_text or ends_sentence(after.text) or after.text[-1] in "):")


def _style(piece: Piece, body: Line) -> _Style:
    line = max(piece.lines, key=lambda line: len(line.text))
    is_other = body.font not in line.fonts and line.size > 0.93 * body.size
    is_emphatic = (line.is_bold or line.is_italic) and line.font != body.font
    is_marked = line.size > LARGER * body.size or is_other or is_emphatic
    is_upper = _bare(piece.text).isupper() and len(piece.text) > 5
    is_bold = line.is_bold or (is_other and not line.is_italic)
    return _Style(
        line.lead < len(line.text),
        round(2 * line.size) / 2,
        is_marked or is_upper,
        is_upper,
        is_bold,
        not line.is_italic,
    )


def _described(piece: Piece, body: Line, bookmark: int) -> _Open:
    division, number = DIVISION.match(piece.text), NUMBER.match(piece.text)
    rank = DIVISIONS[division[1].lower()] if division else 0
    depth = (number[1] or "").count(".") + 1 + (number[2] in tuple("ABCDEFGH")) if number else 0
    return _Open(
        _style(piece, body), bookmark, rank, depth, _bare(piece.text).rstrip(".:").casefold()
    )


def _parents(above: list[_Open], heading: _Open, body: Line) -> int:
    """How many of the open sections hold this one."""
    if heading.bookmark:
        held = [i for i, other in enumerate(above) if 0 < other.bookmark < heading.bookmark]
        return held[-1] + 1 if held else 0
    if heading.division:
        same = [i for i, other in enumerate(above) if other.division == heading.division]
        held = [i for i, other in enumerate(above) if 0 < other.division < heading.division]
        if same or held or heading.division < DIVISIONS["note"]:
            return same[0] if same else held[-1] + 1 if held else 0
    count = len(above)
    while count and _ends(above[count - 1], heading, body):
        count -= 1
    return count


def _ends(other: _Open, heading: _Open, body: Line) -> bool:
    if other.division:
        return other.division == DIVISIONS["note"] and heading.style > other.style
    if heading.depth and other.depth and heading.style.size <= other.style.size:
        return heading.depth <= other.depth
    if other.depth == 1 and BACK_MATTER.fullmatch(heading.title):
        return heading.style.has_own_line and heading.style.size >= other.style.size
    if other.depth and not heading.depth and heading.style == other.style:
        return BACK_MATTER.fullmatch(heading.title) is not None
    if other.bookmark and not (other.depth or other.style.size > LARGER * body.size):
        return False
    if heading.depth and not other.depth and not other.bookmark:
        return heading.style.size >= other.style.size or not other.style.has_own_line
    return heading.style >= other.style
