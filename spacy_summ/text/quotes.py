"""Pair up quotation marks."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from ..structure.document import QUOTE
from .arrays import TextArrays

# Not the apostrophe inside a word.
_MARK = re.compile(r"""["“”„«»「」『』'‘’`](?!(?<=[a-z]['’])[a-z])(?:(?<=`)`|(?<=')'(?!'))?""")
_LETTER = re.compile(r"[^\W\d_]")
_CLOSING = {'"': '"', "“": "”", "„": "“", "«": "»", "「": "」", "『": "』", "‘": "’", "``": "''"}
_ELISION = re.compile(r"(?:em|til|till|n|cause|tis|twas|s|t)\b|\d")
_SINGLE = "'‘’`"
_BEFORE_OPENING = "([{—–-:/*_"


class Quotes(NamedTuple):
    """Character offsets of the marks of each quotation, and of marks without a partner."""

    start: np.ndarray
    end: np.ndarray
    unpaired: np.ndarray
    continued: dict[int, int]
    """Those of `unpaired` whose quotation goes on in the next paragraph, and where theirs ends."""


class Quotation(NamedTuple):
    """The sentences of a quotation, or of one paragraph of it."""

    first: int
    last: int
    speaker: int
    """The sentence that says whose words they are; -1 if none can."""


def quotes(text: TextArrays) -> Quotes:
    return text.derived("quotes", lambda: _pair(text))


def enclosing_marks(text: TextArrays, offset: int) -> tuple[str, str]:
    """The marks that open and close the quotation which is running at this place, if one is."""
    starts, stretches = text.derived("quoted stretches", lambda: _quoted_stretches(text))
    place = bisect_left(starts, offset) - 1
    return stretches[place][1] if place >= 0 and offset <= stretches[place][0] else ("", "")


def _quoted_stretches(text: TextArrays) -> tuple[list[int], list[tuple[int, tuple[str, str]]]]:
    """The starts of the outermost quotations, and their ends and marks. A block can be one."""
    source, marks = text.tokens.text, quotes(text)
    left_open = [(start, last + 1) for start, last in marks.continued.items()]
    stretches = [
        (start, end, "``" if source.startswith("``", start) else source[start])
        for start, end in (*zip(marks.start.tolist(), marks.end.tolist()), *left_open)
        if not source[start] == source[end : end + 1] == "`"  # code
    ]
    for block in text.blocks:
        start = block.start + block.mark
        if block.kind == QUOTE and not block.speaker and not _MARK.match(source, start):
            stretches.append((start - 1, block.end, "“"))
    starts: list[int] = []
    outermost: list[tuple[int, tuple[str, str]]] = []
    for start, end, mark in sorted(stretches):
        if not outermost or start >= outermost[-1][0]:
            starts.append(start)
            outermost.append((end, (mark, _CLOSING.get(mark, "'"))))
    return starts, outermost


def quotations(text: TextArrays) -> dict[int, Quotation]:
    """For each sentence that has quoted words, their quotation; of several, the longest."""
    return text.derived("quotations", lambda: _quotations(text))


def quoted_speakers(text: TextArrays) -> np.ndarray:
    """For each sentence with quoted words, the sentence that says whose they are; else -1."""
    speakers = np.full(len(text), -1)
    for sentence, quotation in sorted(quotations(text).items()):
        said = quotation.speaker
        goes_on = 0 <= said < quotation.first and speakers[said] >= 0
        speakers[sentence] = speakers[said] if goes_on else said
    return speakers


def quoted_words(text: TextArrays) -> np.ndarray:
    """For each of `text.words`, whether it is between a pair of marks."""
    marks = quotes(text)
    if not len(marks.start):
        return np.zeros(len(text.words.token), dtype=bool)
    offset = text.tokens.start[text.words.token]
    opened = np.sort(marks.start).searchsorted(offset, "right")
    return opened > np.sort(marks.end).searchsorted(offset, "right")


