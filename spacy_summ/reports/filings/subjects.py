"""Whose figures a section of a filing gives: the whole company's, or those of a part of it."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from ...analysis.tables import tables
from ...text.arrays import TextArrays
from . import english as en

LEAST_ROUTINE = 3  # uses of a title that every segment has, such as "Commentary"

_WORD = re.compile(r"[^\W\d_]+")


class Subject(NamedTuple):
    """A heading that narrows what stands under it."""

    title: str
    words: frozenset[str]
    """Those that tell it from the headings of any filing."""
    is_part: bool
    """Whether it names a segment, a region or a product, and not a matter such as a merger."""

    def is_named_in(self, text: str) -> bool:
        shared = self.words.intersection(_WORD.findall(text.lower()))
        return shared == self.words if self.is_part else bool(shared)


def subjects(arrays: TextArrays, discussion: np.ndarray) -> list[tuple[Subject, ...]]:
    """For each section, and last for none, from the outermost. A part is called a segment, or has
    a row or a column in a table."""
    labels = {label for t in tables(arrays) for label in (*t.heads, *(r.label for r in t.rows))}
    tabled = {_telling_words(arrays, label) for label in labels}
    uses = Counter(entry.title.lower() for entry in arrays.outline if discussion[entry.sentence])
    narrowed: list[tuple[Subject, ...]] = []
    # Segments may be set in the type of their own subheadings, and so be their siblings.
    open_part: dict[int, tuple[Subject, bool]] = {}
    for entry, after in zip(arrays.outline, [*arrays.outline[1:], None]):
        sentence, level, parent, title = entry
        if not level or en.DISCUSSION.search(title) or en.COMPANY_WIDE.search(title):
            open_part.pop(parent, None)
            narrowed.append(())
            continue
        words = _telling_words(arrays, title)
        is_tabled = words in tabled and not en.MEASURE.search(title)
        is_part = bool(words and (is_tabled or en.SEGMENT.search(title)))
        subject = Subject(title.rstrip(".:"), words, is_part)
        is_stacked = after is not None and (after.sentence, after.level) == (sentence + 1, level)
        is_routine = uses[title.lower()] >= LEAST_ROUTINE and not is_part
        part, is_sure = open_part.pop(parent, (None, False))
        above = narrowed[parent] if parent >= 0 else ()
        if is_part or (is_stacked and words and not is_routine):
            open_part[parent] = subject, is_stacked
        elif part and ((is_sure and not is_stacked) or uses[title.lower()] > 1):
            open_part[parent], above = (part, is_sure), (*above, part)
        is_telling = words and not is_routine and not en.POINTER.search(title)
        narrowed.append((*above, subject) if is_telling else above)
    return [*narrowed, ()]


def _telling_words(arrays: TextArrays, title: str) -> frozenset[str]:
    words = frozenset(_WORD.findall(title.lower()))
    return words - en.GENERAL_HEADING_WORDS - arrays.language.stop_words
