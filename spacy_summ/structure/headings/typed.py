"""The headings of a PDF: by its bookmarks, its numbering and its type."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from ...lang.en import headings as en
from ..document import CAPTION, FURNITURE, HEADING, ITEM, PARAGRAPH, ROW
from ..furniture import is_caption, is_field, is_result, is_title_case
from ..sentences import ends_sentence
from ..typeset import Bookmark, Line, Piece, is_bold, is_emphatic
from .levels import LARGER, Heading, described, set_levels, style_of, unnumbered

LONGEST = 25  # words
LONGEST_PLAIN = 8  # words, of a heading in the type of the text
LONGEST_RISK, LEAST_RISKS = 100, 5  # words of a caption, and captions
ALIKE = 0.85  # a bookmark's title and its heading
CONTENTS_PAGES = 3  # the first, which list what later pages hold

_NOT_LETTERS = re.compile(r"[\W_]+")
_NO_TITLE = re.compile(r"[=<>{}→]|[a-z]{4}\. [A-Z][a-z]* [a-z]")  # a formula, or two sentences
_OPENING = re.compile(r"[A-Z][a-z]*,? [a-z\d]")
_WORD = re.compile(r"[^\W\d]{3}|[A-Z]{2}")


def with_type_headings(
    pieces: list[Piece], body: Line, bookmarks: Sequence[Bookmark]
) -> list[Piece]:
    """`pieces`, in reading order, with their headings marked and those that run in split off."""
    pieces = [part for piece in pieces for part in _apart(piece, body)]
    marked = _bookmarked(pieces, bookmarks)
    cells = {piece for before, piece in pairwise(pieces) if _is_cell(piece, before, body)}
    for piece, after in zip(reversed(pieces), [None, *reversed(pieces)]):
        may_head = piece.kind in (PARAGRAPH, ITEM) and piece not in cells
        if piece in marked or (may_head and _heads(piece, after, body)):
            piece.kind = HEADING
    _drop_byline(pieces)
    pieces, risks = _with_risk_captions(pieces, body)
    headings = described(pieces, body, marked, risks)
    set_levels(headings, body)
    _drop_empty(pieces, headings)
    set_levels({p: heading for p, heading in headings.items() if p.kind == HEADING}, body)
    return pieces


def _is_cell(piece: Piece, before: Piece, body: Line) -> bool:
    """Whether a few words stand right beside it, as in a table that has no figures."""
    is_level = before.box.top < piece.box.bottom and piece.box.top < before.box.bottom
    is_beside = is_level and before.page == piece.page and before.box.right < piece.box.left
    return is_beside and len(before.lines) < 5 and piece.lines[0].size < LARGER * body.size


def _with_risk_captions(pieces: list[Piece], body: Line) -> tuple[list[Piece], set[Piece]]:
    """Among risk factors, a sentence in bold or italics heads the account of one risk. Elsewhere
    such a sentence is as likely a warning or a quotation, and stays prose."""
    captioned: dict[Piece, list[Piece]] = {}
    opener = None
    for piece in pieces:
        if piece.kind == PARAGRAPH and opener and (split := _caption_apart(piece, body)):
            captioned[piece] = split
        elif piece.kind == HEADING:
            rank = bool(en.DIVISION.match(piece.text)), style_of(piece, body)
            if opener is None or rank >= opener or rank[0]:
                opener = rank if en.RISK_FACTORS.search(piece.text) else None
    fonts = Counter(split[0].lines[0].font for split in captioned.values())
    captioned = {p: s for p, s in captioned.items() if fonts[s[0].lines[0].font] >= LEAST_RISKS}
    captions = {split[0] for split in captioned.values()}
    return [part for piece in pieces for part in captioned.get(piece, [piece])], captions


def _caption_apart(piece: Piece, body: Line) -> list[Piece]:
    """The sentences in bold or italics that open a paragraph, and any rest of it."""
    emphatic = [
        is_emphatic(x.font) and not x.lead and body.font not in x.fonts for x in piece.lines
    ]
    caption = piece.lines[: [*emphatic, False].index(False)]
    rest = piece.lines[len(caption) :]
    if rest and (lead := rest[0].lead):
        font = min(rest[0].fonts - {body.font}, default=rest[0].font)
        caption.append(rest[0]._replace(text=rest[0].text[:lead], font=font))
        rest[0] = rest[0]._replace(text=rest[0].text[lead:].lstrip(), lead=0)
    text = " ".join(line.text for line in caption)
    if not (text[:1].isupper() and ends_sentence(text) and text.count(" ") < LONGEST_RISK):
        return []
    if rest:
        caption = [line._replace(lead=len(line.text)) for line in caption]
    return [Piece(piece.page, caption, HEADING), *([Piece(piece.page, rest)] if rest else [])]


def _drop_byline(pieces: list[Piece]) -> None:
    """Authors and their places stand between a paper's title and its abstract."""
    opening = [piece for piece in pieces if piece.page < 2 and piece.kind == HEADING]
    if abstract := next((piece for piece in opening if _letters(piece.text) == en.ABSTRACT), None):
        above = [p for p in opening[: opening.index(abstract)] if p.page == abstract.page]
        title = max(above, key=lambda piece: piece.lines[0].size, default=None)
        for piece in above[above.index(title) + 1 :] if title else ():
            piece.kind = CAPTION


