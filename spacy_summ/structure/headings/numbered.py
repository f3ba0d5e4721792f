"""Headings of plain text that a number gives away: "2.1 Data", "Item 1A. Risk Factors"."""

import re

from ...lang.en.headings import BACK_MATTER, DIVISION, DIVISIONS
from ..document import HEADING, ITEM, PARAGRAPH, PROSE, Block
from ..furniture import is_title_case
from ..sentences import ends_sentence

LONGEST = 28  # words
DIVIDED = 4  # headings such as "Item 1", from which on they alone make the outline

NUMBER = re.compile(
    r"(?:(\d\d?(?:\.\d\d?){0,4}|[A-Z](?:\.\d\d?){1,3})[.)]?|([IVX]{1,4}|[A-H])\.)\s+(?=[^\W\d])"
)
_ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV".split()  # noqa: SIM905
_PAGE_REFERENCE = re.compile(r"[^\d\s][\s.]+\d{1,3}$")

_Numbers = dict[int, tuple[int, ...]]
"""The number of each heading, by its block: (2, 1) for "2.1"."""


def with_numbered_headings(
    text: str, blocks: list[Block], printed: bool
) -> tuple[list[Block], bool]:
    """`blocks` with levels on such headings, and whether words such as "Item" divide the text."""
    divisions = _divisions(text, blocks)
    is_divided = len(divisions) >= DIVIDED
    marked = list(blocks)
    if not is_divided:
        numbered = _numbered(text, blocks)
        counted = _counting_up(numbered, blocks) if printed else numbered
        for i, number in counted.items():  # level 1 is left to the title
            marked[i] = blocks[i]._replace(level=blocks[i].level or len(number) + 1)
        for i, block in enumerate(blocks) if len(counted) > 1 else ():
            is_bare = block.kind == HEADING and not block.level
            if is_bare and BACK_MATTER.fullmatch(text, block.start, block.end):
                marked[i] = block._replace(level=2)
    for i, (end, rank) in sorted(divisions.items(), reverse=True):
        rest = text[end : blocks[i].end].lstrip()
        marked[i : i + 1] = [Block(blocks[i].start, end, HEADING, rank + 1)]
        if rest:
            marked.insert(i + 1, Block(blocks[i].end - len(rest), blocks[i].end, PARAGRAPH))
    return marked, is_divided


def _divisions(text: str, blocks: list[Block]) -> dict[int, tuple[int, int]]:
    """The end and the rank of each, by its block. Each is in the contents too, with no prose."""
    best: dict[str, tuple[int, int, int]] = {}
    has_prose = False  # between this block and the next division
    for i, block in reversed(list(enumerate(blocks))):
        may_divide = block.kind in (PARAGRAPH, HEADING) and not block.level
        match = may_divide and DIVISION.match(text, block.start, min(block.end, block.start + 40))
        if match and (end := _title_end(text, match.end(), block)):
            key = match[0].casefold().rstrip(" .:–—-")
            # Of two without prose, the later is the empty section and the earlier its entry.
            if has_prose or end < block.end or key not in best:
                best[key] = i, end, DIVISIONS[match[1].lower()]
            has_prose = False
        elif block.kind in PROSE:
            has_prose = True
    places = [blocks[i].start for i, _, _ in best.values()]
    if places and max(places) - min(places) < len(text) / 10 < min(places):
        return {}  # one passage's list, such as a meeting's agenda
    return {i: (end, rank) for i, end, rank in best.values()}


def _title_end(text: str, start: int, block: Block) -> int | None:
    """A title fills its block, or else the block's first line."""
    for end in (block.end, text.find("\n", start, block.end)):
        title = text[start:end].strip() if 0 <= end - start < 20 * LONGEST else "a"
        if _PAGE_REFERENCE.search(title) or title[:1].islower() or len(title.split()) > LONGEST:
            continue
        is_closed = title.endswith((",", ";")) or ". " in title or ".\n" in title
        is_titled = is_title_case(title) or not (ends_sentence(title) or "\n" in title)
        if is_titled and not is_closed and not text[end : block.end].lstrip()[:1].islower():
            return block.start + len(text[block.start : end].rstrip())
    return None


def _numbered(text: str, blocks: list[Block]) -> _Numbers:
    numbers = {}
    for i, block in enumerate(blocks):
        match = NUMBER.match(text, block.start, block.end) if block.kind == HEADING else None
        if match and not _PAGE_REFERENCE.search(text, block.start, block.end):
            if match[1] and match[1][0].isdigit():
                numbers[i] = tuple(map(int, match[1].split(".")))
            elif match[2] in _ROMAN:
                numbers[i] = (_ROMAN.index(match[2]) + 1,)
    return numbers


def _counting_up(numbered: _Numbers, blocks: list[Block]) -> _Numbers:
    """The longest run that counts upward with prose under it. On printed pages, the other
    numbers are those of pages, charts and lists."""
    runs: dict[int, list[int]] = {0: []}  # the longest that has reached each top-level number
    for (i, number), limit in zip(numbered.items(), [*list(numbered)[1:], len(blocks)]):
        has_prose = any(block.kind in (PARAGRAPH, ITEM) for block in blocks[i + 1 : limit])
        earlier = [runs[top] for top in range(number[0] - 2, number[0] + 1) if top in runs]
        earlier = [run for run in earlier if not run or numbered[run[-1]] < number]
        if earlier and (has_prose or numbered.get(limit, ())[:-1] == number):
            runs[number[0]] = max(runs.get(number[0], []), [*max(earlier, key=len), i], key=len)
    run = max(runs.values(), key=len)
    is_outline = len(run) > 1 and numbered[run[-1]][0] <= len(run) + 1
    return {i: numbered[i] for i in run if is_outline}
