"""A paper's title, authors and year, from the type on its first pages and from its metadata."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ...structure.typeset import FirstPages, Line
from ..bylines import publication_year
from ..english import cues as en
from .head import Head, find_head
from .lines import (
    FULL_PAGE,
    LOWER_CASE_WORD,
    body_size,
    in_order,
    is_prose,
    is_right_under,
    is_same_size,
    letters,
    text_start,
)

MOST_LINES = 400  # of a page; one with more is a table


def title_fields(first: FirstPages) -> dict[str, Any]:
    """`title`, `authors` and `year` as far as the pages give them, and in `unsure` the names of
    those that are missing or in doubt. Nothing, unless the pages open as a paper's do.

    Metadata is often a file's name or a typist's, so it counts only where the page bears it out.
    The date on which the file was made never does.
    """
    metadata = first.metadata
    pages = [in_order(lines) for lines in first.lines if 0 < len(lines) <= MOST_LINES]
    prose = (line.text for lines in pages for line in lines if "@" not in line.text)
    common = set(LOWER_CASE_WORD.findall(" ".join(prose)))
    head, read = None, []
    for number, lines in enumerate(pages):
        candidate = find_head(lines, metadata, common)
        if candidate and (head is None or _replaces(candidate, head, read)):
            head, read = candidate, pages[: number + 1]
        if sum(map(is_prose, lines)) >= FULL_PAGE and (head is None or head.has_abstract):
            break
    if head is None:
        return {}
    dated = [entry for lines in read for entry in _imprints(lines, head.title)]
    year = publication_year([*dated, (first.stamp, True)])
    unsure = head.unsure | ({"year"} if not year or not year.is_sure else set())
    # Failing that, the next pages' running heads or the metadata may cite the paper.
    edges = [line.text for lines in pages[len(read) :] for line in (*lines[:2], *lines[-2:])]
    cited = filter(en.VENUE.search, [*edges, metadata.get("Subject") or ""])
    year = year or publication_year((text, False) for text in cited)
    fields = {"title": head.title, "authors": head.authors, "year": year and year.year}
    fields["unsure"] = [name for name in fields if name in unsure]
    return {name: value for name, value in fields.items() if value}


def _replaces(later: Head, cover: Head, read: Sequence[Sequence[Line]]) -> bool:
    """Whether a later page is the paper's own first page, behind a cover sheet."""
    if not later.authors:
        return False
    is_named = letters(later.title) in letters(" ".join(x.text for lines in read for x in lines))
    return is_named or (later.has_abstract and not (cover.authors and cover.has_abstract))


def _imprints(lines: list[Line], title: str) -> Iterator[tuple[str, bool]]:
    """The lines that may give a year, and whether each stands apart at the head or the foot."""
    start, small = text_start(lines, 0), 0.95 * body_size(lines)
    # Small type above the body is an abstract, which may cite a journal and a year.
    body = next((x for x in lines[start:] if x.size > small and is_prose(x)), lines[0])
    for index, line in enumerate(lines):
        is_title = len(line.text) > 8 and letters(line.text) in letters(title)
        if is_title or not re.search(r"\d\d", line.text):
            continue
        near = [x for x in lines if is_right_under(line, x) or is_right_under(x, line)]
        in_text = line.size > small or line.bottom < body.bottom
        in_text &= any(is_prose(x) and is_same_size(line, x) for x in near)
        if index >= start and in_text and not en.COPYRIGHT.search(line.text):
            continue
        # A venue's name may wrap, and leave its year on the next line.
        above = "".join(x.text for x in near[:1] if x.bottom < line.bottom and x.size < small)
        goes_on = en.NOT_PUBLICATION.search(above) or en.VENUE.search(above)
        # The numbers of an address can look like years.
        is_address = en.NOT_IN_NAMES & set(line.text.lower().split())
        is_head = index < start and bool(en.DATE.search(line.text) or not is_address)
        is_foot = lines[-1].bottom - line.bottom < 2 * line.size and len(near) < 2 and not in_text
        yield f"{above} {line.text}" if goes_on else line.text, is_head or is_foot
