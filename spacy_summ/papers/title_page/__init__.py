"""A paper's title, authors and year, from the type on its first pages and from its metadata."""

from collections.abc import Sequence
from typing import Any

from ...structure.typeset import FirstPages, Line
from ..bylines import publication_year
from .head import Head, find_head
from .imprints import imprints, year_elsewhere
from .lines import FULL_PAGE, LOWER_CASE_WORD, in_order, is_prose, letters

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
        if (
            candidate
            and candidate.is_scholarly
            and (head is None or _replaces(candidate, head, read))
        ):
            head, read = candidate, pages[: number + 1]
        if sum(map(is_prose, lines)) >= FULL_PAGE and (head is None or head.has_abstract):
            break
    if head is None:
        return {}
    dated = [entry for lines in read for entry in imprints(lines, head.title)]
    year = publication_year([*dated, (first.stamp, True)])
    year = year or year_elsewhere(pages[len(read) :], metadata)
    unsure = head.unsure | ({"year"} if not year or not year.is_sure else set())
    fields = {"title": head.title, "authors": head.authors, "year": year and year.year}
    fields["unsure"] = [name for name in fields if name in unsure]
    return {name: value for name, value in fields.items() if value}


def _replaces(later: Head, cover: Head, read: Sequence[Sequence[Line]]) -> bool:
    """Whether a later page is the paper's own first page, behind a cover sheet."""
    if not later.authors:
        return False
    is_named = letters(later.title) in letters(" ".join(x.text for lines in read for x in lines))
    return is_named or (later.has_abstract and not (cover.authors and cover.has_abstract))
