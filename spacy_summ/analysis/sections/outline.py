"""Headings that their form gives away: Markdown, numbers, 10-K items, and plain short lines."""

import re
from collections.abc import Iterator

from ...structure import furniture
from ...structure.cleaning import readable
from ...structure.sentences import ends_sentence
from .headings import Body, Heading

LONGEST = 14  # words
LONGEST_PLAIN = 8  # words

_MARKDOWN = re.compile(r"#{1,6}[ \t]+(.*[^#\s])")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_KEYWORD = re.compile(
    r"(?:Item|ITEM|Chapter|CHAPTER|Appendix|APPENDIX)\s+(\d{1,2}[A-C]?|[IVX]{1,5}|[A-H])\b"
    r"(?:$|[.:]|\s+[-–—A-Z])"
)
_NUMBERED = re.compile(r"(?:(\d{1,2}(?:\.\d{1,2}){0,3})[.)]?|([IVX]{1,4})\.)\s+([^\W\d_].*)")
_ROMAN = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV".split()  # noqa: SIM905
_UNNUMBERED = re.compile(r"abstract|references|bibliography|acknowledge?ments?", re.IGNORECASE)
_PAGE_REFERENCE = re.compile(r"[^\d\s](?<![Ii]tem)(?<!ITEM)(?<!hapter)(?<!HAPTER)[\s.]+\d{1,3}$")


def markdown_headings(body: Body) -> list[Heading]:
    headings, in_code, is_markdown = [], False, False
    for index, line in enumerate(body.lines):
        if line[0] not in "#`~=-":
            continue
        if line.startswith(("```", "~~~")):
            in_code = not in_code
        elif not in_code and (match := _MARKDOWN.match(line)):
            headings.append(_heading(body, index, match[1]))
            is_markdown |= line[1] == "#" or body.follows_blank(index)
        elif not in_code and _UNDERLINE.fullmatch(line) and not body.follows_blank(index):
            above = body.lines[index - 1]
            if body.follows_blank(index - 1) and _is_title(above) and above[0].isalpha():
                headings.append(_heading(body, index - 1, above))
                is_markdown = True
    # In print, "#" marks footnotes.
    return headings if is_markdown and "\f" not in body.text else []


def keyword_headings(body: Body) -> list[Heading]:
    """Such as "Item 1A. Risk Factors". Each is listed in the contents too, with no prose."""
    found = []
    for index, line in enumerate(body.lines):
        match = _KEYWORD.match(line) if line[0] in "ICA" else None
        if match and len(line.split()) <= 2 * LONGEST and _is_free(body, index):
            after = body.line(index + 1)
            is_split = len(line) <= match.end() and _is_title(after.rstrip(".")) and after.istitle()
            heading = _heading(body, index, f"{line} {after}" if is_split else line)
            is_listed = _PAGE_REFERENCE.search(heading.text) is not None
            if ". " not in line[match.end() + 1 :]:
                found.append((line[: match.end(1)].lower(), heading, is_listed))
    limits = [*(heading.start for _, heading, _ in found[1:]), len(body.text)]
    best: dict[str, tuple[bool, Heading]] = {}
    for (key, heading, is_listed), limit in zip(found, limits):
        has_prose = body.prose_between(heading.end + 1, limit) > 0
        # Of two without prose, the later is the empty section and the earlier its entry.
        is_first_with_prose = key not in best or not best[key][0]
        if not is_listed and (is_first_with_prose or best[key][1].start < _restart(found)):
            best[key] = has_prose, heading
    return sorted(heading for _, heading in best.values())


def _restart(found: list[tuple[str, Heading, bool]]) -> int:
    """Where the first heading comes again after others, so that all before was a contents list."""
    keys = [key for key, _, _ in found]
    again = (i for i in range(2, len(keys)) if keys[i] == keys[0] != keys[i - 1])
    return next((found[i][1].start for i in again), 0)


def numbered_headings(body: Body) -> list[Heading]:
    """The longest run of numbered lines that count upward and have prose under them."""
    found = list(_numbered_lines(body))
    limits = [*(heading.start for _, heading in found[1:]), len(body.text)]
    # For each top-level number, the best chain so far: its length, last number and links.
    chains: dict[int, tuple[int, tuple[int, ...], tuple]] = {0: (0, (0,), ())}
    for i, ((number, heading), limit) in enumerate(zip(found, limits)):
        has_subsection = i + 1 < len(found) and found[i + 1][0][:-1] == number
        if not has_subsection and not body.prose_between(heading.end, limit):
            continue
        earlier = [chains[n] for n in range(number[0] - 2, number[0] + 1) if n in chains]
        earlier = [chain for chain in earlier if chain[1] < number]
        if earlier:
            length, _, links = max(earlier, key=lambda chain: chain[0])
            if length + 1 > chains.get(number[0], (0,))[0]:
                chains[number[0]] = length + 1, number, (heading, links)
    length, last, links = max(chains.values(), key=lambda chain: chain[0])
    headings = []
    while links:
        heading, links = links
        headings.append(heading)
    if length < 2 or last[0] > length + 1:
        return []
    lines = enumerate(body.lines)
    return headings + [_heading(body, i, line) for i, line in lines if _UNNUMBERED.fullmatch(line)]


def _numbered_lines(body: Body) -> Iterator[tuple[tuple[int, ...], Heading]]:
    for index, line in enumerate(body.lines):
        match = _NUMBERED.match(line) if line[0] in "123456789IVX" else None
        if not match or match[3][0].islower() or not _is_title(match[3]):
            continue
        if _PAGE_REFERENCE.search(line) or not _is_free(body, index):
            continue
        if match[1]:
            yield tuple(map(int, match[1].split("."))), _heading(body, index, line)
        elif match[2] in _ROMAN:
            yield (_ROMAN.index(match[2]) + 1,), _heading(body, index, line)


def plain_headings(body: Body) -> list[Heading]:
    """Short lines with a capital and no stop that stand right above prose."""
    headings = []
    for sentence, after in zip(body.sentences, body.sentences[1:]):
        is_above_prose = sentence.label == furniture.HEADING and after.label == furniture.SENTENCE
        text = sentence.text
        if not is_above_prose or sentence.start > sentence.outer_start or not _is_title(text):
            continue
        if text[:1].isalpha() and not text[0].islower() and text.count(" ") < LONGEST_PLAIN:
            start, end = sentence.start - body.offset, sentence.end - body.offset
            headings.append(Heading(start, end, text, text))
    return headings


def _heading(body: Body, index: int, text: str) -> Heading:
    start, text = body.line_starts[index], readable(text).strip("*_ ") or "section"
    return Heading(start, start + len(body.lines[index]), text, text)


def _is_title(text: str) -> bool:
    is_closed = text[-1:] in ".,;:!" or (ends_sentence(text) and text[-1] != "?")
    return not is_closed and len(text.split(None, LONGEST)) <= LONGEST


def _is_free(body: Body, index: int) -> bool:
    """Whether the line is not the middle of a wrapped sentence."""
    before, after = body.line(index - 1), body.line(index + 1)
    if after[:1].islower() and not body.follows_blank(index + 1):
        return False
    last = before.rpartition(" ")[2]
    return body.follows_blank(index) or not (last in body.language.stop_words or last[-1] == ",")
