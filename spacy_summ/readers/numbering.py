"""The numbers that a word processor or a browser gives to clauses, which the text refers to."""

import re
from collections.abc import Mapping
from typing import NamedTuple

LABEL_END = "\u2063"  # an invisible separator, between a paragraph's number and its text

_ROMAN = {1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl"}
_ROMAN |= {10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"}


class Level(NamedTuple):
    template: str
    """Such as "%1.%2", with a place for the number of each level, from 1."""
    style: str = "1"
    """"1", "a", "A", "i" or "I"."""
    start: int = 1


def next_label(levels: Mapping[int, Level], counts: dict[int, int], depth: int) -> str:
    """Count a paragraph at `depth` in the list that has these `levels` and `counts` so far."""
    counts[depth] = counts.get(depth, levels[depth].start - 1) + 1
    for deeper in [level for level in counts if level > depth]:
        del counts[deeper]

    def number(place: re.Match) -> str:
        level = levels.get(int(place[1]), Level(""))
        return numeral(counts.setdefault(int(place[1]), level.start), level.style)

    return re.sub(r"%(\d)", number, levels[depth].template[:100]).strip()


def number_in(values: Mapping[str, str], name: str, default: int) -> int:
    """The value of an attribute or a property, if it is a number of a sane size."""
    value = values.get(name, "").strip()
    return int(value) if value.isdecimal() and len(value) < 6 else default


def numeral(number: int, style: str) -> str:
    if style not in ("a", "A", "i", "I") or not 0 < number < 4000:
        return str(number)
    text = ""
    if style in "aA":
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        for value, letters in _ROMAN.items():
            times, number = divmod(number, value)
            text += letters * times
    return text.upper() if style.isupper() else text
