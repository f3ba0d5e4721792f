"""Find the standard titles in a report, past its contents lists, tabs and running headers."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...lang.en import report_titles as en
from ...lang.en.headings import CONTINUED, OPEN_END
from ...lang.profile import Profile
from ..document import CODE, HEADING, Block
from ..furniture import is_title_case
from ..layout import is_paragraph_break
from .titles import Match, TitleList, normal, title_list

LIST_GAP = 300  # characters between the entries of a contents list
LONGEST = 90  # characters
SURE = 0.95  # similarity

_LINE = re.compile(r"\S(?:[^\r\n\f\u2028\u2029]*\S)?")
_WORD = re.compile(r"\S+")
_PAGED = re.compile(r"^\d{1,3}(?:$|\s+[A-Z])|[a-zA-Z.)’]\s+\d{1,3}(?: ?[-–] ?\d{1,3})?$|\.{4}")
_PROSE = re.compile(r"[a-z]{2} [a-z]\w+[.!?](?:\s|$)")
_STOPS = re.compile(r"[^\d][.,;] ")


class Mention(NamedTuple):
    start: int
    end: int
    match: Match


def may_have_titles(text: str) -> bool:
    lines = (line for line in text.splitlines() if line and line[-1] not in '."')
    return any(line.rstrip().endswith(en.LAST_WORDS) for line in lines)


def with_standard_headings(text: str, blocks: list[Block], language: Profile) -> list[Block]:
    """For each title, the first of its surest mentions that have text under them is a heading."""
    mentions = list(_mentions(text, language))
    limits = [*(mention.start for mention in mentions[1:]), len(text)]
    by_label: dict[str, list[Mention]] = {}
    for mention, limit in zip(mentions, limits):
        if limit - mention.end > LIST_GAP or _PROSE.search(text, mention.end, limit):
            by_label.setdefault(mention.match.label, []).append(mention)
    for same in by_label.values():
        start, end, _ = max(same, key=lambda m: (m.match.similarity > SURE, m.match.has_kind))
        title = en.ADDRESSED.sub("", text[start:end])
        blocks = _carved(text, blocks, Block(start, start + len(title), HEADING, 1))
    return blocks


def _mentions(text: str, language: Profile) -> Iterator[Mention]:
    """The lines that end in a title, where it stands as a heading could."""
    titles, done = title_list(en.TITLES), 0
    lines = list(_LINE.finditer(text))
    for index, line in enumerate(lines):
        if line[0][-1] in ".,;?!":
            continue
        # Of equal readings, the whole line counts, else the shortest.
        mention = max(_readings(text, line, titles), key=lambda m: m.match.similarity, default=None)
        if not mention or mention.start < done or _is_in_sentence(text, mention, language):
            continue
        done = mention.end
        if not _is_in_contents([x[0] for x in lines[max(index - 1, 0) : index + 4]]):
            yield mention


def _is_in_contents(lines: list[str]) -> bool:
    """Most lines of a contents list have a page number."""
    return 2 * sum(_PAGED.search(line[-LONGEST:]) is not None for line in lines) > len(lines)


def _readings(text: str, line: re.Match, titles: TitleList) -> Iterator[Mention]:
    """A title may fill its line, be letter-spaced, start in the middle of it, or be wrapped."""
    words = line[0].rsplit(None, 10)
    if len(words) > 1 and words[-1].isdigit():
        words.pop()
    end = line.start() + line[0].rindex(words[-1]) + len(words[-1])
    if len(words) > 6 and max(map(len, words[-3:])) == 1:
        words = titles.unspaced(line[0])
    may_be_title = line[0][0].isupper() and not titles.vocabulary.isdisjoint(map(normal, words[:2]))
    if may_be_title and len(words) < 10 and (match := titles.match(words)):
        yield Mention(line.start(), end, match)
    if not words or normal(words[-1]) not in titles.vocabulary:
        return
    ending: list[str] = []
    for word in reversed(list(_WORD.finditer(text, max(0, end - LONGEST), end))):
        ending.insert(0, word[0])
        if normal(word[0]) in titles.vocabulary or word[0].lower() in en.OWNERS:
            if (match := titles.match(ending)) and match.similarity > 0.6 and word[0][0].isalpha():
                yield Mention(word.start(), end, match)
        elif normal(word[0]) not in en.FILLERS or word[0][0].isdigit():
            return
        if text.endswith(("\n\n", "\n\r\n"), 0, word.start()):
            return


def _is_in_sentence(text: str, mention: Mention, language: Profile) -> bool:
    """As in "see the Financial Review", or in "Financial Review continued"."""
    start, end, match = mention
    before, title = text[max(0, start - 40) : start], text[start:end]
    previous, gap = (before.split() or [""])[-1], before[len(before.rstrip()) :]
    is_linked = previous in language.stop_words or previous.endswith((",", "&"))
    if is_linked and not is_paragraph_break(gap, 0, len(gap)):
        return True
    after = " ".join(text[end : end + 40].split())
    is_open = OPEN_END.search(en.ADDRESSED.sub("", title))
    if is_open or _STOPS.search(title) or CONTINUED.match(after.partition(" ")[0]):
        return True
    is_sure = match.similarity > SURE
    starts_line = not previous or bool(gap.strip(" \t"))
    # Only a statement's or a review's exact title may follow a word, or border on lower case.
    if title[0].islower() or (after[:1].islower() and not after.startswith(en.SUBTITLES)):
        return not (is_sure and match.has_kind and starts_line)
    if not starts_line and previous[-1].isalpha():
        return not (is_sure and match.has_kind)
    # The paper wants a capital on every word; sentence case passes if the heading is short.
    return not (is_sure or is_title_case(title) or len(title.split()) <= 3)


def _carved(text: str, blocks: list[Block], heading: Block) -> list[Block]:
    """`blocks`, with `heading` cut out of them, unless it lies in code or has a level already."""
    cut = [b for b in blocks if b.start < heading.end and heading.start < b.end]
    if not cut or any(b.kind == CODE or (b.kind == HEADING and b.level) for b in cut):
        return blocks
    first, last = cut[0], cut[-1]
    before = text[first.start : heading.start].rstrip()
    after = text[heading.end : last.end].lstrip()
    mark = first.mark if first.mark < len(before) else 0
    parts = [
        first._replace(end=first.start + len(before), mark=mark),
        heading,
        last._replace(start=last.end - len(after), mark=0),
    ]
    place = blocks.index(first)
    return [*blocks[:place], *(p for p in parts if p.start < p.end), *blocks[place + len(cut) :]]
