"""Which line breaks of a plain text are meant, and which only wrap."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..lang.profile import Profile
from ..lang.words import word_set
from .furniture import BULLET, BYLINE, DATELINE, MARKDOWN_HEADING, is_title_case
from .lists import list_starts
from .sentences import ends_sentence
from .wraps import Wraps

LONGEST_ROW = 1000  # characters

_BREAKS = r"\r\n\x0b\x85\u2028"
# It opens with a set of characters, which the engine finds far sooner than a choice of patterns.
_PARAGRAPH_BREAK = re.compile(
    rf"[{_BREAKS}\f\u2029]"
    rf"(?:(?<=[\f\u2029])|(?:(?<=\r)\n)?+[^\S\r\n]*(?:\r\n|[{_BREAKS}]))"
)
_LINE = re.compile(r"\S[^\r\n\x0b\x85\u2028]*")
_RULE = re.compile(r"[-=_*~+|: ]{3,}$|```")
_CELL_GAP = re.compile(r"\t+| {3,}")
_NARROW_GAP = re.compile(r" {2,}")
_OPENERS = ("The ", "We ", "Our ", "In ", "This ", "I am ", "During ", "It ", "Dear ")
_OPENS_SENTENCE = re.compile(r"(?:The|An|It|This|These|There|We|They|He|She) [a-z]")
_MAY_END = word_set("again alone back down first last least less more now off out up well")
_TRAILING_HEADING = re.compile(r"[a-z\d]{2}\. (?:\d{1,3} )?[A-Z][\w’']*(?: [A-Zsr][\w’']*){0,4}$")
_NUMBER = re.compile(r"[-+(£$€]*\d(?:[\d,.]*\d)?(?:%|m|bn|p|k)?\)?")


class Run(NamedTuple):
    """Lines that belong together: a paragraph, a heading, a list item or a table row."""

    start: int
    end: int
    is_row: bool


def is_paragraph_break(text: str, start: int, end: int) -> bool:
    return text.startswith("\n\n", start, end) or bool(_PARAGRAPH_BREAK.search(text, start, end))


def runs(
    text: str, start: int, end: int, language: Profile, is_run_on: bool = False
) -> Iterator[Run]:
    paragraphs = text[start:end].split("\n\n")
    if not is_run_on and all(map(str.isprintable, paragraphs)):  # no wraps, as in most articles
        for line in paragraphs:
            if bare := line.strip():
                first = start + line.index(bare[0])
                yield Run(first, first + len(bare), _is_row(bare, ""))
            start += len(line) + 2
        return
    wraps = Wraps(text[start:end], language) if is_run_on else None
    gaps = [gap.span() for gap in _PARAGRAPH_BREAK.finditer(text, start, end)]
    for stop, following in [*gaps, (end, end)]:
        if wraps:
            yield from _unmarked_runs(text, start, stop, wraps)
        else:
            yield from _paragraph_runs(text, start, stop, language)
        start = following


def _unmarked_runs(text: str, start: int, end: int, wraps: Wraps) -> Iterator[Run]:
    found = list(_LINE.finditer(text, start, end))
    lines = [match.group().rstrip() for match in found] + [""]
    rows = [*map(wraps.is_row, ["", *lines], lines[:-1], lines[1:]), True]
    first = 0
    for i, match in enumerate(found):
        line, before = lines[i], lines[i - 1] if i > first else ""
        has_space = match.end() - match.start() > len(line)
        if rows[i] or rows[i + 1] or wraps.is_break(before, line, has_space, lines[i + 1]):
            yield Run(found[first].start(), match.start() + len(line), rows[i])
            first = i + 1


def _paragraph_runs(text: str, start: int, end: int, language: Profile) -> Iterator[Run]:
    found = list(_LINE.finditer(text, start, end))
    if not found:
        return
    lines = [match.group().rstrip() for match in found]
    rows = [_is_row(line, after) for line, after in zip(lines, [*lines[1:], ""])]
    width = max(map(len, lines))
    items = list_starts(lines)
    first = 0
    for i, line in enumerate(lines):
        if i + 1 < len(lines) and not (rows[i] or rows[i + 1] or i + 1 in items):
            after = lines[i + 1]
            if after[0].islower() and line[0] != "#" and after[1:2] not in ").":
                continue  # most wraps, known at a glance
            starts_sentence = i == first or ends_sentence(lines[i - 1])
            may_stand_apart = starts_sentence and not after[0].islower()
            if not _is_marked_break(lines[first], line, after) and not (
                may_stand_apart and _stands_apart(lines, i, width, language)
            ):
                continue
        yield Run(found[first].start(), found[i].start() + len(line), rows[i])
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
    if after[0].isalpha() and not BULLET.match(after):
        # Where a page break became a space, the next page's heading follows a sentence.
        return after.startswith(_OPENERS) and _TRAILING_HEADING.search(line) is not None
    if MARKDOWN_HEADING.match(after) or after[0] in "•●":
        return True
    # A wrap can put a dash or "12." at the start of a line, so a list needs more evidence.
    may_open_list = line.endswith(":") or (
        ends_sentence(line) and after[:2].strip("(.) ") in "1-*+ai"
    )
    in_list = may_open_list or BULLET.match(opening)
    return bool(in_list and BULLET.match(after))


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
    if needed > width:
        return bool(BYLINE.fullmatch(after) and is_title_case(line))
    if BYLINE.fullmatch(after) or DATELINE.match(after):
        return True
    if needed >= 0.9 * width:
        return False
    # Where the next lines are filled to the last character, any room is meant.
    wraps = [pair for pair in pairwise(lines[i + 1 : i + 8]) if pair[1][0].islower()]
    is_filled = wraps and all(_needed(*pair, language) > width for pair in wraps)
    is_abbreviation = after[1:2] == "."  # wires keep "U.S." with the word after it
    return bool(is_filled and not is_abbreviation) or (
        is_title_case(line) and not is_title_case(after)
    )


def _needed(line: str, after: str, language: Profile) -> int:
    """The width at which the next word would have stayed on the line."""
    return len(line) + 1 + (len(after.split(None, 1)[0]) if language.spaced else 1)
