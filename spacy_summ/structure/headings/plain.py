"""Headings of plain text that stand apart: marked, underlined, or short and without a stop."""

import re

from ...lang.en.headings import DIVISION, JUDGES, OPINION
from ...lang.profile import Profile
from .. import furniture
from ..cleaning import readable
from ..document import CAPTION, HEADING, ITEM, PARAGRAPH, ROW, Block
from ..furniture import is_byline, is_caption, is_field, is_result, is_title_case
from ..sentences import ends_sentence, sentence_starts
from .numbered import NUMBER

LONGEST = 22  # words
LONGEST_PLAIN = 9  # words; a longer line in sentence case describes a picture
LONGEST_SCRAP = 12  # words; a longer line without a stop on a printed page is a broken sentence

_UNDERLINE = re.compile(r"(?:(=)={2,}|-{3,})")
_NEXT_LINE = re.compile(r"[^\S\n]*\n[^\S\n]*\w")
_RUN_IN = re.compile(r"[A-Z]{2,}(?: [A-Z]+){1,5}\.\s+(?=[A-Z](?![A-Z. ]{12}))")


def marked_heading(text: str, start: int, end: int) -> Block | None:
    """A heading as Markdown writes it."""
    if mark := furniture.MARKDOWN_HEADING.match(text, start, end):
        return Block(start, end, HEADING, len(mark[0]) - 1, mark=len(mark[0]))
    return None


def with_plain_headings(
    text: str, blocks: list[Block], language: Profile, printed: bool
) -> list[Block]:
    """`blocks`, with those that stand over prose without being sentences made headings."""
    marked = list(blocks)
    bare = {}
    for i in range(len(blocks)):
        if words := _heading_size(text, blocks, i, language, printed):
            bare[i] = words
        elif _opens_opinion(text, blocks[i]):
            marked[i] = blocks[i]._replace(kind=HEADING)
    # Notes and chat lack full stops throughout; there, only the shortest lines are headings.
    size = blocks[-1].end - blocks[0].start if blocks else 0
    unpunctuated = len(bare) > 2 and 2 * sum(blocks[i].end - blocks[i].start for i in bare) > size
    for i, words in bare.items():
        line = text[blocks[i].start : blocks[i].end]
        is_described = not (printed or unpunctuated or line[-1] in "?:" or is_title_case(line))
        is_described = is_described and not (DIVISION.match(line) or NUMBER.match(line))
        is_described = is_described and words > LONGEST_PLAIN and blocks[i].kind == PARAGRAPH
        if i > 1 and (is_caption(line) or is_described) and not _level(text, blocks, i):
            marked[i] = blocks[i]._replace(kind=CAPTION)
        elif not unpunctuated or words < 5 or line.istitle():
            marked[i] = blocks[i]._replace(kind=HEADING, level=_level(text, blocks, i))
    has_stops = printed and 400 * (text.count(". ") + text.count(".\n")) > len(text)
    has_scraps = has_stops and not text.islower()
    return [part for block in marked for part in _apart(text, block, language, has_scraps)]


def _opens_opinion(text: str, block: Block) -> bool:
    """Such a heading is set as a sentence, and starts with a judge's name or title in capitals."""
    start, end = block.start, block.end
    is_short = block.kind == PARAGRAPH and end - start < 10 * LONGEST
    is_named = is_short and (text[start : start + 2].isupper() or text.startswith(JUDGES, start))
    return is_named and OPINION.search(text, start, end) is not None


def _heading_size(text: str, blocks: list[Block], i: int, language: Profile, printed: bool) -> int:
    """The words of block `i` if it may be a heading, else 0."""
    block = blocks[i]
    if block.kind not in (PARAGRAPH, ITEM) or text[block.end - 1] == ".":
        return 0
    # On printed pages, a run of short items is mostly a table of contents.
    neighbours = blocks[max(i - 1, 0) : i + 2]
    if block.kind == ITEM and not printed and sum(b.kind == ITEM for b in neighbours) > 1:
        return 0
    if block.end - block.start > 40 * LONGEST:
        return 0
    start = block.start + block.mark if block.mark else furniture.body_start(text, *block[:2])
    line = readable(text[start : block.end])
    words = _words(line, language)
    if ends_sentence(line):
        is_heading = line[-1] == "?" and 3 < words <= 12 and is_title_case(line)
        is_heading = is_heading and not line.isupper()
    elif _leads_into_list(text, line, blocks[i + 1 : i + 2]) or (printed and _is_news(line, words)):
        is_heading = False
    elif not printed and i > 0 and is_field(line):
        is_heading = _level(text, blocks, i) is not None
    # An item of a list, or the last line of a text, heads nothing; it may just lack its stop.
    elif (start > block.start or i == len(blocks) - 1) and not is_title_case(line):
        is_heading = words < 5
    else:
        is_heading = words <= LONGEST
    if not is_heading or is_byline(line) or any(sentence_starts(text, start, block.end, language)):
        return 0
    return words


def _leads_into_list(text: str, line: str, following: list[Block]) -> bool:
    if not following or following[0].kind not in (ITEM, PARAGRAPH):
        return False
    goes_on = text[following[0].start + following[0].mark].islower()
    if following[0].kind == PARAGRAPH:
        return goes_on and line.endswith(":")
    return line.endswith(":") or (goes_on and " " in line and not is_title_case(line))


def _is_news(line: str, words: int) -> bool:
    return words > 4 and is_result(line)


def _level(text: str, blocks: list[Block], i: int) -> int | None:
    """From a line under it."""
    for after in blocks[i + 1 : i + 2]:
        if after.kind == ROW and (line := _UNDERLINE.fullmatch(text, after.start, after.end)):
            return 1 if line[1] else 2
    return None


def _apart(text: str, block: Block, language: Profile, has_scraps: bool) -> list[Block]:
    """Split off a heading that opens a paragraph, or that ends it for lack of a blank line."""
    is_usual = text[block.end - 1] == "." and text[block.start + 1 : block.start + 2].islower()
    if is_usual or block.kind not in (PARAGRAPH, ITEM):
        return [block]
    if not block.mark and (run_in := _RUN_IN.match(text, block.start, block.end)):
        heading = Block(block.start, block.start + len(run_in[0].rstrip()), HEADING)
        if run_in.end() in sentence_starts(text, block.start, block.end, language):
            rest = block._replace(start=run_in.end())
            return [heading, *_apart(text, rest, language, has_scraps)]
    tail = text[max(block.start, block.end - 40) : block.end]
    if tail.endswith(":") or ends_sentence(tail):
        return [block]
    body = block.start + block.mark
    start = max(text.rfind("\n", body, block.end) + 1, body)
    is_last_line = start > body and ends_sentence(text[body:start].rstrip())
    if not (is_last_line and text[start].isalnum() and _NEXT_LINE.match(text, block.end)):
        if not has_scraps:
            return [block]
        start = max(sentence_starts(text, body, block.end, language), default=body)
    line = readable(text[start : block.end])
    words = _words(line, language)
    if not line or words > LONGEST_SCRAP or line.split(" ", 1)[0].islower():
        return [block]
    is_statement = _is_news(line, words) or (not has_scraps and is_field(line))
    if (block.mark and start == body) or is_statement or is_byline(line):
        return [block]
    before = block._replace(end=block.start + len(text[block.start : start].rstrip()))
    return [before, Block(start, block.end, HEADING)][start == body :]


def _words(line: str, language: Profile) -> int:
    return line.count(" ") + 1 if language.spaced else max(len(line) // 2, 1)
