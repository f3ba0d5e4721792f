"""What a block is by its place: an entry under "References", a caption, an item of a list."""

import re

from ..lang import parts
from .document import (
    CAPTION,
    FURNITURE,
    HEADING,
    ITEM,
    NOTE,
    PARAGRAPH,
    PROSE,
    REFERENCE,
    ROW,
    Block,
)
from .sentences import ends_sentence

_TITLE = re.compile(r"[\W\d]*(.*?)(?:\s*\[edit\])?[\W_]*", re.DOTALL)
_CITES = re.compile(r"\b(?:1[5-9]|20)\d\d(?!\d)|https?:|www\.|\bdoi\b|\bISBN")
_CITATION_MARK = re.compile(r"\b[A-Z]\.|\d{4}[a-z]?\)|[.,] \d{4}[a-z]?[.,;]|\d[–-]\d|://|\[\d+\]")
_LONGEST_TITLE = 40  # characters
_LONGEST_ENTRY = 120  # characters, of a list of contents or links


def with_parts(text: str, blocks: list[Block]) -> list[Block]:
    """`blocks`, with the kinds that no format marks."""
    marked = list(blocks)
    for i, block in enumerate(marked):
        if block.kind == PARAGRAPH:
            if parts.CAPTION.match(text, block.start, block.end):
                marked[i] = block._replace(kind=CAPTION)
            elif i and text[block.start].islower() and _continues_list(text, marked[i - 1]):
                marked[i] = block._replace(kind=ITEM, level=1)
        elif block.kind == HEADING and block.end - block.start <= _LONGEST_TITLE:
            title = _TITLE.fullmatch(text, block.start, block.end)[1].casefold()  # type: ignore[index]
            if title in parts.CONTENTS:
                _relabel(marked, _contents(text, marked, i), FURNITURE)
            elif title in parts.FOOTNOTES:
                _relabel(marked, _section(text, marked, i), NOTE)
            elif title in parts.REFERENCES:
                _relabel(marked, _references(text, marked, i), REFERENCE)
    return marked


def _continues_list(text: str, before: Block) -> bool:
    """Whether a paragraph in lower case is an item, whose list mark was lost."""
    if before.kind == ITEM and not before.mark:
        return not ends_sentence(text[before.start : before.end])
    return before.kind == PARAGRAPH and text[before.end - 1] == ":"


def _relabel(blocks: list[Block], numbers: list[int], kind: str) -> None:
    for i in numbers:
        blocks[i] = blocks[i]._replace(kind=kind, level=None)


def _section(text: str, blocks: list[Block], heading: int) -> list[int]:
    """The prose under a heading. In plain text, an entry without a stop passes for a heading."""
    level, section = blocks[heading].level, []
    for i in range(heading + 1, len(blocks)):
        block = blocks[i]
        if block.kind == HEADING and not block.level and _CITES.search(text, *block[:2]):
            section.append(i)
        elif block.kind == HEADING and not (level and block.level and block.level > level):
            break
        elif block.kind in PROSE or (block.kind == NOTE and block.page):
            section.append(i)
    return section


def _references(text: str, blocks: list[Block], heading: int) -> list[int]:
    """Up to the last that cites something; none if "Sources" turn out to be a river's."""
    section = _section(text, blocks, heading)
    entries = [i for i in section if _is_entry(text, blocks[i]) or _is_citation(text, blocks[i])]
    section = section[: section.index(entries[-1]) + 1] if entries else []
    return section if 2 * len(entries) > len(section) else []


def _is_citation(text: str, block: Block) -> bool:
    """A year or an address and, since prose has years too, a list mark or a citation's marks."""
    is_marked = block.kind == ITEM or _CITATION_MARK.search(text, block.start, block.end)
    return bool(is_marked and _CITES.search(text, block.start, block.end))


def _contents(text: str, blocks: list[Block], heading: int) -> list[int]:
    """The short lines after it, less the heading of the prose that follows them."""
    end = heading + 1
    while end < len(blocks) and (blocks[end].kind == ROW or _is_entry(text, blocks[end])):
        if blocks[end].kind == HEADING and blocks[heading].level:
            break
        end += 1
    is_followed = end < len(blocks) and blocks[end].kind != HEADING
    return list(range(heading + 1, end - (is_followed and blocks[end - 1].kind == HEADING)))


def _is_entry(text: str, block: Block) -> bool:
    is_short = block.end - block.start <= _LONGEST_ENTRY
    line = text[block.start : block.end] if is_short else ""
    return is_short and not line.endswith(":") and (line[-1] == "?" or not ends_sentence(line))
