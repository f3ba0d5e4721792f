"""The lines that may say when a paper came out."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ...structure.typeset import Line
from ..bylines import Year, publication_year
from ..english import cues as en
from .lines import body_size, is_prose, is_same_size, letters, overlaps, text_start


def imprints(lines: list[Line], title: str) -> Iterator[tuple[str, bool]]:
    """The lines that are not the title or running text, and whether each is at an edge."""
    start, body = text_start(lines, 0), body_size(lines)
    abstract = _first_paragraph(lines[start:])
    for index, line in enumerate(lines):
        near = (x for x in lines[max(index - 4, 0) : index + 5] if x is not line)
        neighbours = [
            other
            for other in near
            if overlaps(line, other) and abs(other.bottom - line.bottom) < 1.6 * line.size
        ]
        is_foot = lines[-1].bottom - line.bottom < 2 * line.size and len(neighbours) < 2
        in_text = (line.size > 0.95 * body or line in abstract) and any(
            is_prose(other) and is_same_size(line, other) for other in neighbours
        )
        if len(line.text) > 8 and letters(line.text) in letters(title):
            continue
        if index < start or not in_text or en.COPYRIGHT.search(line.text):
            # A venue's name may wrap, and leave its year on the next line.
            above = [x.text for x in neighbours if x.bottom < line.bottom and x.size < 0.95 * body]
            goes_on = above and (en.NOT_PUBLICATION.search(above[0]) or en.VENUE.search(above[0]))
            before = above[0] if goes_on else ""
            is_apart = (index < start and _is_dateline(line)) or (is_foot and not in_text)
            yield f"{before} {line.text}".strip() if re.search(r"\d\d", line.text) else "", is_apart


def _first_paragraph(lines: list[Line]) -> list[Line]:
    """An abstract is often in smaller type than the body, and may cite a journal and a year."""
    paragraph = [line for line in lines if is_prose(line)][:1]
    for line in lines:
        if paragraph and overlaps(paragraph[-1], line) and is_same_size(paragraph[-1], line):
            paragraph += [line] * (0 < line.bottom - paragraph[-1].bottom < 1.55 * line.size)
    return paragraph


def _is_dateline(line: Line) -> bool:
    """Unlike an address, whose numbers can look like years."""
    return bool(en.DATE.search(line.text)) or not en.NOT_IN_NAMES & set(line.text.lower().split())


def year_elsewhere(pages: Sequence[list[Line]], metadata: Mapping[str, str]) -> Year | None:
    """From the next pages' running heads, or from a citation in the metadata."""
    edges = [line.text for lines in pages for line in (*lines[:2], *lines[-2:])]
    cited = [text for text in (*edges, metadata.get("Subject") or "") if en.VENUE.search(text)]
    year = publication_year((text, False) for text in cited)
    return year and year._replace(is_sure=False)
