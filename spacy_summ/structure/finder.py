"""The blocks of plain text, be it a string, a file or a Doc."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..lang.profile import Profile
from . import mail, timed, transcripts
from .document import CODE, FURNITURE, HEADING, ITEM, PARAGRAPH, QUOTE, ROW, TURN, Block
from .furniture import BULLET
from .furniture.printed import is_run_on, without_furniture
from .given import reading_order
from .headings import marked_heading, with_headings
from .layout import runs
from .lists import Lists
from .parts import with_parts

REPEATED_LABEL = 4  # times; a heading that recurs so often is on every page
SHORT_TEXT = 1000  # characters; so short a line has no turns, and no heading but in capitals

_FENCED = re.compile(r"^ {0,3}(```|~~~)[^\n`~]*\n(?:(?! {0,3}\1)[^\n]*\n)* {0,3}\1", re.MULTILINE)
_BLANK = re.compile(r"[\s\ufeff\u200e\u200f]*")
_VISIBLE = re.compile(r"\S(?:.*\S)?", re.DOTALL)


def find_blocks(text: str, language: Profile, is_printed: bool) -> list[Block]:
    if len(text) < SHORT_TEXT and text.isprintable() and not text[1:2].isupper():
        return list(_marked(text, runs(text, 0, len(text), language)))
    blocks = mail.turns(text, 0, len(text)) or transcripts.turns(text, 0, len(text))
    if not blocks and (captions := timed.turns(text)):
        blocks = completed(text, sorted(captions, key=reading_order), language)
    if not blocks:
        blocks = _printed_blocks(text, language) if is_printed else _typed_blocks(text, language)
    if "\f" not in text:
        return blocks
    breaks = [match.start() for match in re.finditer("\f", text)]
    return [block._replace(page=bisect_left(breaks, block.start) + 1) for block in blocks]


def completed(text: str, given: list[Block], language: Profile) -> list[Block]:
    """Someone's own blocks without their white space, and the finder's for what they leave out."""
    blocks, done = [], 0
    for block in [*given, Block(len(text), len(text), PARAGRAPH)]:
        if done < block.start and not _BLANK.fullmatch(gap := text[done : block.start]):
            blocks += [b.moved(done) for b in _typed_blocks(gap, language)]
        if visible := _VISIBLE.search(text, block.start, block.end):
            blocks.append(_fitted(text, block, *visible.span()))
        done = max(done, block.end)
    return blocks


def _fitted(text: str, block: Block, start: int, end: int) -> Block:
    mark = max(block.mark - (start - block.start), 0)
    if not mark and block.kind == HEADING and (marked := marked_heading(text, start, end)):
        block, mark = block._replace(level=block.level or marked.level), marked.mark
    elif not mark and block.kind == ITEM and (bullet := BULLET.match(text, start, end)):
        mark = len(bullet[0])
    elif not mark and block.kind == TURN and text.startswith(f"{block.speaker}:", start):
        mark = len(f"{block.speaker}:")
    return block._replace(start=start, end=end, mark=mark if start + mark < end else 0)


def _typed_blocks(text: str, language: Profile) -> list[Block]:
    blocks: list[Block] = []
    done = 0
    for fenced in _FENCED.finditer(text) if "```" in text or "~~~" in text else ():
        blocks += _marked(text, runs(text, done, fenced.start(), language))
        blocks.append(Block(fenced.start(1), done := fenced.end(), CODE))
    blocks += _marked(text, runs(text, done, len(text), language))
    return with_parts(text, with_headings(text, blocks, language, printed=False))


def _printed_blocks(source: str, language: Profile) -> list[Block]:
    text, furniture = without_furniture(source, language)
    blocks = list(_marked(text, runs(text, 0, len(text), language, is_run_on(source))))
    blocks = with_headings(text, blocks, language, printed=True)
    places = defaultdict(list)
    for i, block in enumerate(blocks):
        if block.kind == HEADING:
            places[text[block.start : block.end]].append(i)
    for same in places.values():
        for i in same[1:] if len(same) >= REPEATED_LABEL else ():
            blocks[i] = blocks[i]._replace(kind=FURNITURE, level=None)
    running = [Block(start, end, FURNITURE) for start, end in furniture]
    return sorted(with_parts(text, blocks) + running, key=reading_order)


def _marked(text: str, blocks: Iterable[Block]) -> Iterator[Block]:
    """Each paragraph as the kind that its first characters say, or as an item of a list."""
    lists = Lists(text)
    for block in blocks:
        start, end = block.start, block.end
        if block.kind == ROW:
            yield block
        elif text[start] == "#" and (heading := marked_heading(text, start, end)):
            yield heading
        elif text.startswith("> ", start, end):
            yield Block(start, end, QUOTE, mark=2)
        else:
            yield lists.item(start, end) or block
