"""A first page's title, with the authors under it."""

import re
import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

import regex

from ...structure.typeset import Line
from ..bylines import byline, name_parts
from ..english import cues as en
from .lines import FULL_PAGE, body_size, is_prose, is_right_under, is_same_size, letters, text_start

HEAD_LINES = 60
LONGEST_TITLE = 35  # words

_TITLE_MARK = regex.compile(r"(?:[\s,*∗⋆★☆✩†‡§¶¹²³⁴]|\p{Lm}⁾)+$")


class Head(NamedTuple):
    title: str
    authors: list[str]
    unsure: set[str]
    has_abstract: bool


def find_head(
    lines: list[Line], metadata: Mapping[str, str], common: Container[str]
) -> Head | None:
    """The title is the type that best combines size, a byline below, and the metadata's word.
    `None` unless the page opens as a paper's does."""
    if not lines:
        return None
    stated, body = letters(metadata.get("Title") or ""), body_size(lines)
    scored = []
    groups = list(_titles(lines, stated, common))
    for group in groups:
        title, size = _joined(group), max(line.size for line in group)
        after = lines.index(group[-1]) + 1
        below = lines[after : text_start(lines, after)]
        below = [line for line in below if line.size <= 1.04 * size]
        authors, is_sure, distance = _authors(below, common)
        is_stated = _is_stated(title, stated)
        # "Quantum Dots with Strong Coupling" reads as two names, but none stand out so.
        is_largest = all(other[0].size < 0.94 * size for other in groups if other is not group)
        is_byline = byline(title, common).is_whole and not (is_largest and authors and not distance)
        score = min(size / body, 2.2) + 0.9 * is_stated + 0.8 * bool(authors) / (1 + distance)
        score -= 1.5 * bool(en.BANNER.search(title)) + 0.5 * is_byline + 0.3 * (" " not in title)
        if size > 1.1 * body or is_stated or (authors and not is_byline):
            is_plain = is_stated or size > (1.1 if authors else 1.4) * body
            scored.append((score, title, is_plain, authors, is_sure))
    if not scored:
        return None
    scored.sort(key=lambda entry: -entry[0])
    score, title, is_plain, authors, is_sure = scored[0]
    if _is_stated(title, stated):
        title = " ".join(metadata["Title"].split())
    elif len(scored) > 1 and score - scored[1][0] < (0.1 if authors else 0.4):
        is_plain = False
    if any(line.text.startswith("? ") for line in lines):  # the star of TeX's mathematical font
        title = title.rstrip("?")
    page = "\n".join(line.text for line in lines)
    listed = byline(metadata.get("Author") or "").names
    listed = [name for name in listed if letters(name.split()[-1]) in letters(page)]
    if any(letters(name.split()[-1]) not in letters("".join(authors)) for name in listed):
        authors, is_sure = max(authors, listed, key=len), False
    above_text = " ".join(line.text for line in lines[: text_start(lines, 0)])
    is_sure &= bool(authors) and not en.PARTIAL_BYLINE.search(above_text)
    unsure = {name for name, sure in (("title", is_plain), ("authors", is_sure)) if not sure}
    labels = [label[0].lower() for line in lines if (label := en.ABSTRACT.match(line.text))]
    has_abstract = any(authors or label[0] == "a" for label in labels)  # reports have a "Summary"
    is_scholarly = has_abstract or bool(authors and en.SCHOLARLY.search(page))
    return Head(title, authors, unsure, has_abstract) if is_scholarly else None


def _is_stated(title: str, stated: str) -> bool:
    """Whether it is the metadata's title, but for a line's number or a footnote's mark."""
    return len(stated) > 3 and stated in letters(title) and len(letters(title)) < len(stated) + 3


def _titles(lines: list[Line], stated: str, common: Container[str]) -> Iterator[list[Line]]:
    """Runs of lines in one size, above the abstract. A subtitle joins if the title is left open,
    or if the metadata has it."""
    end = next((i for i, x in enumerate(lines) if en.ABSTRACT.match(x.text)), len(lines))
    top, taken = lines[: min(end or len(lines), HEAD_LINES)], set()
    for index, first in enumerate(top):
        if sum(map(is_prose, top[:index])) > FULL_PAGE / 2:
            break
        if index in taken or en.AFTER_ABSTRACT.match(first.text):
            continue
        group = [first]
        for number, line in enumerate(top[index + 1 :], index + 1):
            last, step = group[-1], line.bottom - group[-1].bottom
            is_beside = step < 0.3 * last.size and line.left - last.right < 2 * last.size
            if not is_beside and line.overlap(last) <= 0:
                continue
            if step > 2.6 * last.size or not _goes_on(group, line, stated, common):
                break
            group.append(line)
            taken.add(number)
        title = _joined(group)
        if sum(map(str.isalpha, title)) > 2 and len(title.split()) <= LONGEST_TITLE:
            yield group


