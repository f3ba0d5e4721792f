"""Put a page's runs of words in rows, and join those that make one line."""

import re
from collections.abc import Sequence

from ...structure.typeset import Line
from .glyphs import RAISED, SPACE, WIDE

Row = list[Line]
"""The lines of all columns on one baseline, from left to right."""

BULLETS = "•●▪■◦‣►>·○□➢✓❖\ue000-\uf8ff"
_MARK = re.compile(
    rf"[{BULLETS}*†‡o–—-]|\(?(?:\d\d?|[a-z]|[ivx]{{2,4}})[.)]|[⁽⁾⁰¹²³⁴-⁹ᵃ-ᶻ]+|\[\d{{1,3}}\]"
    r"|[A-Z]\.|[IVX]{2,4}\.|[A-Z\d]\d?(?:\.\d\d?){1,3}\.?|\d\d?|(?i:item|note|part) \w{1,3}\.?"
)
_WORDS = re.compile(r"[^\W\d]{2}")


def rows(runs: Sequence[Line]) -> list[Row]:
    page_rows: list[Row] = []
    for run in sorted(runs, key=lambda run: run.bottom):
        last = max(page_rows[-1], key=lambda other: other.size) if page_rows else None
        if last and _shares_baseline(last, run):
            page_rows[-1].append(run)
        else:
            page_rows.append([run])
    page_rows = [_joined(sorted(row, key=lambda run: run.left)) for row in page_rows]
    return [
        _bridged(row, page_rows[max(i - 1, 0) : i] + page_rows[i + 1 : i + 2]) if row[1:] else row
        for i, row in enumerate(page_rows)
    ]


def _shares_baseline(upper: Line, lower: Line) -> bool:
    is_raised = upper.size < 0.87 * lower.size and len(upper.text) < 8 and upper.top > lower.top - 3
    reach = 0.6 * lower.size if is_raised else 0.35 * min(upper.size, lower.size)
    return lower.bottom - upper.bottom < reach


def _joined(row: Row) -> Row:
    """Runs that were drawn apart but stand together, and the marks of items with their text."""
    lines: Row = []
    for run in row:
        if lines and _is_shadow(run, lines[-1]):
            continue
        last = lines[-1] if lines else None
        gap = (run.left - last.right) / max(last.size, run.size) if last else 0
        if last and (-0.5 < gap < WIDE * 0.9 or _marks(last, run, gap, lines[:-1])):
            lines[-1] = _join(last, run)
        else:
            lines.append(run)
    return lines


def _marks(mark: Line, run: Line, gap: float, before: Row) -> bool:
    if not _MARK.fullmatch(mark.text) or not _WORDS.search(run.text):
        return False
    is_figure = before and (mark.text[-1].isdigit() or mark.text[0] in "(–—-")
    if is_figure:  # it may end a table's row, with the next column beside it
        return 0 < gap < 1.6 and mark.left - before[-1].right > gap * run.size
    return 0 < gap < (12 if mark.text[:2].isalpha() else 5)


def _is_shadow(run: Line, other: Line) -> bool:
    return abs(run.left - other.left) < run.size and run.text.rstrip(".") == other.text.rstrip(".")


def _bridged(row: Row, neighbours: list[Row]) -> Row:
    """A gap is no gutter if a line of text runs across it right above or below."""
    lines = row[:1]
    for run in row[1:]:
        last = lines[-1]
        is_near = 0 < run.left - last.right < 2 * run.size and _WORDS.search(run.text)
        if is_near and any(
            other.left < last.right - run.size
            and other.right > run.left + run.size
            and abs(other.bottom - run.bottom) < 1.5 * run.size
            and other.text.count(" ") > 4
            for others in neighbours
            for other in others
        ):
            lines[-1] = _join(last, run)
        else:
            lines.append(run)
    return lines


def _join(first: Line, second: Line) -> Line:
    main = first if len(first.text) > len(second.text) else second
    if min(first.size, second.size) < 0.87 * max(first.size, second.size):
        main = max(first, second, key=lambda run: run.size * any(map(str.isalnum, run.text)))
    texts = [
        run.text.translate(RAISED)
        if run.size < 0.87 * main.size and run.bottom < main.bottom - 0.15 * main.size
        else run.text
        for run in (first, second)
    ]
    is_spaced = second.left - first.right > SPACE * 0.7 * main.size and texts[1][0] not in ".,;:)"
    is_mark = not _WORDS.search(first.text)
    lead = first.lead
    if is_mark and second.lead:
        lead = len(texts[0]) + is_spaced + second.lead
    elif not is_mark and not lead and first.font != second.font and first.is_bold:
        lead = len(texts[0])
    return main._replace(
        text=(" " * is_spaced).join(texts),
        left=first.left,
        right=max(first.right, second.right),
        fonts=second.fonts if is_mark else first.fonts | second.fonts,
        lead=lead,
    )
