"""Running headers and page numbers, by their place on a PDF's pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..sentences import ends_sentence
from ..typeset import Line

LEAST_RUNNING = 3  # pages
DEPTH = 3  # rows at the head of a page, and at its foot
SAME_HEIGHT = 4  # points

_NUMBER = re.compile(r"\d{1,4}")
_SMALL_WORD = re.compile(r" [a-z]")
_PAGE_NUMBER = re.compile(
    r"(?:page |[A-Z] ?-)?[-–— ]*(?:\d{1,4}|[ivx]{1,5})[-–— ]*(?:(?:of|/) ?\d+)?", re.IGNORECASE
)

Rows = Sequence[Sequence[Line]]


class _Edge(NamedTuple):
    page: int
    is_foot: bool
    depth: int
    line: Line


def running_lines(pages: Sequence[Rows], body: Line) -> list[set[Line]]:
    """For each page, what recurs at its head or foot with nothing else further out."""
    edges = [edge for page, rows in enumerate(pages) for edge in _edges(page, rows)]
    alike = defaultdict(list)
    for edge in edges:
        wording = "".join(_NUMBER.sub("0", edge.line.text).split())
        alike[edge.is_foot, wording, edge.line.is_bold, round(edge.line.size / 2)].append(edge)
    least = min(LEAST_RUNNING, max(len(pages), 2))
    running = {e for same in alike.values() for e in _recurring(same, least, len(pages), body)}
    # A header that names the page's section changes, but stays in its place and type.
    titles = {same[0] for same in alike.values() if same[least:] and same[0] not in running}
    slots = Counter(_slot(edge) for edge in running)
    all_slots = Counter(map(_slot, edges))
    for edge in edges:
        slot = _slot(edge)
        is_slot = slots[slot] >= max(2 * least, 0.7 * all_slots[slot]) and edge not in titles
        is_text = _is_prose(edge.line) or len(_SMALL_WORD.findall(edge.line.text)) > 5
        if is_slot and edge.line.size < 1.05 * body.size and not is_text:
            running.add(edge)
    lines: list[set[Line]] = [set() for _ in pages]
    reached: Counter[tuple[int, bool]] = Counter()
    for edge in sorted(running, key=lambda edge: edge.depth):
        if edge.depth <= reached[edge.page, edge.is_foot] or edge.line.text.isdigit():
            reached[edge.page, edge.is_foot] = edge.depth + 1
            lines[edge.page].add(edge.line)
    return lines


def _edges(page: int, rows: Rows) -> Iterator[_Edge]:
    for is_foot, outermost in enumerate((rows[:DEPTH], rows[: -DEPTH - 1 : -1])):
        for depth, row in enumerate(outermost):
            figures = sum(x.text[-1] in "0123456789)" if depth else x.text.isdigit() for x in row)
            if len(row) > 4 or (figures > 1 and (depth or not row[0].text.isdigit())):
                break  # a table
            yield from (_Edge(page, bool(is_foot), depth, line) for line in row)


def _slot(edge: _Edge) -> tuple[bool, int, str, int]:
    return edge.is_foot, round(edge.line.bottom), edge.line.font, round(edge.line.size)


def _recurring(same: list[_Edge], least: int, pages: int, body: Line) -> list[_Edge]:
    """Of lines with one wording but for their numbers, those that are furniture."""
    first = same[0].line
    steps = Counter(step for edge in same for step in _steps(edge))
    counting = {edge for edge in same if any(steps[step] >= least for step in _steps(edge))}
    if _PAGE_NUMBER.fullmatch(first.text):
        return [edge for edge in same if edge in counting or (edge.is_foot and not edge.depth)]
    heights = Counter(edge.line.bottom // SAME_HEIGHT for edge in same)
    level = [e for e in same if _near(heights, e.line.bottom // SAME_HEIGHT) >= least]
    if first.size < 1.15 * body.size and 2 * len(counting) > len(same) and not _is_prose(first):
        return same if first.text.count(" ") > 1 or same[0].is_foot else []
    if len({edge.page for edge in level}) < least:
        return same if len(same) > max(pages / 2, least) else []
    if _is_prose(first) and first.size > 0.95 * body.size and 2 * len(level) < pages:
        return []
    if first.size < 0.95 * body.size or 2 * len(same) > pages >= 2 * least:
        return same if 2 * len(same) > pages else level
    # Where a title is repeated over the pages of its section, the first is its heading.
    is_title = first.size > 1.15 * body.size or (4 * len(level) < pages and first.font != body.font)
    pairs = zip(same, same[1:])
    again = [b for a, b in pairs if a.line.text == b.line.text and b.page - a.page < 3]
    return list(set(again) & set(level)) if is_title else level


def _near(heights: Counter[float], height: float) -> int:
    return heights[height - 1] + heights[height] + heights[height + 1]


def _steps(edge: _Edge) -> set[int]:
    """How far each of its numbers is from the page's."""
    return {int(number) - edge.page for number in _NUMBER.findall(edge.line.text)}


def _is_prose(line: Line) -> bool:
    return line.text.count(" ") > 5 and (ends_sentence(line.text) or line.text[0].islower())
