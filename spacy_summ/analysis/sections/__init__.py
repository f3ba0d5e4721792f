"""Cut a long document at its headings."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ...text.arrays import TextArrays, text_arrays
from .headings import Body, Heading
from .outline import keyword_headings, markdown_headings, numbered_headings, plain_headings
from .standard import standard_headings
from .titles import TITLES, title_list

SECTIONS_KEY = "sections"
FRONT_MATTER, WHOLE_DOCUMENT = "front matter", "document"
REPORT_LIKE = 3  # standard titles, from which on numbered lines are notes rather than sections

__all__ = ["SECTIONS_KEY", "TITLES", "Section", "find_sections", "sections"]


class Section(NamedTuple):
    label: str
    heading: str
    """As it is written; empty if there is none."""
    start: int
    end: int


def sections(doc: Doc) -> list[Section]:
    """Those in `doc.spans["sections"]`, else those that the default titles give."""
    text, group = text_arrays(doc), doc.spans.get(SECTIONS_KEY)
    if not group:
        return find_sections(text)
    headings = group.attrs.get("headings", ())
    if len(headings) != len(group):
        headings = [span.label_ for span in group]
    marked = {span.start_char: (span.label_, heading) for span, heading in zip(group, headings)}
    starts = sorted(marked)
    if text.tokens.text[: starts[0]].strip():
        marked[0], starts = (FRONT_MATTER, ""), [0, *starts]
    ends = [*starts[1:], len(text.tokens.text)]
    return [Section(*marked[a], a if i else 0, b) for i, (a, b) in enumerate(zip(starts, ends))]


def find_sections(text: TextArrays, titles: Sequence[str] = TITLES) -> list[Section]:
    """Sections that cover each document, in order. Offsets are characters."""
    return text.derived(("sections", *titles), lambda: _sections(text, tuple(titles)))


def section_of(found: Sequence[Section], text: TextArrays) -> np.ndarray:
    """The index of each sentence's section. A heading may start inside the first one."""
    ends = np.array([sentence.end for sentence in text.sentences], dtype=int)
    return np.maximum(np.searchsorted([section.start for section in found], ends) - 1, 0)


def _sections(text: TextArrays, titles: tuple[str, ...]) -> list[Section]:
    found = []
    for document, source in enumerate(text.sources):
        body = Body(text, document)
        if not body.text.strip():
            continue
        headings = _headings(body, titles)
        if not headings or body.text[: headings[0].start].strip():
            headings.insert(0, Heading(0, 0, FRONT_MATTER if headings else WHOLE_DOCUMENT, ""))
        starts = [0, *(heading.start for heading in headings[1:]), len(body.text)]
        for heading, start, end in zip(headings, starts, starts[1:]):
            found.append(
                Section(heading.label, heading.text, source.start + start, source.start + end)
            )
    return found


def _headings(body: Body, titles: tuple[str, ...]) -> list[Heading]:
    known = title_list(titles)
    marked, items = markdown_headings(body), keyword_headings(body)
    if items and items[-1].start - items[0].start < len(body.text) / 10 < items[0].start:
        items = []  # one passage's list, such as a meeting's agenda
    standard = [] if len(items) > REPORT_LIKE else standard_headings(body, known)
    numbered = numbered_headings(body) if len(marked) < 2 and len(items) <= REPORT_LIKE else []
    starts = [heading.start for heading in numbered]
    unnumbered = [h for h in standard if not any(0 <= h.start - start < 8 for start in starts)]
    if len(unnumbered) >= REPORT_LIKE:
        numbered = items = []
    own = marked + items + numbered
    if len(own) + len(standard) < 2:
        plain = plain_headings(body)
        own += plain if len(plain) > 1 + 2 * len(standard) else []
    headings: list[Heading] = []
    for heading in sorted([known.relabelled(heading) for heading in own] + standard):
        if not headings or heading.start >= headings[-1].end:
            headings.append(heading)
    return headings
