"""Pair up quotation marks."""

import re
from typing import NamedTuple

import numpy as np

from .arrays import TextArrays

_MARK = re.compile(r"""["“”„«»「」『』'‘’`](?:(?<=`)`|(?<=')'(?!'))?""")
_ELISION = re.compile(r"(?:em|til|till|n|cause|tis|twas|s|t)\b|\d")
_SINGLE = "'‘’`"
_BEFORE_OPENING = "([{—–-:/*_"


class Quotes(NamedTuple):
    """Character offsets of the marks of each quotation, and of marks without a partner."""

    start: np.ndarray
    end: np.ndarray
    unpaired: np.ndarray


def quotes(text: TextArrays) -> Quotes:
    return text.derived("quotes", lambda: _pair(text))


def without_open_quote(text: TextArrays, start: int, end: int) -> tuple[int, int]:
    """Narrow a stretch that stops inside a quotation: to before it, or else to after its mark."""
    found, source = quotes(text), text.tokens.text
    opened = found.start[(found.start >= start) & (found.start < end) & (found.end >= end)]
    opened = np.append(opened, found.unpaired[found.unpaired == start])
    if not len(opened):
        return start, end
    mark = int(opened.min())
    if before := source[start:mark].rstrip().rstrip(",:(").rstrip():
        return start, start + len(before)
    inside = source[mark:end].lstrip(source[mark]).lstrip()
    return (end - len(inside), end) if inside else (start, end)


def _pair(text: TextArrays) -> Quotes:
    source = f" {text.tokens.text} "
    breaks = [s.outer_start for s in text.sentences if s.opens_paragraph]
    marks = list(_MARK.finditer(source))
    paragraphs = np.searchsorted(breaks, [mark.start() - 1 for mark in marks], "right").tolist()
    pairs: list[tuple[int, int]] = []
    unpaired: list[int] = []
    waiting: dict[str, int] = {}  # the open quotation of each kind
    current = 0
    for mark, paragraph in zip(marks, paragraphs):
        if paragraph != current:
            unpaired += waiting.values()
            waiting, current = {}, paragraph
        sign, offset = mark.group(), mark.start() - 1
        kind = "single" if sign in _SINGLE else "angle" if sign in "«»" else "double"
        opens = _opens(source, mark, kind, kind in waiting and source[waiting[kind] + 1] == "„")
        if opens is None:
            continue
        if opens:
            if kind in waiting:
                unpaired.append(waiting[kind])
            waiting[kind] = offset
        elif kind in waiting:
            pairs.append((waiting.pop(kind), offset))
        elif source[offset] in ".,!?" or (kind != "single" and not source[offset].isdigit()):
            unpaired.append(offset)  # and not a possessive, feet or inches
    start, end = np.array(pairs, dtype=int).reshape(-1, 2).T
    return Quotes(start, end, np.array([*unpaired, *waiting.values()], dtype=int))


def _opens(source: str, mark: re.Match, kind: str, after_low_mark: bool) -> bool | None:
    """Whether a mark opens or closes a quotation; `None` if it is part of a word."""
    sign, before, after = mark.group(), source[mark.start() - 1], source[mark.end()]
    if sign in ("``", "„", "「", "『") or (sign == "“" and not after_low_mark):
        return True
    if sign in "“」』" or (sign == "”" and not before.isspace()):
        return False
    if before.isalnum() and after.isalnum():
        return None
    if before.isspace() and after.isspace():
        return None if kind == "single" or sign == '"' else sign == "«"
    starts_word = before.isspace() or (before in _BEFORE_OPENING + '"“`' and after.isalnum())
    if starts_word and kind == "single" and (sign == "’" or _ELISION.match(source, mark.end())):
        return None
    return starts_word
