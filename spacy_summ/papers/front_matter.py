"""Find the title, authors, year, abstract and reference list in the plain text of a paper."""

import re
from typing import NamedTuple

import regex

from ..lang.words import word_set
from ..structure.cleaning import readable
from ..structure.furniture import is_title_case
from ..structure.sentences import ends_sentence

FIRST_PAGE = 6000  # characters
LONGEST_ABSTRACT = 3000
LONGEST_TITLE = 30  # words

_LINE = re.compile(r"[^\s\ufeff][^\r\n\f]*")
_LINE_START = r"(?:^|(?<=[\r\f]))[ \t#*\ufeff]*"
_ABSTRACT = re.compile(
    rf"{_LINE_START}(?:a ?b ?s ?t ?r ?a ?c ?t|summary)\**"
    r"(?:[ \t]*[:.—–-][*\s]*|\s*[\r\n]\s*|\s+(?=(?-i:[A-Z])\w*,? (?-i:[a-z])+ (?-i:[a-z])))",
    re.IGNORECASE | re.MULTILINE,
)
_AFTER_ABSTRACT = re.compile(
    r"(?<=[.!?)])\s*\n\s*\n|[\r\n\f]\s*(?:#|(?:1|I)\.?\s+[A-Z]|(?i:introduction\s*$|key ?words\b"
    r"|index terms|ccs concepts))",
    re.MULTILINE,
)
_REFERENCES = re.compile(
    r"[\r\n\f][ \t#*]*(?:\d+\.?[ \t]+)?(?i:references|bibliography|literature cited|works cited)"
    r"[ \t*:]*[\r\n\f]"
)
_LABEL = re.compile(r"[#*\s]*(?:(?:title|authors?)\s*:\s*|by\s+)?", re.IGNORECASE)
_IMPRINT = re.compile(
    r"©|\b(?:proceedings of|proc\. |journal of|transactions (?:on|of)|arxiv:|preprint|copyright"
    r"|vol\. |volume \d|pages \d|pp\. |doi\b|published (?:as|in|on)|accepted (?:at|for)"
    r"|under review|technical report|issn\b|\d{4}\b.*\d ?[-–] ?\d+\s*$)"
    r"|^(?:research|original) (?:article|paper)$",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?<![\w.:/–-])(?:19[4-9]\d|20[0-4]\d)(?![\w/–]|\.\d)")
_NAME = regex.compile(
    r"\p{Lu}[\p{L}.'’-]*(?: (?:\p{Lu}[\p{L}.'’-]*|van|von|der?|den|d[aiu]|la|le)){0,3}"
    r" \p{Lu}[\p{L}'’-]+"
)
_BETWEEN_NAMES = re.compile(r"(?:[,;&·•*∗†‡§¶\d¹²³⁴⁵\t]| {2,}|\b(?:and|AND)\b)+")
_NOT_IN_NAMES = word_set(
    """university universität université universidad universitat institute institut department
    dept school college laboratory laboratories lab labs research center centre inc corporation
    science sciences engineering group faculty abstract introduction the of for in with on a an
    language languages learning model models networks analysis systems anonymous submission ai
    programming translation parsing recognition classification generation summarization detection"""
)
_OPEN_ENDINGS = word_set("a an and by for from in of on the to using via with")


class FrontMatter(NamedTuple):
    title: str = ""
    authors: tuple[str, ...] = ()
    year: str = ""
    abstract: tuple[int, int] | None = None
    body_start: int = 0
    """The abstract counts as body; the title and the names above it do not."""