def sentence_starts(text: TextArrays) -> list[int]:
    return text.derived("outer starts", lambda: [s.outer_start for s in text.sentences])


def without_open_quote(text: TextArrays, start: int, end: int) -> tuple[int, int]:
    """Narrow a stretch that stops inside a quotation: to before it, or else to after its mark."""
    marks, source = quotes(text), text.tokens.text
    opened = marks.start[(marks.start >= start) & (marks.start < end) & (marks.end >= end)]
    opened = np.append(opened, marks.unpaired[marks.unpaired == start])
    running = [mark for mark, last in marks.continued.items() if start <= mark < end <= last]
    opened = np.append(opened, np.array(running, dtype=int))
    if not len(opened):
        return start, end
    mark = int(opened.min())
    if before := source[start:mark].rstrip().rstrip(",:(").rstrip():
        return start, start + len(before)
    inside = source[mark:end].lstrip(source[mark]).lstrip()
    return (end - len(inside), end) if inside else (start, end)


def _quotations(text: TextArrays) -> dict[int, Quotation]:
    marks, starts = quotes(text), sentence_starts(text)
    stretches = sorted([*zip(marks.start.tolist(), marks.end.tolist()), *marks.continued.items()])
    by_sentence: dict[int, Quotation] = {}
    paragraphs: list[tuple[int, int]] = []
    opened = reached = -1
    for place, (start, end) in enumerate(stretches):
        if end <= reached:
            continue  # inside another
        opened, reached = opened if paragraphs else start, end
        paragraphs.append((bisect_right(starts, start) - 1, bisect_right(starts, end) - 1))
        if start in marks.continued and place + 1 < len(stretches):
            continue
        speaker = _speaker(text, paragraphs[0][0], paragraphs[-1][1], opened, end)
        for first, last in paragraphs:
            # `"One," she said. "Two. Three." "Four` shares a sentence with the one before.
            if first in by_sentence and (first < last or by_sentence[first].first < first):
                first = by_sentence[first].first
            for sentence in range(first, last + 1):
                if sentence not in by_sentence or first < last:
                    by_sentence[sentence] = Quotation(first, last, speaker)
        paragraphs = []
    return by_sentence


def _speaker(text: TextArrays, first: int, last: int, start: int, end: int) -> int:
    source = text.tokens.text
    if first < 0 or _LETTER.search(source, text.sentences[first].start, start):
        return first
    if _LETTER.search(source, end + 1, text.sentences[last].end):
        return last
    if not text.position[first]:
        return -1
    return next(i for i in range(first - 1, -1, -1) if text.is_prose[i])


def _pair(text: TextArrays) -> Quotes:
    source = f" {text.tokens.text} "
    breaks = [s.outer_start for s in text.sentences if s.opens_paragraph]
    pairs: list[tuple[int, int]] = []
    unpaired: list[int] = []
    waiting: dict[str, int] = {}  # the open quotation of each kind
    continued: dict[int, int] = {}
    current = 0
    first, last = (text.sentences[0].outer_start, text.sentences[-1].end) if len(text) else (0, 0)
    for mark in _MARK.finditer(source, first, last + 2):
        sign, offset = mark.group(), mark.start() - 1
        kind = "single" if sign in _SINGLE else "angle" if sign in "«»" else "double"
        paragraph = bisect_right(breaks, offset)
        if paragraph != current:
            if kind in waiting and paragraph == current + 1 and offset == breaks[current]:
                continued.update(_left_open(text, waiting[kind], offset))
            unpaired += waiting.values()
            waiting, current = {}, paragraph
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
    return Quotes(start, end, np.array([*unpaired, *waiting.values()], dtype=int), continued)


def _left_open(text: TextArrays, start: int, next_start: int) -> dict[int, int]:
    """The quotation from `start` to the end of its paragraph, unless a document ends there."""
    following = bisect_right(sentence_starts(text), next_start) - 1
    is_same = following > 0 and text.document[following - 1] == text.document[following]
    return {start: text.sentences[following - 1].end - 1} if is_same else {}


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
