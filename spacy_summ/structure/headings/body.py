"""A text as lines with prose between them, and how headings found in them become blocks."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ...lang.profile import Profile
from ..document import CODE, HEADING, PROSE, Block

_LINE = re.compile(r"\S(?:[^\r\n\f\u2028\u2029]*\S)?")
_STOP = re.compile(r"[.!?][”’\")]?(?:\s+(?![a-z])|$)")


class Body:
    def __init__(self, text: str, blocks: Sequence[Block], language: Profile) -> None:
        self.text, self.language = text, language
        found = list(_LINE.finditer(text))
        self.lines = [match[0] for match in found]
        self.line_starts = [match.start() for match in found]
        sentences = [span for b in blocks if b.kind in PROSE for span in _sentences(text, b)]
        self._prose_ends = [end for _, end in sentences]
        self._prose_size = [0, *accumulate(end - start for start, end in sentences)]

    def line(self, index: int) -> str:
        return self.lines[index] if 0 <= index < len(self.lines) else ""

    def prose_between(self, start: int, end: int) -> int:
        """The characters of the sentences that end in that stretch."""
        first, last = (bisect_right(self._prose_ends, offset) for offset in (start, end))
        return self._prose_size[last] - self._prose_size[first]


def _sentences(text: str, block: Block) -> Iterator[tuple[int, int]]:
    """The start and end of each, roughly."""
    start = block.start
    for stop in _STOP.finditer(text, block.start, block.end):
        yield start, stop.start() + 1
        start = stop.end()
    if block.mark and start < block.end:  # an item needs no stop
        yield start, block.end


def carved(text: str, blocks: list[Block], headings: Sequence[tuple[int, int]]) -> list[Block]:
    """`blocks`, with these characters cut out of them as headings of the top level. A heading
    that has a level already keeps it, and code stays code."""
    fixed = [b for b in blocks if b.kind == CODE or (b.kind == HEADING and b.level)]
    free = [h for h in headings if not any(b.start < h[1] and h[0] < b.end for b in fixed)]
    found = [Block(start, end, HEADING, 1) for start, end in free]
    ends = [end for _, end in free]
    for block in blocks if free else ():
        start = block.start
        for cut in free[bisect_right(ends, start) :]:
            if cut[0] >= block.end:
                break
            found += _part(text, block, start, cut[0])
            start = cut[1]
        found += [block] if start == block.start else _part(text, block, start, block.end)
    return sorted(found) if free else blocks


def _part(text: str, block: Block, start: int, end: int) -> list[Block]:
    words = text[start:end]
    start, end = end - len(words.lstrip()), start + len(words.rstrip())
    mark = block.mark if start == block.start and start + block.mark < end else 0
    return [block._replace(start=start, end=end, mark=mark)] if start < end else []
