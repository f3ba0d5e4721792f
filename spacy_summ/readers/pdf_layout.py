"""From the lines of a PDF's pages to paragraphs in reading order.

Typesetters write each story in reading order, column after column, so that order is kept. Only
what they add afterwards is moved: titles, footnotes, captions and running headers.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

LOOK_AHEAD = 12  # paragraphs between the two halves of a sentence
LEAST_RUNNING = 3  # pages

_STOP = re.compile(r"[.!?:…。！？][\"'”’)\]\d]{0,3}$")
_BULLET = re.compile(r"[•●▪■◦‣►>\ue000-\uf8ff]")
_PAGE_NUMBER = re.compile(r"(?:page )?[-–— ]*(?:\d{1,4}|[ivx]{1,5})[-–— ]*(?:(?:of|/) ?\d+)?", re.I)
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


def running_text(pages: Sequence[list[Line]]) -> str:
    sizes: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines):
        sizes[round(line.size, 1)] += len(line.text)
    body_size = sizes.most_common(1)[0][0]
    paragraphs = []
    for number, lines in enumerate(_without_running_lines(pages, body_size)):
        paragraphs += _titles_first(_paragraphs(number, lines), body_size)
    texts: list[list[str]] = [[] for _ in pages]
    for paragraph in _rejoined(paragraphs):
        parts = texts[paragraph.page]
        if parts:
            parts.append("\n" if paragraph.continues else "\n\n")
        parts.append("\n".join(line.text for line in paragraph.lines))
    return _close_hyphens("\f".join("".join(parts) for parts in texts))


def _without_running_lines(pages: Sequence[list[Line]], body_size: float) -> list[list[Line]]:
    """Drop page numbers, and what recurs at the same height at the head or foot of pages."""
    edges = [_edge_lines(lines) for lines in pages]
    places = defaultdict(list)
    for number, lines in enumerate(edges):
        for line in lines:
            places[re.sub(r"[\d\s]+", "", line.text), round(line.top / 8)].append((number, line))
    dropped = set()
    for found in places.values():
        line = found[0][1]
        pages_with_it = len({number for number, _ in found})
        is_sentence = line.text.endswith(".") and len({line.text for _, line in found}) > 1
        if pages_with_it >= min(LEAST_RUNNING, max(len(pages), 2)) and not is_sentence:
            # Where a title is repeated over the pages of its section, the first is its heading.
            is_title = line.size > 1.15 * body_size or pages_with_it < len(pages) / 4
            dropped.update(found[is_title:] if len({x.text for _, x in found}) == 1 else ())
            dropped.update(found if _counts_pages(found) else ())
        dropped.update(entry for entry in found if _PAGE_NUMBER.fullmatch(entry[1].text))
    return [[x for x in lines if (n, x) not in dropped] for n, lines in enumerate(pages)]


def _counts_pages(found: Sequence[tuple[int, Line]]) -> bool:
    """Whether most of these lines hold a number that keeps step with the page."""
    steps = Counter(
        step
        for page, line in found
        for step in {int(number) - page for number in re.findall(r"\d{1,4}", line.text)}
    )
    is_small = max(len(line.text.split()) for _, line in found) > 2
    return is_small and max(steps.values(), default=0) > max(len(found) / 2, 1)


def _edge_lines(lines: list[Line]) -> list[Line]:
    """The lines of the first two and the last two rows."""
    if not lines:
        return []
    top, bottom = min(line.bottom for line in lines), max(line.top for line in lines)
    return [x for x in lines if x.top < top + 1.5 * x.size or x.bottom > bottom - 1.5 * x.size]


def _paragraphs(page: int, lines: list[Line]) -> list[_Paragraph]:
    steps = defaultdict(list)
    for above, line in zip(lines, lines[1:]):
        if 0.7 < (line.top - above.top) / line.size < 2.6:
            steps[round(line.size)].append(line.top - above.top)
    leading = {size: sorted(found)[len(found) // 4] for size, found in steps.items()}
    paragraphs: list[_Paragraph] = []
    seen = set()
    for line in lines:
        place = (line.text, round(line.left / 4), round(line.top / 4))
        if place in seen or not line.text.strip(">•●▪■◦‣►“”\"' "):
            continue  # a shadow drawn under the text, or an ornament
        seen.add(place)
        above = paragraphs[-1].lines if paragraphs else []
        if above and _is_same_row(above[-1], line):  # PDFium ends a line at a raised mark
            gap = " " * (line.text[0] not in ".,;:)")
            above[-1] = above[-1]._replace(text=above[-1].text + gap + line.text, right=line.right)
        elif above and _goes_on(above, line, leading.get(round(line.size), 0)):
            above.append(line)
        else:
            paragraphs.append(_Paragraph(page, [line]))
    return paragraphs


def _is_same_row(last: Line, line: Line) -> bool:
    overlap = min(last.bottom, line.bottom) - max(last.top, line.top)
    return overlap > 0.3 * line.size and -0.5 < (line.left - last.right) / last.size < 1


def _goes_on(above: list[Line], line: Line, leading: float) -> bool:
    last = above[-1]
    is_below = 0 < line.top - last.top < 1.25 * leading
    if not is_below or line.left > last.right or line.right < last.left or _BULLET.match(line.text):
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


def _titles_first(paragraphs: list[_Paragraph], body_size: float) -> list[_Paragraph]:
    """Move a heading that was drawn after its text to before the first paragraph under it."""
    ordered: list[_Paragraph] = []
    top = min((p.lines[0].top for p in paragraphs if len(p.lines) > 2), default=0)
    for paragraph in paragraphs:
        first, last = paragraph.lines[0], paragraph.lines[-1]
        place = len(ordered)
        is_short = sum(len(line.text.split()) for line in paragraph.lines) <= 14
        if is_short and first.size > 1.15 * body_size and not _STOP.search(last.text):
            right = max(line.right for line in paragraph.lines)
            heads_page = last.bottom <= top and first.size > 1.4 * body_size
            for index, other in enumerate(ordered):
                line = other.lines[0]
                is_under = heads_page or (line.left < right and line.right > first.left)
                if is_under and line.top > last.top and line.size < 1.05 * first.size:
                    place = index
                    break
        ordered.insert(place, paragraph)
    return ordered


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
    if _STOP.search(last.text) or len(last.text.split()) < 3:
        return None
    is_full = len(opening.lines) > 1 and len(last.text) > 0.8 * median(
        len(line.text) for line in opening.lines
    )
    for found in range(index + 1, min(index + 1 + LOOK_AHEAD, len(paragraphs))):
        other = paragraphs[found]
        first = other.lines[0]
        if other.page > opening.page + 1 or other.continues:
            break
        if _is_same_type(last, first):
            starts_column = other.page > opening.page or first.top < last.top
            is_open = is_full and (last.text[-1].islower() or last.text[-1] in ",-")
            is_prose = len(other.lines) > 1 or first.text.endswith(".")
            is_caption = re.match(r"(?:Fig(?:ure|\.)|Table) ?\d+[:.]", first.text)
            if first.text[0].islower() or (
                is_open and starts_column and is_prose and not is_caption
            ):
                return found
            if is_prose and not is_caption:
                break
    return None


def _close_hyphens(text: str) -> str:
    """Rejoin the words broken at a line's end that the document also spells whole."""
    known = set(re.findall(r"[^\W\d]+(?:-[^\W\d]+)*", text.lower()))

    def closed(match: re.Match) -> str:
        head, tail, rest = match.groups()
        if (head + tail).lower() not in known or f"{head}-{tail}".lower() in known:
            return match[0]
        return head + tail + rest + "\n" * match[0].endswith(" ")

    return _BROKEN_WORD.sub(closed, text)
