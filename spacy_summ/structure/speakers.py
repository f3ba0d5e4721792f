"""The labels that name a speaker, as "Ann:" or "[10:05] <ann>" do."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy.lang.en.stop_words import STOP_WORDS

from ..lang.en.conversation import CHAT_NAME, FIELDS, HOSTS, PARTICLES, POSTS

CLOCK = r"\d{1,3}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?"

_LONGEST_NAME = 6  # words

_DAY = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}[.,]? (?:[^\W\d]{1,3} )?"  # as chats are exported
_SPAN = rf"(?P<time>{CLOCK}|(?(day)\d\d?\.\d\d|(?!)))(?: ?--?>? ?{CLOCK})?"
STAMP = rf"[\[(]?(?P<day>{_DAY})?{_SPAN}(?P<half>\s?[APap]\.?\s?[Mm]\b\.?)?[\])]?"
_LATER_STAMP = rf"[\[(]?(?P<later>{CLOCK})[\])]?"
_NAME = r"(?P<name>[^\s:：*#>|`•({-][^\n:：]{0,58}?)"
_ASIDE = r"(?: [(\[][^\d\n:][^\n:]{0,110}[)\]])?"
_CAPITAL = f"[{''.join(filter(str.isupper, map(chr, range(0x530))))}]"
_LINE = r"\n[ \t]*+"
_END = r"[ \t]*(?=\n)"
# Each starts with a line break, which the search for it runs through quickly.
BEFORE_COLON = re.compile(
    rf"{_LINE}(?=[^\n:：]{{1,170}}+[:：])(?:{STAMP}[ \t–-]+)?+\**{_NAME}{_ASIDE}"
    rf"(?:[ \t]+{_LATER_STAMP})?\**(?: ?:\**(?=\s)|：)(?:[ \t]*[\[(](?P<last>{CLOCK})[\])])?"
)
BEFORE_TIME = re.compile(
    rf"{_LINE}(?=[^\n:]{{1,170}}+:\d)\[?{_NAME}\]?{_ASIDE}[ \t|•–-]+{STAMP}{_END}"
)
AFTER_TIME = re.compile(rf"{_LINE}{STAMP}(?:[ \t|–-]+|[ \t]*\n){_NAME}{_ASIDE}{_END}")
IN_ANGLES = re.compile(rf"{_LINE}{STAMP} +<[ @+]*+(?P<name>[^\s<>]{{1,30}}) *+>(?= )")
ALONE = re.compile(
    rf"{_LINE}(?={_CAPITAL}[^\n]{{1,120}}+(?<![.?!:,])\n)"
    rf"(?P<name>(?:{_CAPITAL}[\w.'’-]*+ (?:{PARTICLES} )*){{0,3}}{_CAPITAL}[\w'’-]++)"
    rf"(?P<post>(?: [–—-]{{1,2}}|,) [^\n]{{2,90}}[^\n.?!:,\s]| \([^\n]{{2,90}}\))?{_END}"
)
PLAIN_NAME = re.compile(r"[^\W\d_](?:[\w.,'’&/#@ -]*\w)?|\+\d[\d ()-]+")
EVENT = re.compile(rf"\[?(?:{_DAY}{CLOCK}[^-\]]{{0,7}}[-\]]|{CLOCK}\]? (?:\*+|-!-)) ")
_UNPRINTED = re.compile(r"[\ufeff\xa0\u200e\u200f\u202a-\u202f\u2066-\u2069]|\x1b\[[\d;]*m")
_CHAT_NAME = re.compile(CHAT_NAME)
_WORD = re.compile(r"[^\W\d_]+")


class Label(NamedTuple):
    start: int
    end: int
    speaker: str
    time: float | None
    is_vouched: bool
    """By a time, a post or a host's title, which headings and fields do not have."""
    is_plain: bool
    """Names show a transcript if they are plain or recur. In one, any name starts a turn."""


def seconds(clock: str) -> float:
    parts = clock.replace(",", ".").split(":")
    return round(sum(float(part) * 60**i for i, part in enumerate(reversed(parts))), 3)


def padded(text: str) -> str:
    """With a line break on each side, and only one kind of them. Offsets are one higher."""
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    if not text.isascii() or "\x1b" in text:  # a terminal's colour codes
        text = _UNPRINTED.sub(lambda match: " " * len(match[0]), text)
    return f"\n{text}\n"


def find_labels(body: str, pattern: re.Pattern) -> Iterator[Label]:
    for match in pattern.finditer(body):
        fields = match.groupdict()
        name = " ".join(fields["name"].split())
        name = (chat[1] if (chat := _CHAT_NAME.fullmatch(name)) else name).strip("~[] ") or name
        clock = fields.get("time") or fields.get("later") or fields.get("last")
        words = name.lower().split()
        is_person = POSTS.isdisjoint(words) and (len(words) > 1 or name.lower() in HOSTS)
        is_plain = _is_name(name) and (pattern is not ALONE or is_person)
        is_timed = bool(clock) and pattern in (BEFORE_COLON, IN_ANGLES)
        is_plain |= is_timed and bool(fields["day"])
        if is_plain or (pattern is not ALONE and _may_be_name(name, is_timed)):
            is_time_of_day = fields.get("day") or fields.get("half")
            time = seconds(clock) if clock and not is_time_of_day else None
            is_vouched = bool(clock or fields.get("post") or name.lower() in HOSTS)
            start = match.end() - len(match[0].lstrip())
            yield Label(start, match.end(), name, time, is_vouched, is_plain)


def _is_name(name: str) -> bool:
    words = name.split()
    if len(words) > _LONGEST_NAME or not PLAIN_NAME.fullmatch(name):
        return False
    if len(words) > 2 and (words[0].islower() or words[-1].islower()):
        return False  # "She told the court:"
    letters = [word.lower() for word in _WORD.findall(name)]
    if len(letters) > 1 and len(letters[-1]) == 1:  # "Speaker A", but not "Option A"
        letters.pop()
    return not letters or letters[-1] not in FIELDS


def _may_be_name(name: str, is_timed: bool) -> bool:
    """Such as "Karim T.", "Tom Price", "4B" or "🌻": anything but a clause or a field."""
    words = name.split()
    is_clause = len(words) > 1 and any(w in STOP_WORDS for w in [words[0].lower(), *words[1:]])
    is_field = FIELDS.issuperset(_WORD.findall(name.lower()) or [name]) or "=" in name
    return len(words) <= _LONGEST_NAME and (is_timed or not (is_clause or is_field))
