"""A document's headings as a tree."""

from collections.abc import Sequence
from typing import NamedTuple

SEPARATOR = " > "


class Section(NamedTuple):
    sentence: int
    """Its heading."""
    level: int
    """Its depth, from 1. The document's title has 0, and is nobody's parent."""
    parent: int
    """-1 if it has none."""
    title: str


def outline(
    headings: Sequence[tuple[int, int | None, str]], opens: bool, first: int
) -> list[Section]:
    """From one document's (sentence, level, title), numbered from `first`. A heading without a
    level lies under the last that has one. `opens` says that the document starts with a heading."""
    levels = [level for _, level, _ in headings]
    known = [level for level in levels[1:] if level]
    has_title = opens and (not levels[0] or levels[0] < min(known, default=levels[0] + 1))
    sections: list[Section] = []
    above: list[tuple[float, int]] = []
    for number, (sentence, level, title) in enumerate(headings, first):
        if has_title and number == first:
            sections.append(Section(sentence, 0, -1, title))
            continue
        rank = level or float("inf")
        while above and above[-1][0] >= rank:
            above.pop()
        sections.append(Section(sentence, len(above) + 1, above[-1][1] if above else -1, title))
        above.append((rank, number))
    return sections


def path(sections: Sequence[Section], number: int) -> str | None:
    """The headings of a section, from the outermost."""
    titles = []
    while number >= 0:
        titles.append(sections[number].title)
        number = sections[number].parent
    return SEPARATOR.join(reversed(titles)) or None
