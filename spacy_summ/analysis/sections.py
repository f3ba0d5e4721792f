"""A document cut at its headings, with standard labels for the parts of an annual report."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..lang.en.report_titles import TITLES
from ..structure import furniture
from ..structure.headings.titles import title_list
from ..text.annotations import stored_spans
from ..text.arrays import TextArrays, text_arrays

SECTIONS_KEY = "sections"
FRONT_MATTER, WHOLE_DOCUMENT = "front matter", "document"
LONGEST_PLAIN = 8  # words


class Section(NamedTuple):
    """It ends at the next heading of any level."""

    label: str
    heading: str
    """As it is written; empty if there is none."""
    start: int
    end: int
    level: int = 1
    """From 1. The sections of a higher number that follow it are its parts."""


def sections(doc: Doc) -> list[Section]:
    """Those in `doc.spans["sections"]`, else those that the default titles give."""
    text, group = text_arrays(doc), stored_spans(doc, SECTIONS_KEY)
    if not group:
        return find_sections(text)
    headings, levels = group.attrs.get("headings", ()), group.attrs.get("levels", ())
    if len(headings) != len(group):
        headings = [span.label_ for span in group]
    if len(levels) != len(group):
        levels = [1] * len(group)
    marked = {
        span.start_char: Section(span.label_, heading, span.start_char, 0, level)
        for span, heading, level in zip(group, headings, levels)
    }
    return _covering(text, [marked[start] for start in sorted(marked)], 0, len(text.tokens.text))


def find_sections(text: TextArrays, titles: Sequence[str] = TITLES) -> list[Section]:
    """Sections that cover each document, in order. Offsets are characters."""
    return text.derived(("sections", *titles), lambda: _sections(text, tuple(titles)))


def section_of(parts: Sequence[Section], text: TextArrays) -> np.ndarray:
    """The index of each sentence's section."""
    ends = np.array([sentence.end for sentence in text.sentences], dtype=int)
    return np.maximum(np.searchsorted([section.start for section in parts], ends) - 1, 0)


def under(arrays: TextArrays, pattern: re.Pattern) -> np.ndarray:
    """For each sentence, whether a heading above it, at any level, has that wording."""
    is_under: list[bool] = []
    for entry in arrays.outline:
        matches = entry.level > 0 and pattern.search(entry.title) is not None
        is_under.append(matches or (entry.parent >= 0 and is_under[entry.parent]))
    return np.array([*is_under, False])[arrays.section]


def extents(parts: Sequence[Section]) -> list[int]:
    """For each section, the index after the last of its parts."""
    ends = [len(parts)] * len(parts)
    above: list[int] = []
    for i, section in enumerate(parts):
        while above and parts[above[-1]].level >= section.level:
            ends[above.pop()] = i
        above.append(i)
    return ends


def _sections(text: TextArrays, titles: tuple[str, ...]) -> list[Section]:
    by_document: list[list[int]] = [[] for _ in text.sources]
    for entry in text.outline:
        by_document[text.document[entry.sentence]].append(entry.sentence)
    parts = []
    for source, headings in zip(text.sources, by_document):
        if text.tokens.text[source.start : source.end].strip():
            parts += _covering(text, _headed(text, headings, titles), source.start, source.end)
    return parts


def _covering(text: TextArrays, parts: list[Section], start: int, end: int) -> list[Section]:
    """Each stretched to the next, after one more for any text that comes before them."""
    if not parts or text.tokens.text[start : parts[0].start].strip():
        parts = [Section(FRONT_MATTER if parts else WHOLE_DOCUMENT, "", 0, 0), *parts]
    bounds = [start, *(section.start for section in parts[1:]), end]
    return [section._replace(start=a, end=b) for section, a, b in zip(parts, bounds, bounds[1:])]


def _headed(text: TextArrays, headings: list[int], titles: tuple[str, ...]) -> list[Section]:
    """A section for each heading with a level, or in a text that has none, for the plainer ones."""
    levels = {i: text.block_of(i).level for i in headings}
    labels = _labels(text, headings, titles)
    chosen = [i for i in headings if levels[i]]
    if titles != TITLES:  # the user's titles take the place of the standard ones
        standard = _labels(text, chosen, TITLES)
        firsts = {label: i for i, label in reversed(labels.items())}
        chosen = sorted({i for i in chosen if i not in standard} | set(firsts.values()))
    plain = [i for i in headings if _is_plain(text, i)] if len(chosen) < 2 else []
    if len(plain) > 1 + 2 * len(chosen):
        chosen = sorted({*chosen, *plain})
    parts = []
    above: list[float] = []
    for i in chosen:
        sentence, rank = text.sentences[i], levels[i] or np.inf
        above = [*(other for other in above if other < rank), rank]
        title = sentence.text.strip("*_# ") or "section"
        parts.append(Section(labels.get(i, title), title, sentence.outer_start, 0, len(above)))
        if text.outline[text.section[i]].level == 0:
            above = []  # the document's title has no parts
    return parts


def _labels(text: TextArrays, headings: list[int], titles: tuple[str, ...]) -> dict[int, str]:
    label_of = title_list(titles).label
    labels = {i: label_of(text.sentences[i].text, text.block_of(i).level == 1) for i in headings}
    return {i: label for i, label in labels.items() if label}


def _is_plain(text: TextArrays, heading: int) -> bool:
    """A short line with a capital and no stop, right above prose."""
    line, after = text.sentences[heading], text.sentences[heading + 1 : heading + 2]
    is_short = line.text.count(" ") < LONGEST_PLAIN and line.text[-1:] not in ".,;:!"
    is_above_prose = bool(after) and after[0].label == furniture.SENTENCE
    return is_short and is_above_prose and line.text[0].isalpha() and not line.text[0].islower()
