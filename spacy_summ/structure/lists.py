"""The items of plain text's lists, and how they nest."""

import re
from collections.abc import Sequence

from .document import ITEM, Block
from .furniture import BULLET

# A mark without its space. Before a figure or a small letter it may be a sign, and stays text.
TIGHT_BULLET = re.compile(
    r"(?:[-–+]|\*(?![^\n]{0,200}\*)|\d{1,2}[.)](?=[^\W\d]{2}))(?=[\w$£€\"“(])"
)
_CLAUSE = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,3})\.?\s+(?=[^\W\d])")
_GOES_ON = re.compile(r"[;,](?: \w{1,4})?$")
_ROMAN = re.compile(r"\(?[ivx]+[.)]")
_SYMBOLS = re.compile(r"\d+|[a-z]+")


def list_starts(lines: Sequence[str]) -> set[int]:
    """The lines of a paragraph that open with a tight mark. A wrap may put one there by chance."""
    marked = {i for i, line in enumerate(lines) if TIGHT_BULLET.match(line)}
    is_list = len(marked) > 1 and 5 * len(marked) > len(lines) - min(marked)
    return marked if is_list else {i for i in marked if lines[i - 1].endswith(":")}


class Lists:
    """Is shown a text's paragraphs in order."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._open: list[tuple[int, str]] = []  # the indent and the style of each level
        self._before = (0, 0)
        self._leading_clause = ""  # "5.1." after "5.1 The Tenant shall not:"

    def item(self, start: int, end: int) -> Block | None:
        text, before = self.text, self._before
        is_led_in, self._before = text.endswith(":", *before), (start, end)
        if text[start].isupper() and not self._leading_clause:  # most paragraphs
            self._open = []
            return None
        clause = _CLAUSE.match(text, start, end) if text[start].isdigit() else None
        is_under = self._leading_clause and clause and clause[1].startswith(self._leading_clause)
        if not is_under and (clause or self._leading_clause):
            self._leading_clause = f"{clause[1]}." if clause and text[end - 1] == ":" else ""
        mark = clause if is_under else BULLET.match(text, start, end)
        if mark and mark.end() < end:
            level = self._level(start, mark[0], is_led_in)
            return Block(start, end, ITEM, level, mark=len(mark[0]))
        if tight := TIGHT_BULLET.match(text, start, end):
            is_mark = text[tight.end()].isupper() and text[start] != "+"
            level = self._level(start, tight[0], is_led_in)
            return Block(start, end, ITEM, level, mark=len(tight[0]) * is_mark)
        if text[start].islower():  # a word processor's list, saved without its marks
            opens = is_led_in and _GOES_ON.search(text, max(end - 7, start), end)
            if opens or (self._open and _GOES_ON.search(text, max(before[1] - 7, 0), before[1])):
                return Block(start, end, ITEM, self._level(start, "", is_led_in))
        self._open = []
        return None

    def _level(self, start: int, mark: str, is_led_in: bool) -> int:
        """A list is inside another if it is indented, or has other marks and follows a colon."""
        margin = self.text[max(start - 40, 0) : start]
        indent = len(margin) - len(margin.rstrip(" \t"))
        style = _SYMBOLS.sub(lambda symbol: "1" if symbol[0].isdigit() else "a", mark.rstrip())
        levels = [level for level in self._open if level[0] <= indent]
        if _ROMAN.match(mark) and (is_led_in or levels[-1:] == [(indent, "i")]):
            style = "i"
        if (indent, style) in levels:
            del levels[levels.index((indent, style)) :]
        elif not is_led_in:
            levels = [level for level in levels if level[0] < indent]
        self._open = [*levels, (indent, style)]
        return len(self._open)
