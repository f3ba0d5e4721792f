"""From a page's lines to its paragraphs."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median_high

from ...lang.en.headings import DIVISION
from ...structure.headings.numbered import NUMBER
from ...structure.typeset import Line, Piece, words_in
from .lines import BULLETS

OPEN_COLUMNS = 16  # lines that may stand between a line and the one above it
USUAL_LEADING = 1.3  # heights of the type

STOP = re.compile(r"[.!?:…。！？؟।][\"'”’」』）)\]\d⁰¹²³⁴-⁹⁽⁾*]{0,4}$")
BULLET = re.compile(rf"[{BULLETS}] ?")
_NUMBERED = re.compile(r"\(?(?:\d\d?|[a-z]|[ivx]{2,4})[.)] |\[\d{1,3}\] |[⁽⁰¹²³⁴-⁹*†‡]|[-–] ")


def lines_above(lines: Sequence[Line]) -> list[int | None]:
    """`lines` run from top to bottom, with those of all columns mixed."""
    above: list[int | None] = []
    for index, line in enumerate(lines):
        recent = range(index - 1, max(index - 1 - OPEN_COLUMNS, -1), -1)
        above.append(next((i for i in recent if _is_under(line, lines[i])), None))
    return above


def leading(pages: Sequence[tuple[Sequence[Line], Sequence[int | None]]]) -> dict[int, float]:
    """For each size of type, the step to a line that goes on with a sentence."""
    steps = defaultdict(list)
    for lines, above in pages:
        for line, over in zip(lines, above):
            if over is not None and _is_mid_sentence(line, lines[over]):
                steps[round(line.size)].append(line.bottom - lines[over].bottom)
    return {size: median_high(sized) for size, sized in steps.items()}


def paragraphs(
    page: int, lines: Sequence[Line], above: Sequence[int | None], steps: Mapping[int, float]
) -> list[Piece]:
    steps = {**steps, **leading([(lines, above)])}
    owners: list[Piece] = []
    for line, over in zip(lines, above):
        is_open = over is not None and owners[over].lines[-1] is lines[over]
        if over is not None and is_open and _goes_on(owners[over].lines, line, steps):
            owners[over].lines.append(line)
            owners.append(owners[over])
        else:
            owners.append(Piece(page, [line]))
    return list(dict.fromkeys(owners))


def is_lower(text: str) -> bool:
    """Whether it starts in the middle of a sentence, as "iPhone sales" need not."""
    return text[0].islower() and text[:4].partition(" ")[0].islower()


def _is_mid_sentence(line: Line, above: Line) -> bool:
    """A script without capitals shows it by a full line above that has no stop."""
    is_full = above.width > line.width - line.size and not STOP.search(above.text)
    return is_lower(line.text) or (is_full and is_caseless(line.text) and is_same_type(above, line))


def is_caseless(text: str) -> bool:
    return text[0].isalpha() and text[0].lower() == text[0].upper()


def is_same_type(one: Line, other: Line) -> bool:
    return abs(one.size / other.size - 1) < 0.08 and bool(one.fonts & other.fonts)


def _is_under(line: Line, other: Line) -> bool:
    overlaps = line.left < other.right and line.right > other.left
    return overlaps and 0.7 < (line.bottom - other.bottom) / line.size < 2.8


def _goes_on(above: list[Line], line: Line, steps: Mapping[int, float]) -> bool:
    last = above[-1]
    step = steps.get(round(line.size), USUAL_LEADING * line.size)
    if DIVISION.fullmatch(last.text) and last.font == line.font and not DIVISION.match(line.text):
        return line.bottom - last.bottom < 2 * line.size  # "Item 1." over its title
    if line.bottom - last.bottom > 1.2 * step or BULLET.match(line.text):
        return False
    stopped = STOP.search(last.text) is not None
    is_listed = last.text.endswith((";", "; and", "; or")) or stopped
    is_in_list = is_listed and (last.text[-1] != "." or _NUMBERED.match(above[0].text))
    if is_in_list and _NUMBERED.match(line.text):
        return False
    if line.is_bold and not line.lead and NUMBER.match(line.text) and NUMBER.match(above[0].text):
        return False  # a heading right under another
    if is_lower(line.text) and not stopped and line.size > 0.8 * last.size:
        return True
    right = max(line.right, *(other.right for other in above[-4:]))
    room = right - last.right - line.width * (len(words_in(line.text)[0]) + 2) / len(line.text)
    if not is_same_type(last, line):
        is_full = room < 0 and last.text.count(" ") > 4 and (above[1:] or last.lead or line.lead)
        return bool(is_full and not stopped and abs(last.size / line.size - 1) < 0.08)
    if stopped:
        is_indented = len(above) > 1 and 0.6 < (line.left - last.left) / line.size < 4
        return not (is_indented or (line.lead and room > 0) or room > 0.25 * (right - line.left))
    if last.text.isupper() and not line.text.isupper() and (room > 0 or line.is_bold):
        return False  # a title in capitals
    offset = abs(last.left + last.right - line.left - line.right)
    is_centred = offset < line.size < abs(last.left - line.left)
    is_short = room > 0.3 * (right - last.left) and last.text[-1] not in ",-" and not is_centred
    is_closed = not last.text.rpartition(" ")[2].islower() or len(above) == 1
    return line.is_bold or not (is_short and is_closed)
