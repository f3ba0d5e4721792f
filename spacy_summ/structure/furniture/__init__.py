"""Tell sentences from the text around them: datelines, bylines, headings and list marks."""

import re

from ...lang import parts
from ...lang.en.headings import DIVISION, OF_A_PICTURE
from ..document import CAPTION, CODE, FURNITURE, HEADING, NOTE, REFERENCE, ROW

# A sentence's label is one of these, or the kind of its block.
SENTENCE, BYLINE_LABEL, FRAGMENT = "sentence", "byline", "fragment"
NOT_PROSE = (HEADING, BYLINE_LABEL, ROW, FURNITURE, FRAGMENT, CODE, CAPTION, NOTE, REFERENCE)

MARKDOWN_HEADING = re.compile(r"#{1,6}\s")
BULLET = re.compile(
    r"(?:[-*+·–]|\(?\d{1,2}[.)]|\(?(?:[a-z]|[ivx]{2,4})\)|[a-h]\.)\s+|(?:[•▪◦‣●■►✲]\s*)+"
    r"|\d{1,2}(?:\.\d{1,2}){2,3}\.?\s+(?=[a-z])"
)

_NAME = r"[A-ZÀ-Þ][\w.'’-]*"
BYLINE = re.compile(
    rf"(?:By|BY|(?:Written|Reporting|Edited|Posted|Story) by):?\s+{_NAME}"
    rf"(?:[\s,/|]+(?:{_NAME}|and|for|in|the|of|de|van|von|\d+)){{1,12}}\.?"
)
_CREDIT = re.compile(
    r"(?:(?:Photo(?:graph)?|Image|Picture|Source|Credit|Author|Published|Updated)s?"
    r"(?: credit)?:|(?:Photo(?:graph)?|Illustration) (?:by|courtesy)\b"
    r"|Copyright (?:©|\(c\)|\d{4})|©|All rights reserved|https?://\S+$)"
)
_LATER_CREDIT = re.compile(r" (?:Image|Photo): [A-Z]")
_WHERE_AND_WHEN = rf"(?:,\s+(?:{_NAME}|\d{{1,4}})(?:\s+(?:{_NAME}|\d{{1,4}})){{0,3}}){{0,3}}"
_CAPITALS = r"[A-ZÀ-Þ][A-ZÀ-Þ.'’/-]+(?:\s+(?:[A-ZÀ-Þ][A-ZÀ-Þ.'’/-]*|de|del)){0,4}"
_PLACE = rf"{_NAME}(?:\s+{_NAME}){{0,3}}{_WHERE_AND_WHEN}"
_AGENCY = r"[(/][A-Z][\w.\s-]{1,24}[)/]"
_STATE_OR_DAY = r"(?:D\.C\.|[A-Z][a-z]{1,4}\.|[JFMASOND][a-z]{2,8}\.? \d{1,2}(?:, \d{4})?)"
_KNOWN_AGENCY = r"\((?:AP|AFP|UPI|CNN|Reuters|Xinhua|Bloomberg|dpa)\)"
_DASH = r"(?:[_-]\s|--|[—–])\s*"
# Without an agency, "NASA — America's space agency — said" must not pass for a dateline.
_NO_ASIDE = r"(?:(?=(?:The|An?|In|On|When|After)\s)|(?![^.]{0,45}(?:—|--)))"
DATELINE = re.compile(
    rf"(?:{_CAPITALS}(?:\s+{_AGENCY})?{_WHERE_AND_WHEN},?\s*"
    rf"(?:{_AGENCY}\s*(?:{_DASH}|:\s+)|{_DASH}{_NO_ASIDE})"
    rf"|(?:{_PLACE}\s*)?{_KNOWN_AGENCY}\s*(?:{_DASH}|:\s*)?"
    rf"|{_NAME}(?:\s+{_NAME}){{0,2}}(?:,\s+{_STATE_OR_DAY}){{1,2}}\s+{_DASH}{_NO_ASIDE}"
    rf"|{_CAPITALS},\s+{_NAME}\s+\d{{1,2}}:\s+)"
    r"(?=[\"'`“‘$£]*[A-ZÀ-Þ\d])"
)
_USUAL_START = re.compile(r"[\"“]|[A-Z][a-z']*+,? [a-z]")  # neither a dateline nor a list mark

_RESULT = re.compile(
    r"[A-Z][^.|]{2,90}? (?:up|down|(?:in|de)creased|improved|reduced|rose|fell|grew|growth of|of)"
    r" (?:by |to |at )?(?:[£$€]\d|\d[\d.]* ?(?:%|p\b|per ?cent|pence)).*[a-z%)]"
)
_FIELD = re.compile(r"([^\W\d]+(?:[ /-][^\W\d]+){0,3}): +(.*[^\s,])")


def body_start(text: str, start: int, end: int) -> int:
    """Where a sentence starts, after any dateline or list mark."""
    if _USUAL_START.match(text, start, end):
        return start
    prefix = BULLET.match(text, start, end) or DATELINE.match(text, start, min(end, start + 200))
    return prefix.end() if prefix and prefix.end() < end else start


def is_title_case(text: str) -> bool:
    long_words = [word for word in text.split() if len(word) > 4 and word[0].isalpha()]
    return bool(long_words) and all(word[0].isupper() for word in long_words)


def is_byline(text: str) -> bool:
    if len(text) >= 160:
        return False
    is_credit = _CREDIT.match(text) or (":" in text and _LATER_CREDIT.search(text))
    return bool(is_credit or BYLINE.fullmatch(text))


def is_caption(line: str) -> bool:
    """It lacks a full stop and stands over prose, as a heading does, but describes a picture."""
    return bool(parts.CAPTION.match(line) or OF_A_PICTURE.search(line) or is_byline(line))


def is_field(line: str) -> bool:
    """A label with its value, as "Severity: High". A title with a colon has a longer subtitle."""
    if not (match := _FIELD.fullmatch(line)) or DIVISION.match(line):
        return False
    label, value = match.groups()
    return value.count(" ") < 3 or value[0].isdigit() or (label.isupper() and not value.isupper())


def is_result(text: str) -> bool:
    """Such as "Revenue up 5% to £2m": a report's highlights often lack both bullet and stop."""
    return len(text) < 200 and _RESULT.fullmatch(text) is not None