def front_matter(text: str) -> FrontMatter:
    page = text[:FIRST_PAGE]
    abstract = _abstract(page)
    heading = _ABSTRACT.search(page) if abstract else None
    lines = []
    for line in _LINE.finditer(page, 0, heading.start() if heading else len(page)):
        if not heading and _is_running_text(line[0].strip()):
            break
        lines.append(line)
    lines = lines[:40]
    own = [line for line in lines if not _IMPRINT.search(line[0]) and _has_letters(line[0])]
    size = _title_lines(page, own)
    title = " ".join(_unlabelled(line[0]) for line in own[:size])
    # With nothing under it but prose, a line is a title only if it stands apart.
    is_doubtful = size and not heading and not own[size:] and not is_title_case(title)
    if is_doubtful and not re.match(r"\r?\n\s*\n|\s*$", page[own[size - 1].end() :]):
        return FrontMatter()
    if not title or len(title.split()) > LONGEST_TITLE:
        return FrontMatter(abstract=abstract, body_start=abstract[0] if abstract else 0)
    authors: list[str] = []
    for line in own[size:]:
        names = _names(line[0])
        if not names:
            break
        authors += names
    dated = [line[0] for line in lines if line not in own[:size]]
    years = [year for line in dated for year in _YEAR.findall(line)]
    body_start = abstract[0] if abstract else own[size - 1].end()
    year = years[0] if years else _imprint_year(page[body_start:])
    return FrontMatter(readable(title), tuple(authors), year, abstract, body_start)


def references_start(text: str) -> int:
    """Where the reference list starts; the end of `text` if it has none."""
    found = _REFERENCES.search(text, len(text) // 5)  # not in a list of contents
    return found.start() if found else len(text)


def _abstract(page: str) -> tuple[int, int] | None:
    heading = _ABSTRACT.search(page)
    if heading is None:
        return None
    limit = min(heading.end() + LONGEST_ABSTRACT, len(page))
    stop = _AFTER_ABSTRACT.search(page, heading.end(), limit)
    return heading.end(), stop.start() if stop else limit


def _is_running_text(line: str) -> bool:
    words = line.split()
    if len(words) > LONGEST_TITLE or "。" in line:
        return True
    return sum(word.islower() for word in words) > 2 and (ends_sentence(line) or ". " in line)


def _has_letters(line: str) -> bool:
    return sum(map(str.isalpha, line)) > 2


def _unlabelled(line: str) -> str:
    return _LABEL.sub("", line, count=1).strip("#* \t")


def _title_lines(page: str, lines: list[re.Match]) -> int:
    count = min(len(lines), 1)
    while count < min(len(lines), 3):
        last, following = lines[count - 1], lines[count]
        is_open = last[0].split()[-1].lower() in _OPEN_ENDINGS or last[0].rstrip()[-1] in ":-"
        is_adjacent = page.count("\n", last.end(), following.start()) < 2
        is_byline = _names(following[0]) or re.search(r"@|\d{4}", following[0])
        # Two words such as "Linear Programming" look like a name, until the real names follow.
        below = _names(lines[count + 1][0]) if count + 1 < len(lines) else []
        if len(_names(following[0])) == 1 < len(below):
            is_byline = None
        if not is_open and (is_byline or not is_adjacent):
            break
        count += 1
    return count


def _names(line: str) -> list[str]:
    """The people in a line that holds nothing else."""
    parts = [part.strip(" ()") for part in _BETWEEN_NAMES.split(_unlabelled(line))]
    names = []
    for part in filter(None, parts):
        words = part.split()
        if len(words) in (4, 6, 8) and all(w.istitle() and "." not in w for w in words):
            names += [f"{first} {last}" for first, last in zip(words[::2], words[1::2])]
        else:
            names.append(part)
    are_people = all(map(_NAME.fullmatch, names)) and not any(
        word.strip(".") in _NOT_IN_NAMES
        for name in names
        for word in name.lower().split()
        if not word.endswith(".") or len(word) > 2
    )
    return [name.title() if name.isupper() else name for name in names] if are_people else []


def _imprint_year(page: str) -> str:
    for line in _LINE.findall(page.partition("\f")[0]):
        is_imprint = "©" in line or _IMPRINT.match(line)
        if is_imprint and (year := _YEAR.search(line)):
            return year[0]
    return ""
