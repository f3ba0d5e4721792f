"""Text that came off printed pages: how to know it, and how to look past its page furniture."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ...lang.profile import Profile

LEAST_RUNNING = 3  # pages
MOST_RUNNING = 12  # distinct headers and footers
RUN_ON = 25  # lines to a paragraph, above which blank lines are not what marks paragraphs

_NO_DIGITS = bytes.maketrans(b"123456789", b"000000000")
_LETTERS = re.compile(r"[^\W\d_]+")
_AFTER_STOP = re.compile(r"[.!?”] +(?=[A-Z\d])([^.\n]{12,120})$", re.MULTILINE)
_MONTH = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
_FURNITURE_LINE = re.compile(
    r"\n[^\S\n]*((?:(?:[Pp]age )?\d{1,3}(?: of \d+)?"
    r"|[A-Z\d][^\n.]{0,60}[ (](?:[Cc]ontinued|CONTINUED)\)?|Continued|CONTINUED))[^\S\n]*(?=\n|$)"
)
_SLUG = re.compile(r"\.(?:indd|qx[dp])\b|Proof \d|:\d\d(?::\d\d)?(?: ?[ap]m)? +Page \w")
_DINGBAT = re.compile(
    r"\n[^\S\n]*([\x00-\x08\x0e-\x1b\x7f-\x84\ue000-\uf8ff\ufffd>»→®✔]|[nlo](?=\s+[A-Z]))"
)
_SPACE_LIKE = re.compile("[\t\x07\x08]")
_PAGE_BREAK = re.compile(r"\f\s*")


class Printed(NamedTuple):
    text: str
    """As long as the original, with the furniture blanked, so that sentences run across pages."""
    furniture: list[tuple[int, int]]
    is_run_on: bool
    """Whether only the shapes of lines show where a paragraph ends."""


def is_printed(text: str) -> bool:
    """Whether `text` has page breaks, a running header, or the tables of a long report."""
    if "\f" in text:
        return True
    count = text.count("\n")
    if count < 4 * LEAST_RUNNING:
        return False
    shapes = text.encode(errors="replace").translate(_NO_DIGITS, b" \r")
    if count > 200 and shapes.count(b"0\n") > count / 10:
        return True
    lines = [line for line in shapes.split(b"\n") if b"0" in line]
    return len(set(lines)) < len(lines) and bool(_running(text))


def printed(text: str, language: Profile) -> Printed:
    lined = "\n" + text.replace("\f", "\n").replace("\r", " " if "\n" in text else "\n")
    found = [(a - 1, b - 1) for a, b in sorted(_furniture(lined, language))]
    furniture: list[tuple[int, int]] = []
    characters = list(text)
    for start, end in found:
        if furniture and start <= furniture[-1][1]:
            start, end = furniture[-1][0], max(end, furniture.pop()[1])
        furniture.append((start, end))
    for start, end in furniture:
        line_start = lined.rfind("\n", 0, start + 1)
        line_end = lined.find("\n", end + 1)
        is_whole_line = not (text[line_start:start] + text[end : line_end - 1]).strip()
        if is_whole_line and line_end > 0 and text[line_end - 1] != "\f":
            end = line_end
        characters[start:end] = " " * (end - start)
    for match in _DINGBAT.finditer(lined):
        if characters[match.start(1) - 1] != " " and not lined.startswith("\0", match.end()):
            characters[match.start(1) - 1] = "•"
    blanked = _across_pages("".join(characters), language)
    run_on = is_run_on(text)
    return Printed(_SPACE_LIKE.sub(" ", blanked) if run_on else blanked, furniture, run_on)


def is_run_on(text: str) -> bool:
    breaks = text.count("\n\n") + text.count("\n\r\n") + text.count("\r\r")
    lines = 1 + text.count("\f") + (text.count("\n") or text.count("\r"))
    return lines > RUN_ON * (breaks + 0.5)


def _furniture(text: str, language: Profile) -> Iterator[tuple[int, int]]:
    """Page numbers, printers' slugs and running headers. `text` starts with a line break."""
    for match in _FURNITURE_LINE.finditer(text):
        before = text[max(0, match.start() - 8) : match.start()]
        after = text[match.end() + 1 : match.end() + 2]
        is_reference = before.rstrip().endswith(("page", "pages", "note"))
        is_in_sentence = match[1].endswith("ued") and after.islower() and _is_prose(match[1])
        if not is_reference and not is_in_sentence:
            yield match.span(1)
    for match in _SLUG.finditer(text):
        start, end = text.rfind("\n", 0, match.start()) + 1, _line_end(text, match.end())
        if end - start < 200:
            yield max(start, text.rfind(". ", start, match.start()) + 2), end
    for words in _running(text):
        pattern = r"[\d &|/.,:–—\t-]{1,24}".join(map(re.escape, words))
        for match in re.finditer(pattern, text):
            if place := _as_header(text, *match.span(), language):
                yield place


