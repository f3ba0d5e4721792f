"""The people in a line under a paper's title, and the year in the lines around it."""

import re
from collections.abc import Container, Iterable
from typing import NamedTuple

import regex

from .english import cues as en

MOST_NAME_WORDS = 5

_MARKS = regex.compile(r"(?:[^\p{Lu}\p{Ll}\p{Lo}\p{M}.'’ -]| {2,}|(?<![^\s,])[a-z](?![^\s,]))+")
_BRACKETS = re.compile(r"\([^()]*\)|\S*@\S*")
_NAME_WORD = regex.compile(r"(?:[dl]['’]|al-)?\p{Lu}[\p{L}\p{M}.'’-]*")
_INITIALS = regex.compile(r"(?:\p{Lu}\p{Ll}?\.-?)+|\p{Lu}")
_YEAR = re.compile(r"(?<![\w:/])(?<!\d[.–-])(?:19\d\d|20[0-4]\d)(?![\w/]|[.–-]\d{3}|\.\d)")
_SHORT_YEAR = re.compile(r"[A-Z]{2}[A-Za-z+&]* ?['’‘`](\d\d)\b|[\dX]/(\d\d)/\d.*\$")
_SIGNS = (en.VENUE, en.COPYRIGHT, en.PUBLISHED, en.SUBMITTED)


class Byline(NamedTuple):
    names: list[str]
    is_whole: bool
    """Whether the line holds nothing else, such as an affiliation after the names."""
    is_clear: bool = True
    """Whether it shows where one name ends and the next begins."""


class Year(NamedTuple):
    year: str
    is_sure: bool


def byline(line: str, common: Container[str] = ()) -> Byline:
    """The names with which `line` opens. `common` has words that the paper writes in lower case."""
    names: list[str] = []
    parts, is_clear = name_parts(line), True
    for words in parts:
        people = [words]
        if len(words) > MOST_NAME_WORDS or (len(parts) == 1 and len(words) > 3):
            people = _side_by_side(words)
            is_clear &= len(people) == 1 or len(words) > 4
        # After two names, "Mark Page" is one more. After capitals, lower case is an affiliation.
        is_named = all(_is_name(name, common if len(names) < 2 else ()) for name in people)
        if not is_named or ("".join(parts[0]).isupper() and not "".join(words).isupper()):
            return Byline(names, False, is_clear)
        names += map(_cased, people)
    return Byline(names, bool(names), is_clear)


def name_parts(line: str) -> list[list[str]]:
    """The words of each stretch between commas, conjunctions and footnote marks."""
    line = en.HONOURS.sub(",", _BRACKETS.sub(" ", en.LABEL.sub("", line, count=1)))
    parts: list[list[str]] = []
    for stretch in _MARKS.split(line):
        parts.append([])
        for word in stretch.split():
            if word.lower() in en.BETWEEN_NAMES:
                parts.append([])
            elif word.lower() not in en.SUFFIXES and any(map(str.isalpha, word)):
                parts[-1].append(word if _INITIALS.fullmatch(word) else word.strip(".'’"))
    return [words for words in parts if words]


def publication_year(lines: Iterable[tuple[str, bool]]) -> Year | None:
    """From lines that are not running text, each with whether it stands at the head or the foot
    of the page. There a bare date counts; elsewhere it takes a sign such as a copyright."""
    by_rank: dict[int, list[str]] = {}
    for line, is_apart in lines:
        line = en.NOT_PUBLICATION.split(line)[0]
        years = _YEAR.findall(line) or [_in_full(a or b) for a, b in _SHORT_YEAR.findall(line)]
        if not years:
            continue
        rank = next((rank for rank, sign in enumerate(_SIGNS) if sign.search(line)), None)
        if rank is None and (is_apart or en.DATE.search(line) or _SHORT_YEAR.search(line)):
            rank = _SIGNS.index(en.PUBLISHED) if is_apart and en.DATE.search(line) else len(_SIGNS)
        if rank is not None:
            is_history = en.SUBMITTED.search(line)
            by_rank.setdefault(rank, []).extend([max(years)] if is_history else years)
    if not by_rank:
        return None
    rank = min(by_rank)
    years = by_rank[rank]
    if rank == _SIGNS.index(en.SUBMITTED):  # a paper may come out long after it was accepted
        return Year(max(years), False)
    # A page range or a postal code can look like a year; the other lines tell which is meant.
    others = [year for ranked in by_rank.values() for year in ranked]
    best = max(years, key=others.count)
    is_backed = others.count(best) > 1
    return Year(best, is_backed or (len(set(years)) == 1 and rank < len(_SIGNS)))


def _in_full(digits: str) -> str:
    return ("19" if digits >= "50" else "20") + digits


def _side_by_side(words: list[str]) -> list[list[str]]:
    """Names that only spaces part: each is a given name, any initials, and a family name."""
    names: list[list[str]] = [[]]
    for word in words:
        names[-1].append(word)
        is_family = not _INITIALS.fullmatch(word) and word.lower() not in en.PARTICLES
        if is_family and len(names[-1]) > 1:
            names.append([])
    return [words] if names[-1] else names[:-1]


def _is_name(words: list[str], common: Container[str]) -> bool:
    if not 1 < len(words) <= MOST_NAME_WORDS or _INITIALS.fullmatch(words[-1]):
        return False
    full = [w for w in words if w.lower() not in en.PARTICLES and not _INITIALS.fullmatch(w)]
    full = full or words[-1:]
    lower = [word.lower() for word in full]
    if not all(map(_NAME_WORD.fullmatch, full)) or " ".join(lower) in en.PLACES:
        return False
    if any(word in en.NOT_IN_NAMES and word != "an" for word in lower):
        return False
    has_initial = any(map(_INITIALS.fullmatch, words))
    return has_initial or 2 * sum(word in common for word in lower) <= len(lower)


def _cased(name: list[str]) -> str:
    """Beside a family name in lower case, the "CV" of "CV Roe" is initials."""
    initials = int(len(name[0]) < 3 and not name[-1].isupper())
    return " ".join([*name[:initials], *map(_cased_word, name[initials:])])


def _cased_word(word: str) -> str:
    if not word.isupper() or _INITIALS.fullmatch(word):
        return word
    if word.lower() in en.PARTICLES and len(word) > 2:
        return word.lower()
    return re.sub(r"(?<=^Mc)\w", lambda letter: letter[0].upper(), word.title())
