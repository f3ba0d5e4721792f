"""URLs, e-mail addresses, phone numbers, dates and times in cleaned text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)"
)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_ORDINAL = rf"{_DAY}(?:st|nd|rd|th)?"
_YEAR = r"(?:1[89]|20)\d\d"
_NUMBER_ENDS = r"(?![\w%]|[.,]\d)"
_PATTERNS = {
    "url": r"(?:https?://|www\.)[^\s<>\"“”]*[^\s<>\"“”.,;:!?)\]’']",
    "email": r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+",
    "date": rf"(?:{_ORDINAL} {_MONTH}(?:,? {_YEAR})?|{_MONTH} (?:{_ORDINAL},? )?{_YEAR}"
    rf"|{_MONTH} {_ORDINAL}|{_YEAR}-[01]\d-[0-3]\d|{_DAY}/{_DAY}/(?:{_YEAR}|\d\d)"
    rf"|{_DAY}\.{_DAY}\.{_YEAR}){_NUMBER_ENDS}",
    "time": r"(?:(?:1[0-2]|0?\d)(?:[:.][0-5]\d)? ?(?:[ap]\.m\.|[ap]m|[AP]M|noon)"
    rf"|(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?){_NUMBER_ENDS}",
    # With a country code, a trunk zero or an American area code, unlike a row of amounts.
    "phone": r"(?:\+\d{1,3}[ -]?(?:\(\d{1,4}\) ?)?\d(?:[ -]?\d){6,11}"
    r"|\(?0[1-9]\d{0,3}\)?[ -]\d{3,4}[ -]?\d{3,4}"
    rf"|(?:\(\d{{3}}\) |(?:1-)?\d{{3}}-)\d{{3}}-\d{{4}}){_NUMBER_ENDS}",
}
_MARK = re.compile(
    r"(?<![\w.,£$€@/])(?:" + "|".join(f"(?P<{k}>{p})" for k, p in _PATTERNS.items()) + ")"
)
_HINT = re.compile(r"[\d@]|www\.|://")


class Mark(NamedTuple):
    kind: str
    start: int
    end: int


def marks(text: str) -> Iterator[Mark]:
    if _HINT.search(text):
        for match in _MARK.finditer(text):
            yield Mark(match.lastgroup or "", *match.span())
