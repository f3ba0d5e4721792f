"""Find the standard titles in a report, past its contents lists, tabs and running headers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...lang.en import report_titles as en
from ...lang.en.headings import CONTINUED
from ..furniture import is_title_case
from ..layout import is_paragraph_break
from .body import Body
from .titles import Match, TitleList, normal, title_list

LIST_GAP = 300  # characters between the entries of a contents list
LEAST_BODY = 40  # characters, where none of them is prose
PAGE = 9000  # characters; no page is longer
PAGE_TOP = 120  # characters
FIRST_WORDS = 1500  # characters within which a section's prose starts
SURE = 0.95  # similarity

_WORD = re.compile(r"\S+")
_PAGED = re.compile(
    r"^\d{1,3}(?:$|\s+[A-Z])|[a-zA-Z.)’]\s+\d{1,3}(?: ?[-–] ?\d{1,3})?$|\.{4}|\. \. "
)
_LINKS = en.FILLERS - en.OWNERS - {""}
_STOPS = re.compile(r"[^\d][.,;] ")


class Mention(NamedTuple):
    start: int
    end: int
    match: Match
    is_listed: bool
    """Whether it is an entry of a contents list or of a row of tabs."""


def may_have_titles(text: str) -> bool:
    lines = (line for line in text.splitlines() if line and line[-1] not in '."')
    return any(line.rstrip().endswith(en.LAST_WORDS) for line in lines)


def standard_headings(body: Body) -> list[tuple[int, int]]:
    """For each title, the mention that is most like a heading; of equals, the first."""
    found = [m for m in _mentions(body, title_list(en.TITLES)) if not m.is_listed]
    at_top = [m for m in found if _heads_page(body, m.start)]
    labels = len({m.match.label for m in at_top})
    if labels > 3 and labels > 0.6 * len({m.match.label for m in found}):
        found = at_top  # sections start on a new page here, so the rest are subheadings
    by_label, scores = defaultdict(list), {}
    for mention, limit in zip(found, [*(m.start for m in found[1:]), len(body.text)]):
        by_label[mention.match.label].append(mention)
        has_prose = body.prose_between(mention.end, min(limit, mention.end + FIRST_WORDS)) > 0
        has_body = has_prose or limit - mention.end > LIST_GAP
        scores[mention] = (has_body, mention.match.similarity > SURE, mention.match.has_kind)
    chosen = [max(group, key=scores.__getitem__) for group in by_label.values()]
    chosen = [_first_of_run(mention, by_label[mention.match.label], found) for mention in chosen]
    chosen = _without_nested(sorted(chosen), by_label)
    return [
        (m.start, m.start + len(en.ADDRESSED.sub("", body.text[m.start : m.end])))
        for m, limit in zip(chosen, [*(m.start for m in chosen[1:]), len(body.text)])
        if limit - m.end > LEAST_BODY or body.prose_between(m.end, limit)
    ]


def _heads_page(body: Body, start: int) -> bool:
    page = body.text.rfind("\f", max(0, start - PAGE_TOP), start)
    return page >= 0 and body.prose_between(page, start) < LEAST_BODY


def _mentions(body: Body, titles: TitleList) -> list[Mention]:
    """The places where a title stands as a heading could."""
    found: list[Mention] = []
    for mention in sorted(_at_line_ends(body, titles)):
        if found and mention.start < found[-1].end:  # two readings of one heading
            found[-1] = max(found[-1], mention, key=lambda m: m.match.similarity)
        else:
            found.append(mention)
    runs: list[list[Mention]] = []
    for mention in found:
        last = runs[-1][-1].end if runs else -LIST_GAP
        if mention.start - last >= LIST_GAP or body.prose_between(last, mention.start):
            runs.append([])
        runs[-1].append(mention)
    return [mention for run in runs for mention in _with_lists_marked(run)]


def _with_lists_marked(run: list[Mention]) -> list[Mention]:
    """Three titles with no prose between them are a list; a heading may come straight after."""
    labels = [mention.match.label for mention in run]
    if len(set(labels)) < 3:
        return run
    last = run[-1]
    is_heading = not last.is_listed and (run[-2].is_listed or labels[-1] in labels[:-1])
    return [m._replace(is_listed=m is not last or not is_heading) for m in run]


def _at_line_ends(body: Body, titles: TitleList) -> Iterator[Mention]:
    vocabulary = titles.vocabulary
    for index, line in enumerate(body.lines):
        if line[-1] in ".,;?!":
            continue
        words = line.rsplit(None, 10)
        if len(words) > 1 and words[-1].isdigit():
            words.pop()
        start = body.line_starts[index]
        end = start + line.rindex(words[-1]) + len(words[-1])
        readings: list[tuple[Match | None, int]] = []
        if normal(words[-1]) in vocabulary:
            readings += _endings(body.text, end, titles)
        may_be_title = len(words) < 10 and line[0].isupper()
        if may_be_title and not vocabulary.isdisjoint(map(normal, words[:2])):
            readings.append((titles.match(words), start))
        if len(words) > 6 and len(words[-1]) == len(words[-2]) == len(words[-3]) == 1:
            readings.append((titles.match(titles.unspaced(line)), start))
        matches = [
            (m, first) for m, first in readings if m and not _STOPS.search(body.text, first, end)
        ]
        if matches:
            # Of equal readings: the whole line, else the shortest.
            match, first = max(matches, key=lambda m: (m[0].similarity, m[1] == start, m[1]))
            if _stands_alone(body, index, first, end, match):
                yield Mention(first, end, match, _is_listed(body, index, first))


def _endings(text: str, end: int, titles: TitleList) -> Iterator[tuple[Match | None, int]]:
    """Readings of the last words before `end`: a title may start mid-line, or be wrapped."""
    words = list(_WORD.finditer(text, max(0, end - 90), end))
    for first in range(len(words) - 1, max(len(words) - 9, -1), -1):
        word = words[first][0]
        if normal(word) in titles.vocabulary or word.lower() in en.OWNERS:
            match = titles.match(word[0] for word in words[first:])
            if match and match.similarity > 0.6 and (word[0].isalpha()):
                yield match, words[first].start()
        elif normal(word) not in en.FILLERS or word[0].isdigit():
            return
        if first and text.count("\n", words[first - 1].end(), words[first].start()) > 1:
            return


def _stands_alone(body: Body, index: int, start: int, end: int, match: Match) -> bool:
    """Whether it is no part of a sentence, such as "see the Financial Review"."""
    lead = body.text[max(0, start - 40) : start]
    previous = (lead.split() or [""])[-1]
    gap = lead[len(lead.rstrip()) :]
    starts_line = not previous or any(mark in gap for mark in "\n\r\f")
    is_linked = previous.lower() in _LINKS or previous in body.language.stop_words
    if (is_linked or previous[-1:] in (",", "&")) and not is_paragraph_break(gap, 0, len(gap)):
        return False
    is_sure = match.similarity > SURE
    if body.text[start].islower() and not (starts_line and is_sure and match.has_kind):
        return False
    if not starts_line and previous[-1].isalpha() and not (is_sure and match.has_kind):
        return False
    # The paper wants a capital on every word; sentence case passes if the heading is short.
    if not (is_sure or is_title_case(title := body.text[start:end]) or len(title.split()) <= 3):
        return False
    after = body.line(index + 1)
    goes_on = after[:1].islower() and not after.startswith("www")
    if goes_on and not is_paragraph_break(body.text, end, body.line_starts[index + 1]):
        is_short = starts_line and match.has_kind and end - start < 0.6 * len(after)
        is_subtitle = after.startswith(en.SUBTITLES) and not after.endswith(".")
        if not is_sure or not (is_short or is_subtitle):
            return False
    return not CONTINUED.match(after.partition(" ")[0])


def _is_listed(body: Body, index: int, start: int) -> bool:
    def is_paged(offset: int) -> bool:
        return _PAGED.search(body.line(index + offset)[-200:]) is not None

    if start - body.line_starts[index] > 12:  # the list ended, and the next page starts here
        return body.lines[index][-1].isdigit() and is_paged(1)
    before, after = sum(map(is_paged, range(-4, 0))), sum(map(is_paged, range(1, 5)))
    if (before > 1 and after > 1 and (is_paged(1) or is_paged(2))) or (
        before + after > 3 and not body.prose_between(start, start + LIST_GAP)
    ):
        return True
    if not is_paged(0):
        return all(body.line(index + step).isdigit() for step in (-1, 1)) and is_paged(3)
    return is_paged(1) or is_paged(-1) or (is_paged(2) and is_paged(-2))


def _first_of_run(best: Mention, same: list[Mention], found: list[Mention]) -> Mention:
    """An earlier mention on the page before, with no other title between, is the real start."""
    index = found.index(best)
    while index and found[index - 1] in same and found[index].start - found[index - 1].end < PAGE:
        index -= 1
    return found[index]


def _without_nested(chosen: list[Mention], by_label: dict[str, list[Mention]]) -> list[Mention]:
    """A title that heads page after page either holds subheadings, or is a tab over sections."""
    dropped = set()
    for outer in chosen:
        run = [outer]
        for mention in by_label[outer.match.label]:
            if 0 < mention.start - run[-1].start < PAGE:
                run.append(mention)
        for inner in chosen if len(run) > 2 else ():
            if outer.start < inner.start < run[-2].start:
                is_section = inner.match.has_kind and inner.match.similarity > SURE
                dropped.add(outer if is_section else inner)
    return [mention for mention in chosen if mention not in dropped]