def _is_prose(line: str) -> bool:
    return sum(word.islower() for word in line.split()) > 4 or " has " in line or " have " in line


def _line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset, offset + 200)
    return min(len(text), offset + 200) if end < 0 else end


def _running(text: str) -> list[tuple[str, ...]]:
    """The words of the headers and footers that recur, alone on a line or after a page's end."""
    lines = Counter(line.strip() for line in [*text.splitlines(), *_AFTER_STOP.findall(text)])
    counts: Counter[tuple[str, ...]] = Counter()
    for line, count in lines.items():
        if not 12 < len(line) < 120 or line[0].islower() or line[-1] in ".,;:)%":
            continue
        may_recur = count > 1 or line[0].isdigit() or line[-1].isdigit()
        if may_recur and (words := _header_words(line)):
            counts[words] += count
    return [words for words, count in counts.most_common(MOST_RUNNING) if count >= LEAST_RUNNING]


def _header_words(line: str) -> tuple[str, ...]:
    """A header names the company or the publication, with at most a year and a page number."""
    words = _LETTERS.findall(line)
    numbers = re.findall(r"\d[\d,./]*", line)
    if len(words) < 3 or len(numbers) > 3 or any("," in n or "." in n for n in numbers):
        return ()
    lower = line.lower()
    if "annual report" in lower or "plc" in lower or "10-k" in lower or "and accounts" in lower:
        return tuple(words)
    is_dated = any(_MONTH.match(word.lower()) for word in words)
    is_styled = "|" in line or "page" in lower or 3 * sum(map(str.islower, words)) <= len(words)
    return tuple(words) if numbers and is_styled and not is_dated and ":" not in line else ()


def _as_header(text: str, start: int, end: int, language: Profile) -> tuple[int, int] | None:
    """The extent of a header's words with their numbers, unless a sentence merely quotes them."""
    line_start = text.rfind("\n", max(0, start - 200), start) + 1 or max(0, start - 200)
    line_end = _line_end(text, end)
    before, after = text[line_start:start].rstrip("0123456789 |\t"), text[end:line_end]
    after = after.lstrip("0123456789 |/\t–-")
    start, end = line_start + len(before), line_end - len(after)
    previous = text[max(0, start - 20) : start].split()[-1:]
    is_numbered = any(map(str.isdigit, text[start:end]))
    if previous and previous[0] in language.stop_words and (before or not is_numbered):
        return None
    if (before and after) or (after and not after[0].isupper()):
        return None
    if not is_numbered and (before[-1:].isalpha() or after or text[end + 1 : end + 2].islower()):
        return None
    found = text[start:end]
    return start + len(found) - len(found.lstrip()), start + len(found.rstrip())


def _across_pages(text: str, language: Profile) -> str:
    """Turn a page break in the middle of a sentence into a line wrap."""
    parts, done = [], 0
    for match in _PAGE_BREAK.finditer(text):
        before = text[max(done, match.start() - 400) : match.start()]
        last = before.split()[-1:]
        if not last or not (last[0][-1].isalnum() or last[0][-1] in ",-)%"):
            continue
        if text[match.end() : match.end() + 1].islower() or last[0] in language.stop_words:
            start = match.start() - len(before) + len(before.rstrip())
            parts += [text[done:start], "\n".ljust(match.end() - start)]
            done = match.end()
    return "".join(parts) + text[done:]
