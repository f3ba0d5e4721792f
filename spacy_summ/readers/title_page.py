"""A paper's title, authors and year, from the type on its first pages and from its metadata."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import regex

from ..lang.en import papers as en
from ..structure.typeset import Line
from .bylines import Year, byline, name_parts, publication_year

PAGES = 3  # a cover sheet and its blank back may come first
MOST_LINES = 400  # of a page; one with more is a table
HEAD_LINES = 60
LONGEST_TITLE = 35  # words
PROSE_WORDS = 4  # in lower case, in a line of running text
FULL_PAGE = 12  # lines of running text

_LOWER_CASE = re.compile(r"(?<![^\s(])[a-z]{3,}(?=[.,;:)]?(?:\s|$))")
_TITLE_MARK = regex.compile(r"(?:[\s,*∗⋆★☆✩†‡§¶¹²³⁴]|\p{Lm}⁾)+$")


class _Head(NamedTuple):
    title: str
    authors: list[str]
    unsure: set[str]
    has_abstract: bool
    is_scholarly: bool


def title_page(
    pages: Sequence[Sequence[Line]], metadata: Mapping[str, str], stamps: Sequence[str] = ()
) -> dict[str, Any]:
    """`title`, `authors` and `year` as far as the pages give them, and in `unsure` the names of
    those that are missing or in doubt. Nothing, unless the pages open as a paper's do.

    Metadata is often a file's name or a typist's, so it counts only where the page bears it out.
    The date on which the file was made never does. `stamps` run along the first page's margin.
    """
    pages = [_in_order(lines) for lines in pages[:PAGES] if 0 < len(lines) <= MOST_LINES]
    prose = (line.text for lines in pages for line in lines if "@" not in line.text)
    common = set(_LOWER_CASE.findall(" ".join(prose)))
    head, read = None, []
    for number, lines in enumerate(pages):
        found = _head(lines, metadata, common)
        if found and found.is_scholarly and (head is None or _replaces(found, head, read)):
            head, read = found, pages[: number + 1]
        if sum(map(_is_prose, lines)) >= FULL_PAGE and (head is None or head.has_abstract):
            break
    if head is None:
        return {}
    dated = [entry for lines in read for entry in _imprints(lines, head.title)]
    year = publication_year([*dated, *((stamp, True) for stamp in stamps)])
    year = year or _year_elsewhere(pages[len(read) :], metadata)
    unsure = head.unsure | ({"year"} if not year or not year.is_sure else set())
    fields = {"title": head.title, "authors": head.authors, "year": year and year.year}
    fields["unsure"] = [name for name in fields if name in unsure]
    return {name: value for name, value in fields.items() if value}


def letters(text: str) -> str:
    """For comparing titles, whatever their case, accents, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _in_order(lines: Sequence[Line]) -> list[Line]:
    """Row by row, without the lines that are only a footnote's mark."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.bottom):
        if sum(map(str.isalnum, line.text)) < 2 and line.text.strip() not in ("A", "&"):
            continue
        if rows and line.bottom - rows[-1][0].bottom < 0.3 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [line for row in rows for line in sorted(row, key=lambda line: line.left)]


def _replaces(own: _Head, cover: _Head, read: Sequence[Sequence[Line]]) -> bool:
    """Whether a later page is the paper's own first page, behind a cover sheet."""
    if not own.authors:
        return False
    is_named = letters(own.title) in letters(" ".join(x.text for lines in read for x in lines))
    return is_named or (own.has_abstract and not (cover.authors and cover.has_abstract))


def _is_prose(line: Line) -> bool:
    return len(_LOWER_CASE.findall(line.text)) >= PROSE_WORDS and "@" not in line.text


def _is_same_size(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) < 0.06 * one.size


def _overlaps(one: Line, other: Line) -> bool:
    return one.left < other.right and other.left < one.right


