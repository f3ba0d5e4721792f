"""The levels of a PDF's headings. Those in one type are siblings, and a parent that is in doubt
is left out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from ...lang import parts
from ...lang.en.headings import ACCOUNTS, BACK_MATTER, CONTINUED, DIVISION, DIVISIONS
from ..document import CAPTION, FURNITURE, HEADING, PARAGRAPH
from ..typeset import Line, Piece
from .numbered import NUMBER

LARGER = 1.08
INDENT = (0.5, 4)  # heights of the type


class Style(NamedTuple):
    """Ordered from the least prominent."""

    has_own_line: bool
    size: float
    is_flush: bool
    is_marked: bool
    is_upper: bool
    is_bold: bool
    is_upright: bool


class Heading(NamedTuple):
    style: Style
    bookmark: int
    division: int
    """The rank of a word such as "Part" or "Item", from 1."""
    depth: int
    """Of its number: 2 for "4.1"."""
    title: str
    opens_accounts: bool
    """Whether it starts a page with a financial statement, its notes or its audit."""
    is_leaf: bool
    """Whether it is a sentence, which heads its own paragraphs and no other heading."""

    @property
    def is_certain(self) -> bool:
        return bool(self.bookmark or self.division or self.depth > 1)


def style_of(piece: Piece, body: Line) -> Style:
    line = max(piece.lines, key=lambda line: len(line.text))
    is_other = body.font not in line.fonts and line.size > 0.93 * body.size
    is_emphatic = (line.is_bold or line.is_italic) and line.font != body.font
    is_marked = line.size > LARGER * body.size or is_other or is_emphatic
    is_upper = unnumbered(piece.text).isupper() and len(piece.text) > 5
    is_bold = line.is_bold or (is_other and not line.is_italic)
    size, has_own_line = round(2 * line.size) / 2, line.lead < len(line.text)
    return Style(
        has_own_line, size, True, is_marked or is_upper, is_upper, is_bold, not line.is_italic
    )


def unnumbered(text: str) -> str:
    """Without its number, which a bookmark may lack."""
    number = NUMBER.match(text) or DIVISION.match(text)
    return text[number.end() :].lstrip() if number else text


def described(
    pieces: Sequence[Piece], body: Line, bookmarks: Mapping[Piece, int], leaves: set[Piece]
) -> dict[Piece, Heading]:
    prose = " ".join(p.text for p in pieces if p.kind == PARAGRAPH and not p.text.isupper())
    headings: dict[Piece, Heading] = {}
    indented: set[tuple[Style, int]] = set()
    last_case: dict[Style, bool] = {}
    text_page, last = -1, None
    for piece in pieces:
        if piece.kind != HEADING:
            text_page = text_page if piece.kind == CAPTION else piece.page
            continue
        style, title = style_of(piece, body), unnumbered(piece.text).rstrip(".:")
        caseless = style._replace(is_upper=False)
        if " " not in title and title.isupper() and prose.count(title) > prose.count(title.lower()):
            style = style._replace(is_upper=last_case.get(caseless, False))  # an acronym
        last_case[caseless] = style.is_upper
        if last and _is_indented(piece, style, last, headings[last].style):
            indented.add((style, round(piece.box.left)))
        style = style._replace(is_flush=(style, round(piece.box.left)) not in indented)
        division, number = DIVISION.match(piece.text), NUMBER.match(piece.text)
        opens_accounts = piece.page > text_page and bool(ACCOUNTS.search(" ".join(title.split())))
        indented = set() if division else indented
        headings[last := piece] = Heading(
            style,
            bookmarks.get(piece, 0),
            DIVISIONS[division[1].lower()] if division else 0,
            (number[1] or "").count(".") + 1 + (number[2] in tuple("ABCDEFGH")) if number else 0,
            title.casefold(),
            opens_accounts and not CONTINUED.search(title),
            piece in leaves,
        )
    return headings


def _is_indented(piece: Piece, style: Style, last: Piece, last_style: Style) -> bool:
    """Such a heading is a part of the last one, though its type is the stronger."""
    shift = (piece.box.left - last.box.left) / piece.box.size
    is_stronger = style[:2] == last_style[:2] and style > last_style and not style.is_upper
    return is_stronger and piece.page == last.page and INDENT[0] < shift < INDENT[1]


def set_levels(headings: Mapping[Piece, Heading], body: Line) -> None:
    above: list[Heading] = []
    page = -1
    as_parents = _without_stray_capitals(list(headings.values()))
    for (piece, heading), as_parent in zip(headings.items(), as_parents):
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
            above[held:] = [as_parent]
            piece.level, page = len(above), piece.page
        piece.level = piece.level if piece.kind == HEADING else None


def _without_stray_capitals(headings: list[Heading]) -> Iterator[Heading]:
    """Capitals are no level if one title of a division has them, after others in its type."""
    divisions = list(accumulate(bool(heading.division) for heading in headings))
    titles: dict[tuple[int, Style], set[str]] = defaultdict(set)
    for division, heading in zip(divisions, headings):
        titles[division, heading.style] |= set() if heading.division else {heading.title}
    seen = set()
    for division, heading in zip(divisions, headings):
        lower = heading.style._replace(is_upper=False)
        is_stray = len(titles[division, heading.style]) == 1 and (division, lower) in seen
        if not heading.division:
            seen.add((division, heading.style))
        yield heading._replace(style=lower) if is_stray and not heading.opens_accounts else heading


def _parents(above: list[Heading], heading: Heading, body: Line) -> int:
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


def _ends(other: Heading, heading: Heading, body: Line) -> bool:
    if other.division not in (0, DIVISIONS["note"]):
        return False
    if other.is_leaf or (heading.opens_accounts and not other.bookmark):
        return True
    if other.division:
        return heading.style > other.style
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
