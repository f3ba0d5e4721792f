"""One message's own lines: what it says, apart from its greeting, signature and disclaimer."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise, takewhile
from typing import NamedTuple

from ..lang.en.conversation import DISCLAIMER, GREETING, SENT_FROM, SIGN_OFF
from .document import FURNITURE, ITEM, ROW, TURN
from .lists import list_starts
from .sentences import ends_sentence

_LONGEST_SIGNATURE = 20  # lines
_LONGEST_FOOTER = 5  # lines, of a mailing list
_LONGEST_SLOGAN = 100  # characters
_WRAPPED = 45  # characters; clients wrap at 60 or more, so a shorter line was ended on purpose

_NAMES = r"(?:[ ,]{1,2}(?-i:[A-Z])[\w.'’-]*+){0,3}"
_GREETING = re.compile(
    rf"{GREETING}(?: (?:all|everyone|team|folks|there|both))?{_NAMES}(?: ?[,!:–-]\s*|\.?$)"
    rf"|(?-i:[A-Z])\w+{_NAMES},$",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(rf"{SIGN_OFF}(?:[,.!]|,{_NAMES})?", re.IGNORECASE)
_SENT_FROM = re.compile(SENT_FROM, re.IGNORECASE)
_DISCLAIMER = re.compile(DISCLAIMER)
_CONTACT = re.compile(r"\w@\w|https?://|www\.|\+\d[\d ()-]{7}|\d{3}[ .-]\d{3,4}[ .-]\d{4}| \| ")
_POSTSCRIPT = re.compile(r"P\.? ?S\b", re.IGNORECASE)
_BULLET = re.compile(r"(?:[-*•]|\d{1,2}[.)])\s+(?=\S)")
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W\d_]+")


class Line(NamedTuple):
    number: int
    margin: int
    """Where its ">" marks start."""
    start: int
    text: str
    depth: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Passage(NamedTuple):
    kind: str
    lines: list[Line]
    mark: int = 0
    level: int | None = None


def passages(lines: Sequence[Line], sender: str | None) -> Iterator[Passage]:
    """`lines` are in order, with the blank ones, and without those of other messages."""
    paragraphs = _paragraphs(lines)
    furniture = {line for paragraph in paragraphs for line in _disclaimer(paragraph)}
    said = [line for line in lines if line.text and line not in furniture]
    rows = _rows(said)
    said = [line for line in said if line not in rows]
    furniture.update(_signature(said, sender))
    furniture.update(line for line in said if not any(map(str.isalnum, line.text)))
    greeting = _GREETING.match(said[0].text) if said else None
    if greeting and greeting.end() == len(said[0].text):
        furniture.add(said[0])
    kinds = dict.fromkeys(rows, ROW) | dict.fromkeys(furniture, FURNITURE)
    for paragraph in paragraphs:
        for kind, group in groupby(paragraph, kinds.get):
            alike = list(group)
            if kind == FURNITURE:
                yield Passage(kind, alike)
            elif kind == ROW:
                yield from (Passage(kind, [line], level=rows[line]) for line in alike)
            for run in () if kind else _runs(alike):
                bullet = _BULLET.match(run[0].text)
                mark = bullet or (greeting if run[0] == said[0] else None)
                yield Passage(ITEM if bullet else TURN, run, mark.end() if mark else 0)


def _rows(lines: list[Line]) -> dict[Line, int | None]:
    """Lines with as many cells as a neighbour, and their levels: 0 for column heads."""
    rows: dict[Line, int | None] = {}
    for line, below in pairwise(lines):
        if (gaps := _cell_gaps(line.text)) and gaps == _cell_gaps(below.text):
            is_over_figures = _DIGIT.search(below.text) and not _DIGIT.search(line.text)
            is_head = (gaps > 1 and is_over_figures) or not below.text.strip("|-: ")
            rows.setdefault(line, 0 if is_head else None)
            rows[below] = None
    return rows


def _cell_gaps(text: str) -> int:
    """A signature has bars too, between its addresses."""
    if text[0] == "|":
        return text.strip("|").count("|")
    return 0 if _CONTACT.search(text.replace("|", "")) else text.count("\t") or text.count(" | ")


def _paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    """Runs of lines whose numbers follow one another."""
    filled = enumerate(line for line in lines if line.text)
    runs = groupby(filled, lambda entry: entry[1].number - entry[0])
    return [[line for _, line in run] for _, run in runs]


def _runs(lines: list[Line]) -> Iterator[list[Line]]:
    """Lines that only wrap, together."""
    first, items = 0, list_starts([line.text for line in lines])
    for i in range(1, len(lines)):
        before, text = lines[i - 1].text, lines[i].text
        is_short = len(before) + len(text.split(None, 1)[0]) < _WRAPPED and before[-1] != ","
        is_in_list = before[-1] == ":" or ends_sentence(before) or _BULLET.match(lines[first].text)
        is_item = i in items or (_BULLET.match(text) and is_in_list)
        if is_item or (is_short and not text[0].islower()):
            yield lines[first:i]
            first = i
    yield lines[first:]


def _disclaimer(paragraph: list[Line]) -> list[Line]:
    """From the sentence with the first legal phrase, if there are several."""
    text = " ".join(line.text for line in paragraph).lower()
    phrases = list(_DISCLAIMER.finditer(text))
    if len({phrase[0] for phrase in phrases}) < 2:
        return []
    start = text.rfind(". ", 0, phrases[0].start()) + 1
    offsets = accumulate((len(line.text) + 1 for line in paragraph), initial=0)
    return [line for line, offset in zip(paragraph, offsets) if offset >= start]


def _signature(lines: list[Line], sender: str | None) -> list[Line]:
    """From a sign-off or the sender's name that no prose follows, else the closing addresses."""
    end = next((i for i, line in enumerate(lines) if i and _POSTSCRIPT.match(line.text)), None)
    lines = lines[:end]
    names = set(_WORD.findall((sender or "").lower()))
    start = len(lines)
    is_below_prose = True
    for i in reversed(range(max(len(lines) - _LONGEST_SIGNATURE, 0), len(lines))):
        text = lines[i].text
        is_footer = text.startswith("_" * 20) and len(lines) - i <= _LONGEST_FOOTER
        if is_footer and any(_CONTACT.search(line.text) for line in lines[i:]):
            start, is_below_prose = i, True
        elif text == "--" or (len(text) < _WRAPPED and _SENT_FROM.match(text) and is_below_prose):
            start = i
        elif _SIGN_OFF.fullmatch(text) and i and _is_card(lines[i + 1 :]):
            start, is_below_prose = i, True
        elif _is_prose(text):
            is_below_prose = False
        elif is_below_prose and i:
            is_name = _is_senders(text, names)
            is_apart = lines[i].number > lines[i - 1].number + 1 or ends_sentence(lines[i - 1].text)
            # In any language, a sign-off is a short line between a gap and the sender's name.
            is_signed = i + 1 < len(lines) and _is_senders(lines[i + 1].text, names)
            is_closing = is_signed and text.count(" ") < 4 and text[-1] not in ".?!:"
            is_contact = start == i + 1 and _CONTACT.search(text) and lines[i - 1].text[-1] != ":"
            if _SIGN_OFF.fullmatch(text) or ((is_name or is_closing) and is_apart) or is_contact:
                start = i
    return lines[start:]


def _is_senders(text: str, names: set[str]) -> bool:
    first = _WORD.search(text.lower())
    is_statement = " " in text and ends_sentence(text) and text.rsplit(None, 1)[-1].islower()
    return first is not None and first[0] in names and not is_statement


def _is_card(lines: list[Line]) -> bool:
    """A name and how to reach its owner, under which a slogan or legal words may stand."""
    card = list(takewhile(lambda line: not _is_prose(line.text), lines))
    rest = " ".join(line.text for line in lines[len(card) :])
    has_contact = any(_CONTACT.search(line.text) for line in card)
    is_slogan = has_contact and len(rest) < _LONGEST_SLOGAN
    return bool(card) and (is_slogan or _DISCLAIMER.search(rest.lower(), 0, 120) is not None)


def _is_prose(text: str) -> bool:
    if _SIGN_OFF.fullmatch(text):
        return False
    words = [word for word in text.split() if not _CONTACT.search(word)]
    plain = sum(word[0].islower() for word in words)
    return plain >= 4 or (plain >= 2 and ends_sentence(text)) or bool(_BULLET.match(text) and plain)