def _body_size(lines: Sequence[Line]) -> float:
    sizes = Counter(round(line.size, 1) for line in lines if _is_prose(line))
    # An abstract in smaller type may fill most of the page.
    usual = max(sizes, key=sizes.__getitem__, default=min(line.size for line in lines))
    return max([usual, *(size for size in sizes if sizes[size] >= FULL_PAGE / 2)])


def _text_start(lines: Sequence[Line], first: int) -> int:
    """The first line from `first` on that heads the abstract, or opens running text."""
    for index in range(first, len(lines)):
        line = lines[index]
        if en.ABSTRACT.match(line.text) or en.AFTER_ABSTRACT.match(line.text):
            return index
        if _is_prose(line):
            below = [other for other in lines[index + 1 : index + 7] if _overlaps(line, other)]
            if len(below) > 1 and all(_is_prose(x) and _is_same_size(line, x) for x in below[:2]):
                return index
    return len(lines)


def _head(lines: list[Line], metadata: Mapping[str, str], common: Container[str]) -> _Head | None:
    """The title is the type that best combines size, a byline below, and the metadata's word."""
    if not lines:
        return None
    stated, body = letters(metadata.get("Title") or ""), _body_size(lines)
    scored = []
    groups = list(_titles(lines, stated, common))
    for group in groups:
        title, size = _joined(group), max(line.size for line in group)
        after = lines.index(group[-1]) + 1
        below = lines[after : _text_start(lines, after)]
        authors, is_sure, distance = _authors([x for x in below if x.size <= 1.04 * size], common)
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
    is_sure &= bool(authors) and not en.PARTIAL_BYLINE.search(" ".join(_above_text(lines)))
    unsure = {name for name, sure in (("title", is_plain), ("authors", is_sure)) if not sure}
    labels = [label[0].lower() for line in lines if (label := en.ABSTRACT.match(line.text))]
    has_abstract = any(authors or label[0] == "a" for label in labels)  # reports have a "Summary"
    is_scholarly = has_abstract or bool(authors and en.SCHOLARLY.search(page))
    return _Head(title, authors, unsure, has_abstract, is_scholarly)


def _is_stated(title: str, stated: str) -> bool:
    """Whether it is the metadata's title, but for a line's number or a footnote's mark."""
    return len(stated) > 3 and stated in (own := letters(title)) and len(own) - len(stated) < 3


def _above_text(lines: Sequence[Line]) -> list[str]:
    return [line.text for line in lines[: _text_start(lines, 0)]]


def _titles(lines: list[Line], stated: str, common: Container[str]) -> Iterator[list[Line]]:
    """Runs of lines in one size, above the abstract. A subtitle joins if the title is left open,
    or if the metadata has it."""
    end = next((i for i, x in enumerate(lines) if en.ABSTRACT.match(x.text)), len(lines))
    top, taken = lines[: min(end or len(lines), HEAD_LINES)], set()
    for index, first in enumerate(top):
        if sum(map(_is_prose, top[:index])) > FULL_PAGE / 2:
            break
        if index in taken or en.AFTER_ABSTRACT.match(first.text):
            continue
        group = [first]
        for number, line in enumerate(top[index + 1 :], index + 1):
            last, step = group[-1], line.bottom - group[-1].bottom
            is_beside = step < 0.3 * last.size and line.left - last.right < 2 * last.size
            if not is_beside and not _overlaps(line, last):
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
    if not _is_same_size(last, line):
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
        above = next((x for x in reversed(lines[first:index]) if _overlaps(x, line)), None)
        if above and above not in accepted and _is_address(above, line):
            continue
        text, carried = f"{carried} {line.text}".strip(), ""
        found = byline(text, common)
        parts = name_parts(text)
        if found.names and len(parts) == len(found.names) + 1 and _is_wrapped(text, parts[-1]):
            found, carried = found._replace(is_whole=True), " ".join(parts[-1])
        if named and found.names and line.text.isupper() != model.text.isupper():
            continue
        if named and _has_acronym(text) and not _has_acronym(model.text):
            continue
        if found.is_whole or (found.names and (has_affiliations or len(found.names) > 1)):
            # After a name and a comma, "Bell Labs" would pass for one more.
            is_sure &= found.is_clear and (found.is_whole or len(found.names) == 1)
            named.append((line, found.names))
            accepted.append(line)
        elif not parts:
            accepted.append(line)
    return list(dict.fromkeys(_by_column(named, lines))), is_sure and not carried, first


