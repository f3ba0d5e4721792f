"""Text that came off printed pages: how to know it, and how to look past its page furniture."""

import re
from collections import Counter
from collections.abc import Iterator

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
    r"|(?:[A-Z\d][^\n.]{0,60}[ (])?(?:[Cc]ontinued|CONTINUED)\)?))[^\S\n]*(?=\n|$)"
)
_VERB = re.compile(r"(?: has| have|(?: [a-z]+){3}) continued$")
_SLUG = re.compile(
    r"(?:\.(?:indd|qx[dp])\b|Proof \d|:\d\d(?: ?[ap]m)? +Page \w).{0,150}(?<=\S)(?= *\n)"
)
_DINGBAT = re.compile(
    r"\n[^\S\n]*([\x00-\x08\x0e-\x1b\x7f-\x84\ue000-\uf8ff\ufffd>»→®✔]|[nlo](?=\s+[A-Z]))"
)
_SPACE_LIKE = re.compile("[\t\x07\x08]")
_LINE_END = re.compile(r"[^\S\n\f]*\n|\r")
_PAGE_BREAK = re.compile(r"(?<=[\w,)%-])[^\S\f]*+\f\s*")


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


def without_furniture(text: str, language: Profile) -> tuple[str, list[tuple[int, int]]]:
    """`text` with its page furniture blanked, so that sentences run across pages, and the places
    of that furniture."""
    lined = "\n" + text.replace("\f", "\n").replace("\r", " " if "\n" in text else "\n")
    furniture: list[tuple[int, int]] = []
    for start, end in sorted((a - 1, b - 1) for a, b in _furniture(lined, language)):
        if furniture and start <= furniture[-1][1]:
            start, end = furniture[-1][0], max(end, furniture.pop()[1])
        furniture.append((start, end))
    characters = list(text)
    for start, end in furniture:
        rest = _LINE_END.match(text, end)
        if rest and not text[lined.rfind("\n", 0, start + 1) : start].strip():
            end = rest.end()  # a blank line in its place would end the paragraph
        characters[start:end] = " " * (end - start)
    for match in _DINGBAT.finditer(lined):
        if characters[match.start(1) - 1] != " " and not lined.startswith("\0", match.end()):
            characters[match.start(1) - 1] = "•"
    blanked = _across_pages("".join(characters), language)
    return _SPACE_LIKE.sub(" ", blanked) if is_run_on(text) else blanked, furniture


def is_run_on(text: str) -> bool:
    breaks = text.count("\n\n") + text.count("\n\r\n") + text.count("\r\r")
    lines = 1 + text.count("\f") + (text.count("\n") or text.count("\r"))
    return lines > RUN_ON * (breaks + 0.5)


def _furniture(text: str, language: Profile) -> Iterator[tuple[int, int]]:
    """Page numbers, printers' slugs and running headers. `text` starts with a line break."""
    for match in _FURNITURE_LINE.finditer(text):
        is_reference = _word_before(text, match.start()) in ("page", "pages", "note")
        goes_on = text[match.end() + 1 : match.end() + 2].islower()
        is_verb = goes_on and _VERB.search(match[1])
        if not is_reference and not is_verb:
            yield match.span(1)
    for match in _SLUG.finditer(text):
        line = text[max(match.start() - 200, 0) : match.start()].rpartition("\n")[2]
        yield match.start() - len(line.rpartition(". ")[2]), match.end()
    for words in _running(text):
        pattern = r"[\d &|/.,:–—\t-]{1,24}".join(map(re.escape, words))
        for match in re.finditer(rf"{pattern}(?:[ |/\t–-]*\d+)*", text):
            lead = text[max(match.start() - 40, 0) : match.start()]
            start = match.start() - len(lead[len(lead.rstrip("0123456789 |\t")) :].lstrip())
            if _is_header(text, start, match.end(), language):
                yield start, match.end()


def _is_header(text: str, start: int, end: int, language: Profile) -> bool:
    """Whether a header's words, with their numbers, stand apart. A sentence may quote them."""
    before = text[max(start - 40, 0) : start].rpartition("\n")[2].strip()
    after = text[end : end + 40].partition("\n")[0].strip(" |\t")
    is_linked = _word_before(text, start) in language.stop_words
    if not any(map(str.isdigit, text[start:end])):
        goes_on = after or text[end : end + 40].lstrip()[:1].islower()
        return not (is_linked or goes_on or before[-1:].isalpha())
    return not (is_linked or after) if before else not after or after[0].isupper()


def _word_before(text: str, offset: int) -> str:
    return "".join(text[max(offset - 40, 0) : offset].split()[-1:])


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


def _across_pages(text: str, language: Profile) -> str:
    """Turn a page break in the middle of a sentence into a line wrap."""

    def joined(match: re.Match) -> str:
        is_open = _word_before(text, match.start()) in language.stop_words
        goes_on = text[match.end() : match.end() + 1].islower()
        return "\n".ljust(len(match[0])) if is_open or goes_on else match[0]

    return _PAGE_BREAK.sub(joined, text) if "\f" in text else text