def _goes_on(group: list[Line], line: Line, stated: str, common: Container[str]) -> bool:
    last = group[-1]
    if stated.startswith(letters(_joined([*group, line]))):
        return True
    if en.BANNER.search(line.text) or en.BANNER.search(last.text):
        return False
    is_open = last.text.split()[-1].lower() in en.OPEN_ENDINGS or last.text[-1] in ":-–—"
    if not is_same_size(last, line):
        is_near = 0.7 * last.size < line.size < 1.3 * last.size
        return is_near and is_open and not byline(line.text, common).names
    if is_open:
        return True
    # Where the authors are set as large as the title, more space or their initials part them.
    names = byline(line.text, common).names
    is_apart = line.bottom - last.bottom > 1.7 * last.size
    return not names or not (is_apart or len(names) > 1 or "." in names[0])


def _joined(group: Sequence[Line]) -> str:
    title = ""
    for line in group:
        title += " " * (not re.search(r"\w-$", title)) + line.text.strip()
    title = en.LABEL.sub("", title, count=1) if ":" in title[:8] else title
    return unicodedata.normalize("NFKC", _TITLE_MARK.sub("", " ".join(title.split())))


def _authors(lines: list[Line], common: Container[str]) -> tuple[list[str], bool, int]:
    """The names in the type of the first that has any; whether they are surely all and only the
    authors; and how many lines come before them."""
    opening = [i for i, line in enumerate(lines[:8]) if _opens_byline(line, common)]
    if not opening:
        return [], False, 0
    first = opening[0]
    # Raised marks can make a line seem smaller than it is.
    row = [lines[i] for i in opening if lines[i].bottom - lines[first].bottom < lines[i].size]
    model = max(row, key=lambda line: line.size)
    has_affiliations = not byline(model.text, common).is_whole
    named: list[tuple[Line, list[str]]] = []
    accepted: list[Line] = []
    is_sure, carried = True, ""
    for index, line in enumerate(lines[first:], first):
        if not 0.94 < line.size / model.size < 1.25 and line not in row:
            continue
        # A town goes on from its affiliation, in the same type.
        above = (x for x in lines[first:index] if is_right_under(line, x) and is_same_size(x, line))
        if any(x not in accepted and "@" not in x.text for x in above):
            continue
        text, carried = f"{carried} {line.text}".strip(), ""
        parsed = byline(text, common)
        parts = name_parts(text)
        if parsed.names and len(parts) == len(parsed.names) + 1 and _is_wrapped(text, parts[-1]):
            parsed, carried = parsed._replace(is_whole=True), " ".join(parts[-1])
        if named and parsed.names and line.text.isupper() != model.text.isupper():
            continue
        if named and _has_acronym(text) and not _has_acronym(model.text):
            continue
        if parsed.is_whole or (parsed.names and (has_affiliations or len(parsed.names) > 1)):
            # After a name and a comma, "Bell Labs" would pass for one more.
            is_sure &= parsed.is_clear and (parsed.is_whole or len(parsed.names) == 1)
            named.append((line, parsed.names))
            accepted.append(line)
        elif not parts:
            accepted.append(line)
    return list(dict.fromkeys(_by_column(named, lines))), is_sure and not carried, first


def _by_column(named: list[tuple[Line, list[str]]], lines: list[Line]) -> list[str]:
    """Row by row, but authors who share an affiliation are stacked in its column, and so stand
    beside the other columns' affiliations."""
    bylines = [line for line, _ in named]
    stacks: list[tuple[Line, list[str]]] = []
    for line, names in named:
        beside = (x for x in lines if abs(x.bottom - line.bottom) < line.size / 2)
        above = [i for i, (last, _) in enumerate(stacks) if is_right_under(line, last)]
        if len(above) == 1 and any(x not in bylines and x.size < 0.94 * line.size for x in beside):
            stacks[above[0]] = (line, stacks[above[0]][1] + names)
        else:
            stacks.append((line, names))
    return [name for _, names in stacks for name in names]


def _opens_byline(line: Line, common: Container[str]) -> bool:
    return bool(byline(line.text, common).names) and not en.BANNER.search(line.text.split("@")[0])


def _has_acronym(text: str) -> bool:
    """As "Xerox PARC" has, and no name unless all of them have their family names in capitals."""
    first = next(iter(name_parts(text)), [])
    return any(word.isupper() and word.isalpha() and len(word) > 2 for word in first)


def _is_wrapped(text: str, last: list[str]) -> bool:
    """Whether a line of several names ends in the first half of another."""
    is_half = len(last) == 1 or last[-1].endswith(".")
    is_open = text.endswith(last[-1]) and last[0].istitle() and text.count(",") > 1
    return is_half and is_open and last[0].lower() not in en.NOT_IN_NAMES
