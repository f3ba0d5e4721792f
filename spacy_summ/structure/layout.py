"""Which line breaks of a plain text are meant, and which only wrap."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median, mode

from ..lang.profile import Profile
from ..lang.words import word_set
from .document import PARAGRAPH, ROW, Block
from .furniture import BULLET, BYLINE, DATELINE, MARKDOWN_HEADING, is_title_case
from .lists import list_starts
from .sentences import ends_sentence
from .wraps import run_on_ends, wraps_keep_space

LONGEST_ROW = 1000  # characters
FEWEST_SPACED_WRAPS, SPACED_SHARE = 4, 0.25  # of the lines

_BREAKS = r"\r\n\x0b\x85\u2028"
# It opens with a set of characters, which the engine finds far sooner than a choice of patterns.
_PARAGRAPH_BREAK = re.compile(
    rf"[{_BREAKS}\f\u2029]"
    rf"(?:(?<=[\f\u2029])|(?:(?<=\r)\n)?+[^\S\r\n]*(?:\r\n|[{_BREAKS}]))"
)
_LINE = re.compile(r"\S[^\r\n\x0b\x85\u2028]*")
_SPACED_WRAP = re.compile(r"\n\r?\n(?<=[^\n]{40}\n\n|[^\n]{39}\n\r\n)(?<![.!?]\n\n) *[a-z]")
_STRAY_BLANK_LINE = re.compile(r"[\r\n](?<=[^\n]{40}[a-z,][\r\n])(?:\n|\n\r\n)(?=[a-z]+[ .,])")
_RULE = re.compile(r"[-=_*~+|: ]{3,}$|```")
_CELL_GAP = re.compile(r"\t+| {3,}")
_NARROW_GAP = re.compile(r" {2,}")
_OPENS_SENTENCE = re.compile(r"(?:The|An|It|This|These|There|We|They|He|She) [a-z]")
_MAY_END = word_set("again alone back down first last least less more now off out up well")
_NUMBER = re.compile(r"[-+(£$€]*\d(?:[\d,.]*\d)?(?:%|m|bn|p|k)?\)?")


def is_paragraph_break(text: str, start: int, end: int) -> bool:
    return text.startswith("\n\n", start, end) or bool(_PARAGRAPH_BREAK.search(text, start, end))


def runs(
    text: str, start: int, end: int, language: Profile, is_run_on: bool = False
) -> Iterator[Block]:
    """Lines that belong together. Each run is a row or, until more is known, a paragraph."""
    if paragraphs_apart := _double_spaced(text, start, end):
        yield from paragraphs_apart
        return
    paragraphs = text[start:end].split("\n\n")
    if not is_run_on and all(map(str.isprintable, paragraphs)):  # no wraps, as in most articles
        for line in paragraphs:
            if bare := line.strip():
                first = start + line.index(bare[0])
                yield Block(first, first + len(bare), ROW if _is_row(bare, "") else PARAGRAPH)
            start += len(line) + 2
        return
    keeps_space = is_run_on and wraps_keep_space(text[start:end])
    gaps = [gap.span() for gap in _PARAGRAPH_BREAK.finditer(text, start, end)]
    strays = {stray.start() for stray in _STRAY_BLANK_LINE.finditer(text, start, end)}
    if len(strays) >= FEWEST_SPACED_WRAPS:  # as text copied from pages has, inside its sentences
        gaps = [gap for gap in gaps if gap[0] not in strays]
    for stop, following in [*gaps, (end, end)]:
        matches = list(_LINE.finditer(text, start, stop))
        lines, first = [match[0].rstrip() for match in matches], 0
        if is_run_on:
            ends = run_on_ends([match[0] for match in matches], language, keeps_space)
        else:
            ends = _ends(lines, language)
        for last, is_row in ends:
            span = matches[first].start(), matches[last].start() + len(lines[last])
            yield Block(*span, ROW if is_row else PARAGRAPH)
            first = last + 1
        start = following


def _double_spaced(text: str, start: int, end: int) -> list[Block]:
    """The paragraphs of a typescript with a blank line at every wrap; none for any other text.
    Each starts with an indent, or after a line that stops short."""
    wraps = len(_SPACED_WRAP.findall(text, start, end))
    lines = list(_LINE.finditer(text, start, end)) if wraps >= FEWEST_SPACED_WRAPS else []
    if not lines or wraps < SPACED_SHARE * len(lines):
        return []
    width = median(len(line[0]) for line in lines)
    indents = [line.start() - text.rfind("\n", 0, line.start()) for line in lines]
    margin, first, paragraphs = mode(indents), lines[0].start(), []
    for line, after, indent in zip(lines, lines[1:], indents[1:]):
        is_short = len(line[0]) + len(after[0].split()[0]) < 0.75 * width
        if is_short or (indent > margin and not after[0][0].islower()):
            paragraphs.append(Block(first, line.start() + len(line[0].rstrip()), PARAGRAPH))
            first = after.start()
    return [*paragraphs, Block(first, lines[-1].start() + len(lines[-1][0].rstrip()), PARAGRAPH)]


def _ends(lines: list[str], language: Profile) -> Iterator[tuple[int, bool]]:
    """The last line of each run, and whether it is a row."""
    following = [*lines[1:], ""]
    rows = [*map(_is_row, lines, following), True]
    first, width, items = 0, max(map(len, lines), default=0), list_starts(lines)
    for i, (line, after) in enumerate(zip(lines, following)):
        if not (rows[i] or rows[i + 1] or i + 1 in items):
            if after[0].islower() and line[0] != "#" and after[1:2] not in ").":
                continue  # most wraps, known at a glance
            may_stand_apart = (i == first or ends_sentence(lines[i - 1])) and not after[0].islower()
            is_apart = may_stand_apart and _stands_apart(lines, i, width, language)
            if not is_apart and not _is_marked_break(lines[first], line, after):
                continue
        yield i, rows[i]
        first = i + 1


def _is_row(line: str, after: str) -> bool:
    is_plain = "|" not in line and "  " not in line and "\t" not in line
    if is_plain and line[-1] in '."”' and line[0] != "`":
        return False
    bars = line.count("|")  # prose has them too, as in P(e|f)
    if (bars > 1 and (line[0] == "|" or len(line) < 40 * bars)) or _RULE.match(line):
        return True
    if len(line) > LONGEST_ROW:
        return False
    if after[:1].islower() and not line[0].islower() and "\t" not in line:
        return False  # prose that goes on
    if "\t" in line or "   " in line or " | " in line:
        cells = _CELL_GAP.split(line.replace(" | ", "\t"))
        is_item = len(cells) == 2 and BULLET.match(line)
        is_short = len(line.split()) <= 4 * len(cells)
        if is_short and not is_item and not any(map(ends_sentence, cells)):
            return True
    if line.count("  ") > 1 and not line[0].islower():
        cells = _NARROW_GAP.split(line)
        is_cell = (not cell[0].islower() and cell.count(" ") < 4 for cell in cells)
        if len(cells) > 2 and all(is_cell) and not any(map(ends_sentence, cells[:-1])):
            return True
    last = [] if line[0].islower() else line.rsplit(None, 2)[-2:]
    return len(last) == 2 and all(map(_NUMBER.fullmatch, last))


def _is_marked_break(opening: str, line: str, after: str) -> bool:
    if line[0] == "#" and MARKDOWN_HEADING.match(line):
        return True
    if not BULLET.match(after):
        return MARKDOWN_HEADING.match(after) is not None
    # A wrap can put a dash or "12." at the start of a line, so a list needs more evidence.
    is_first = after[:2].strip("(.) ") in "1-*+ai"
    may_open_list = line.endswith(":") or (is_first and ends_sentence(line))
    return bool(may_open_list or after[0] in "•●" or BULLET.match(opening))


def _stands_apart(lines: list[str], i: int, width: int, language: Profile) -> bool:
    """Whether line `i` is a heading or byline: it stops although the next word had room."""
    line, after = lines[i], lines[i + 1]
    if ends_sentence(line) or line[-1] in ",;-":
        return False
    last_word = line.rsplit(None, 1)[-1]
    if last_word.islower() and last_word in language.stop_words and last_word not in _MAY_END:
        return False
    needed = _needed(line, after, language)
    if needed < 0.6 * width or (line[-1].isalnum() and _OPENS_SENTENCE.match(after)):
        return True
    if BYLINE.fullmatch(after) or DATELINE.match(after):
        return needed <= width or is_title_case(line)
    if needed >= 0.9 * width:
        return False
    # Where the next lines are filled to the last character, any room is meant.
    wraps = [pair for pair in pairwise(lines[i + 1 : i + 8]) if pair[1][0].islower()]
    is_filled = wraps and all(_needed(*pair, language) > width for pair in wraps)
    return bool(is_filled) or (is_title_case(line) and not is_title_case(after))


def _needed(line: str, after: str, language: Profile) -> int:
    """The width at which the next word would have stayed on the line."""
    return len(line) + 1 + (len(after.split(None, 1)[0]) if language.spaced else 1)