def _by_column(named: list[tuple[Line, list[str]]], lines: list[Line]) -> list[str]:
    """Row by row, but authors who share an affiliation are stacked in its column, and so stand
    beside the other columns' affiliations."""
    own = [line for line, _ in named]
    stacks: list[tuple[Line, list[str]]] = []
    for line, names in named:
        beside = (x for x in lines if abs(x.bottom - line.bottom) < line.size / 2)
        above = [
            number
            for number, (last, _) in enumerate(stacks)
            if _overlaps(last, line) and 0 < line.bottom - last.bottom < 1.55 * line.size
        ]
        if len(above) == 1 and any(x not in own and x.size < 0.94 * line.size for x in beside):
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


def _is_address(above: Line, line: Line) -> bool:
    """Whether `line` goes on from an affiliation in its own type, as a town does."""
    is_close = line.bottom - above.bottom < 1.55 * line.size
    return is_close and _is_same_size(above, line) and "@" not in above.text


def _imprints(lines: list[Line], title: str) -> Iterator[tuple[str, bool]]:
    """The lines that are not the title or running text, and whether each is at an edge."""
    start, body = _text_start(lines, 0), _body_size(lines)
    abstract = _first_paragraph(lines[start:])
    for index, line in enumerate(lines):
        near = (x for x in lines[max(index - 4, 0) : index + 5] if x is not line)
        neighbours = [
            other
            for other in near
            if _overlaps(line, other) and abs(other.bottom - line.bottom) < 1.6 * line.size
        ]
        is_foot = lines[-1].bottom - line.bottom < 2 * line.size and len(neighbours) < 2
        in_text = (line.size > 0.95 * body or line in abstract) and any(
            _is_prose(other) and _is_same_size(line, other) for other in neighbours
        )
        if len(line.text) > 8 and letters(line.text) in letters(title):
            continue
        if index < start or not in_text or en.COPYRIGHT.search(line.text):
            # A venue's name may wrap, and leave its year on the next line.
            above = [x.text for x in neighbours if x.bottom < line.bottom and x.size < 0.95 * body]
            before = above[0] if above and en.NOT_PUBLICATION.search(above[0]) else ""
            before = before or (above[0] if above and en.VENUE.search(above[0]) else "")
            is_apart = (index < start and _is_dateline(line)) or (is_foot and not in_text)
            yield f"{before} {line.text}".strip() if re.search(r"\d\d", line.text) else "", is_apart


def _first_paragraph(lines: list[Line]) -> list[Line]:
    """An abstract is often in smaller type than the body, and may cite a journal and a year."""
    found = [line for line in lines if _is_prose(line)][:1]
    for line in lines:
        if found and _overlaps(found[-1], line) and _is_same_size(found[-1], line):
            found += [line] * (0 < line.bottom - found[-1].bottom < 1.55 * line.size)
    return found


def _is_dateline(line: Line) -> bool:
    """Unlike an address, whose numbers can look like years."""
    return bool(en.DATE.search(line.text)) or not en.NOT_IN_NAMES & set(line.text.lower().split())


def _year_elsewhere(pages: Sequence[list[Line]], metadata: Mapping[str, str]) -> Year | None:
    """From the next pages' running heads, or from a citation in the metadata."""
    edges = [line.text for lines in pages for line in (*lines[:2], *lines[-2:])]
    cited = [text for text in (*edges, metadata.get("Subject") or "") if en.VENUE.search(text)]
    found = publication_year((text, False) for text in cited)
    return found and found._replace(is_sure=False)
