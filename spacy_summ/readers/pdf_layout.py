"""From the lines of a PDF's pages to paragraphs in reading order."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple

LOOK_AHEAD = 60  # paragraphs between the two halves of a sentence
OPEN_COLUMNS = 16  # lines that may stand between a line and the one above it
WIDE_GAP = 3  # lines of white space that end all columns
LEAST_RUNNING = 3  # pages

_STOP = re.compile(r"[.!?:…。！？][\"'”’)\]\d]{0,3}$")
_OPEN_END = re.compile(r"(?:[^\W\dA-Z]{2}|\ba|[,-])$")
_BULLET = re.compile(r"[•●▪■◦‣►>\ue000-\uf8ff]")
_PAGE_NUMBER = re.compile(r"(?:page )?[-–— ]*(?:\d{1,4}|[ivx]{1,5})[-–— ]*(?:(?:of|/) ?\d+)?", re.I)
_CAPTION = re.compile(r"(?:Fig(?:ure|\.)|Table) ?\d+[:.]")
_BROKEN_WORD = re.compile(r"\b([^\W\d]+)-\n([^\W\d]+)(\S*) ?")


class Line(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    fonts: frozenset[bytes]

    @property
    def size(self) -> float:
        return max(self.bottom - self.top, 0.1)


@dataclass(eq=False)
class _Paragraph:
    page: int
    lines: list[Line]
    continues: bool = False
    """Whether it ends the sentence that the paragraph before it left open."""

    @cached_property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @cached_property
    def box(self) -> Line:
        left, right = min(x.left for x in self.lines), max(x.right for x in self.lines)
        return self.lines[0]._replace(left=left, right=right, bottom=self.lines[-1].bottom)


def running_text(pages: Sequence[list[Line]]) -> str:
    sizes: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines):
        sizes[round(line.size, 1)] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    by_page = [_paragraphs(number, _whole_lines(lines)) for number, lines in enumerate(pages)]
    running = _running(by_page, body_size)
    paragraphs = []
    for found in by_page:
        paragraphs += _reading_order([p for p in found if p not in running], body_size)
    texts: list[list[str]] = [[] for _ in pages]
    for paragraph in _rejoined(paragraphs):
        parts = texts[paragraph.page]
        if parts:
            parts.append("\n" if paragraph.continues else "\n\n")
        parts.append(paragraph.text)
    return _close_hyphens("\f".join("".join(parts) for parts in texts))


def _running(pages: Sequence[list[_Paragraph]], body_size: float) -> set[_Paragraph]:
    """Page numbers, and what recurs at the same height at the head or foot of pages."""
    places = defaultdict(list)
    for paragraph in (p for paragraphs in pages for p in _at_edges(paragraphs)):
        wording = "".join(re.sub(r"\d+", "0", paragraph.text).split())
        places[wording, round(paragraph.box.top / 8)].append(paragraph)
    running = set()
    for found in places.values():
        first, count = found[0], len({p.page for p in found})
        is_body = first.lines[0].size > 0.95 * body_size and _STOP.search(first.text)
        if _PAGE_NUMBER.fullmatch(first.text):
            running.update(found)
        elif count < min(LEAST_RUNNING, max(len(pages), 2)) or is_body:
            continue
        elif len({p.text for p in found}) == 1:
            # Where a title is repeated over the pages of its section, the first is its heading.
            is_title = first.lines[0].size > 1.15 * body_size or count < len(pages) / 4
            running.update(found[is_title:])
        elif first.lines[0].size < 1.15 * body_size and _counts_pages(found):
            running.update(found)
    return running


def _counts_pages(found: Sequence[_Paragraph]) -> bool:
    """Whether most of these hold a number that keeps step with the page."""
    steps = Counter(
        step for p in found for step in {int(n) - p.page for n in re.findall(r"\d{1,4}", p.text)}
    )
    return len(found[0].text.split()) > 2 and max(steps.values(), default=0) > len(found) / 2


def _at_edges(paragraphs: list[_Paragraph]) -> Iterator[_Paragraph]:
    """The short paragraphs in the first two and the last two rows of a page."""
    head = min((p.box.top for p in paragraphs), default=0)
    foot = max((p.box.bottom for p in paragraphs), default=0)
    for paragraph in paragraphs:
        distance = min(paragraph.box.top - head, foot - paragraph.box.bottom)
        if len(paragraph.lines) <= 2 and distance < 3 * paragraph.lines[0].size:
            yield paragraph


def _whole_lines(lines: list[Line]) -> list[Line]:
    """Join the pieces of lines, which PDFium ends at a raised mark; drop shadows and ornaments."""
    whole: list[Line] = []
    for line in lines:
        if not line.text.strip(">•●▪■◦‣►“”\"' "):
            continue
        if whole and _is_same_row(whole[-1], line):
            text = whole[-1].text + " " * (line.text[0] not in ".,;:)") + line.text
            whole[-1] = whole[-1]._replace(text=text, right=line.right)
        else:
            whole.append(line)
    kept: list[Line] = []
    for line in sorted(whole, key=lambda line: (round(line.bottom), line.left)):
        if not any(_is_shadow(line, other) for other in kept[-OPEN_COLUMNS:]):
            kept.append(line)
    return kept


def _is_shadow(line: Line, other: Line) -> bool:
    distance = abs(line.left - other.left) + abs(line.top - other.top)
    return distance < line.size and line.text.rstrip(".") == other.text.rstrip(".")


def _paragraphs(page: int, lines: list[Line]) -> list[_Paragraph]:
    """`lines` run from top to bottom, with those of all columns mixed."""
    above: list[int | None] = []
    steps = defaultdict(list)
    for index, line in enumerate(lines):
        recent = range(index - 1, max(index - 1 - OPEN_COLUMNS, -1), -1)
        above.append(next((i for i in recent if _is_under(line, lines[i])), None))
        if above[-1] is not None:
            steps[round(line.size)].append(line.bottom - lines[above[-1]].bottom)
    leading = {size: sorted(found)[len(found) // 4] for size, found in steps.items()}
    owners: list[_Paragraph] = []
    for line, over in zip(lines, above):
        is_open = over is not None and owners[over].lines[-1] is lines[over]
        if over is not None and is_open and _goes_on(owners[over].lines, line, leading):
            owners[over].lines.append(line)
            owners.append(owners[over])
        else:
            owners.append(_Paragraph(page, [line]))
    return list(dict.fromkeys(owners))


def _is_under(line: Line, other: Line) -> bool:
    overlaps = line.left < other.right and line.right > other.left
    return overlaps and 0.7 < (line.bottom - other.bottom) / line.size < 2.8


def _is_same_row(last: Line, line: Line) -> bool:
    overlap = min(last.bottom, line.bottom) - max(last.top, line.top)
    return overlap > 0.3 * line.size and -0.5 < (line.left - last.right) / last.size < 1


def _goes_on(above: list[Line], line: Line, leading: dict[int, float]) -> bool:
    last = above[-1]
    if line.bottom - last.bottom > 1.2 * leading[round(line.size)] or _BULLET.match(line.text):
        return False
    stopped = _STOP.search(last.text) is not None
    if line.text[0].islower() and not stopped:
        return True
    if not _is_same_type(last, line):
        return False
    is_indented = len(above) > 1 and 0.6 < (line.left - last.left) / line.size < 4
    right = max(line.right, *(other.right for other in above[-4:]))
    return not (stopped and (is_indented or last.right < line.left + 0.55 * (right - line.left)))


def _is_same_type(one: Line, other: Line) -> bool:
    return abs(one.size / other.size - 1) < 0.08 and bool(one.fonts & other.fonts)


def _reading_order(paragraphs: list[_Paragraph], body_size: float) -> list[_Paragraph]:
    """Cut the page along its white space, again and again (Nagy and Seth's XY-cut)."""
    if len(paragraphs) < 2:
        return paragraphs
    parts = _apart(paragraphs, "top", "bottom", WIDE_GAP * body_size)
    if len(parts) == 1:
        parts = _apart(paragraphs, "left", "right", 0)
    if len(parts) == 1:
        # Paragraphs may end at the same height by chance, so cut only where the columns change.
        parts = []
        for band in _apart(paragraphs, "top", "bottom", 0):
            if parts and _shares_gutter(parts[-1], band):
                parts[-1] += band
            else:
                parts.append(band)
    if len(parts) == 1:
        return _by_column(paragraphs)
    return [paragraph for part in parts for paragraph in _reading_order(part, body_size)]


def _apart(paragraphs: list[_Paragraph], low: str, high: str, gap: float) -> list[list[_Paragraph]]:
    """The groups that more than `gap` of white space separates along one axis."""
    groups: list[list[_Paragraph]] = []
    reach = -math.inf
    for paragraph in sorted(paragraphs, key=lambda p: getattr(p.box, low)):
        if getattr(paragraph.box, low) > reach + gap:
            groups.append([])
        groups[-1].append(paragraph)
        reach = max(reach, getattr(paragraph.box, high))
    return groups


def _shares_gutter(above: list[_Paragraph], band: list[_Paragraph]) -> bool:
    columns = len(_apart(above + band, "left", "right", 0))
    return columns > 1 and columns >= len(_apart(above, "left", "right", 0))


def _by_column(paragraphs: list[_Paragraph]) -> list[_Paragraph]:
    """Where text flows around a picture, no straight cut exists: go by the left edges."""
    width = median(p.box.right - p.box.left for p in paragraphs)
    column, edge = {}, -math.inf
    for paragraph in sorted(paragraphs, key=lambda p: p.box.left):
        edge = paragraph.box.left if paragraph.box.left > edge + 0.8 * width else edge
        column[paragraph] = edge
    return sorted(paragraphs, key=lambda p: (column[p], p.box.top))


def _rejoined(paragraphs: list[_Paragraph]) -> list[_Paragraph]:
    """Close up sentences that run on past a footnote, a caption or a quotation in a box."""
    for index in range(len(paragraphs)):
        opening = paragraphs[index]
        found = _sequel(paragraphs, index)
        if found is None:
            continue
        sequel, between = paragraphs[found], paragraphs[index + 1 : found]
        if sequel.page == opening.page:
            paragraphs[index + 1 : found + 1] = [sequel, *between]
        else:  # each paragraph stays on its own page
            first = index
            while first and paragraphs[first].continues:
                first -= 1
            before = [p for p in between if p.page == opening.page]
            if before and paragraphs[first].page != opening.page:
                continue
            after = [p for p in between if p.page != opening.page]
            paragraphs[first : found + 1] = [
                *before,
                *paragraphs[first : index + 1],
                sequel,
                *after,
            ]
        sequel.continues = True
    return paragraphs


def _sequel(paragraphs: list[_Paragraph], index: int) -> int | None:
    opening = paragraphs[index]
    last = opening.lines[-1]
    if _STOP.search(last.text) or len(opening.text.split()) < 5:
        return None
    likely, is_titled = None, False
    for found in range(index + 1, min(index + 1 + LOOK_AHEAD, len(paragraphs))):
        other = paragraphs[found]
        if other.page > opening.page + 1 or other.continues:
            break
        if likely is None and other.lines[0].size > 1.5 * last.size:
            is_titled = True
        is_prose = len(other.lines) > 1 or other.text.endswith(".")
        if not is_prose or not _is_same_type(last, other.lines[0]) or _CAPTION.match(other.text):
            continue
        is_new_column = other.page > opening.page or other.box.top < last.top
        if last.right - last.left < 0.7 * (other.box.right - other.box.left):
            break  # the line was not full
        if other.text[0].islower() and (is_new_column or found == index + 1):
            return found
        if not is_new_column or (likely is not None and paragraphs[likely].page == opening.page):
            break
        likely = found if likely is None else likely
    is_open = len(opening.lines) > 1 and _OPEN_END.search(last.text)
    return likely if is_open and not is_titled and not _BULLET.match(opening.text) else None


def _close_hyphens(text: str) -> str:
    """Rejoin the words broken at a line's end that the document also spells whole."""
    known = set(re.findall(r"[^\W\d]+(?:-[^\W\d]+)*", text.lower()))

    def closed(match: re.Match) -> str:
        head, tail, rest = match.groups()
        if (head + tail).lower() not in known or f"{head}-{tail}".lower() in known:
            return match[0]
        return head + tail + rest + "\n" * match[0].endswith(" ")

    return _BROKEN_WORD.sub(closed, text)