def _drop_empty(pieces: list[Piece], headings: dict[Piece, Heading]) -> None:
    """A signature, a name on a cover and an entry of the contents have no text under them."""
    depth = 0.0  # headings above this level have something under them
    later: set[str] = set()
    for piece, after in zip(reversed(pieces), [Piece(-1, []), *reversed(pieces)]):
        if not piece.level or piece.kind != HEADING:
            depth = math.inf if _is_content(piece) else depth
            continue
        heading, wording = headings[piece], _letters(piece.text)
        is_repeated = heading.division and wording in later
        is_listed = is_repeated and (after.kind in (ROW, CAPTION) or piece.page < CONTENTS_PAGES)
        # Its type may differ from the next one's only in colour, or by a rule under it.
        is_stacked = after.kind == HEADING and after.page == piece.page > 0
        is_stacked = is_stacked and headings[after].style.size <= heading.style.size
        is_empty = piece.level >= depth and not (heading.is_certain or is_stacked)
        if (is_listed or is_empty) and not heading.bookmark:
            piece.kind, piece.level = CAPTION, None
        else:
            depth = piece.level
            later.add(wording)


def _is_content(piece: Piece) -> bool:
    is_text = ends_sentence(piece.text) or piece.text.count(" ") > LONGEST or is_result(piece.text)
    return piece.kind != FURNITURE and (is_text or piece.kind not in (PARAGRAPH, CAPTION))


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
    if not is_closed or title[0].islower() or en.NOT_A_HEADING.match(title) or is_result(title):
        return [piece]
    if en.DIVISION.fullmatch(title) or not ends_sentence(piece.text) and len(piece.lines) < 3:
        return [piece]
    font = min(first.fonts - {piece.lines[-1].font, body.font}, default=first.font)
    title = title.rstrip(".:—– ")
    heading = Piece(piece.page, [first._replace(text=title, font=font, lead=len(title))], HEADING)
    return [heading, Piece(piece.page, [first._replace(text=rest, lead=0), *piece.lines[1:]])]


def _bookmarked(pieces: list[Piece], bookmarks: Sequence[Bookmark]) -> dict[Piece, int]:
    """The level of each piece that a bookmark names, with its number or without."""
    named: dict[int, dict[str, Piece]] = defaultdict(dict)  # by page and title; the largest counts
    for piece in sorted(pieces, key=lambda piece: -piece.lines[0].size) if bookmarks else ():
        if piece.kind in (PARAGRAPH, ITEM, HEADING) and len(piece.lines) <= 4:
            for title in filter(None, map(_letters, (piece.text, unnumbered(piece.text)))):
                named[piece.page].setdefault(title, piece)
    marked: dict[Piece, int] = {}
    for title, level, page in bookmarks:
        for match in get_close_matches(_letters(title), named[page], 1, ALIKE):
            marked.setdefault(named[page][match], level)
    # A file's name, or a bookmark for each page, tells nothing of levels.
    return marked if len(marked) > 1 else {}


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()


def _heads(piece: Piece, after: Piece | None, body: Line) -> bool:
    text, first = " ".join(piece.text.split()), piece.lines[0]
    words = text.count(" ") + 1
    if len(piece.lines) > 4 or words > LONGEST or not _WORD.search(text):
        return False
    style, title = style_of(piece, body), unnumbered(text)
    stands_out = style.is_marked and (style.size > 0.85 * body.size) and not first.lead
    if en.DIVISION.match(text):
        is_titled = not title or title[0].isupper() or title[0] in "[("
        is_sentence = ends_sentence(title) and not is_title_case(title) and not stands_out
        is_set_off = stands_out or first.is_bold or style.is_upper or is_title_case(title)
        return is_titled and not is_sentence and (is_set_off or words < 12)
    if not title[:1].isalnum() or title.partition(" ")[0].islower() or en.NOT_A_HEADING.match(text):
        return False
    if after is None or text[-1] == ";" or en.OPEN_END.search(text) or is_result(text):
        return False
    if _NO_TITLE.search(title) or is_caption(text):
        return False
    if ends_sentence(text) and text[-1] != "?":
        is_label = words < 9 and (is_title_case(title) or title != text) and ". " not in title
        if not (stands_out and is_label):
            return False
    is_title = style.size > 1.3 * body.size or (stands_out and bool(en.ACCOUNTS.search(text)))
    if not (is_title or _is_over(piece, after)):
        return False
    if stands_out or (style.is_upper and style.size > 0.75 * body.size):
        return text[-1] != ":" or words < 7
    is_prose_next = after.kind == PARAGRAPH and len(after.text) > 80 and after.text[0].isupper()
    is_prose_next = is_prose_next or (after.kind == ITEM and words > 1 and text.istitle())
    is_plain = piece.kind == PARAGRAPH and len(piece.lines) == 1 and text[-1].isalnum()
    is_plain = is_plain and not is_field(text)
    return is_plain and is_prose_next and words <= LONGEST_PLAIN and style.size > 0.95 * body.size


def _is_over(piece: Piece, after: Piece) -> bool:
    """Whether something stands under it to be headed, unlike a signature or a chart's label."""
    if after.page != piece.page or after.box.top < piece.box.top - piece.lines[0].size:
        return True
    is_near = after.box.top - piece.box.bottom < 5 * piece.lines[0].size
    is_text = after.kind in (HEADING, ROW, ITEM) or len(after.text) > 40
    return is_near and (is_text or ends_sentence(after.text) or after.text[-1] in "):")
