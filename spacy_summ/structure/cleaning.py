"""Source text made fit to read."""

import re
import unicodedata
from collections.abc import Container

from ..lang.frequency import RARE, general_frequency

_CJK = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
# A wrap after a hyphen, or between characters of a script without spaces, stands for no space.
_TIGHT_WRAP = re.compile(rf"(?<=\w-)\r?\n(?!(?:and|or|to)\s)(?=\w)|(?<=[{_CJK}])\r?\n(?=[{_CJK}])")
_BROKEN_WORD = re.compile(r"\b([^\W\d]{2,})-\r?\n\s*([a-zà-ÿ]{2,})\b")
_SOFT_HYPHEN = re.compile(r"\xad(?:[^\S\n]*\n\s*)?")
_UNPRINTED = re.compile(r"[\x00\u200b\ufeff]|\x1b\[[\d;]*m")  # with a terminal's colour codes
_CONTROL = re.compile("[\x01-\x08\x0e-\x1f\x7f-\x9f]")
_LIGATURE = re.compile(r"(\b\w*[ﬀ-ﬆ])(?: ([a-z]+))?")
_HAS_LIGATURE = re.compile("[ﬀ-ﬆ]")
_LONE_CAPITALS = frozenset("FPRTVWY")  # these overhang the next letter, which leaves a false gap
_KERNED = re.compile(r"(?<![\w&'’./-])([FPRTVWY]) ([a-z]+)\b")
_SPLIT_LIGATURE = re.compile(r"\b(Th|[A-Za-z]*f[fil]) ([a-z]+)\b")
_LETTER_SPACED = re.compile(r"(?<!\S)(?:[^\s\d] ){4,}[^\s\d](?!\S)")
_STRAY_SPACE = re.compile(
    r"(?<=^“) |(?<=[a-z][’']) (?=s\b)|(?<=[a-z]) (?=[.,](?: |$))|(?<=\d) (?=\.\d)"
)
_TWO_WORDS = re.compile(r"(?<![\w'’-])([A-Za-z][a-z]+) (?=([a-z]{2,})(?![\w'’-]))")

NO_CHANCE = 1000  # times as common as its halves would be side by side
COMMON = 1e-3  # share of running text
WHOLE_WORD = 0.1  # how common a rejoined word must be, beside the rarer of its parts


def readable(text: str) -> str:
    """`text` on one line, with single spaces, and without ligatures or control characters."""
    plain = text.isascii()
    if text.isprintable() and "  " not in text and (plain or not _HAS_LIGATURE.search(text)):
        return text.strip(" ")
    if not plain and "\xad" in text:
        text = _SOFT_HYPHEN.sub("", text)
    if "\n" in text and ("-\n" in text or "-\r" in text or not plain):
        text = _TIGHT_WRAP.sub("", text)
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join(_CONTROL.sub(" ", _UNPRINTED.sub("", text)).split())
    return _LIGATURE.sub(_spelled_out, text) if not plain and _HAS_LIGATURE.search(text) else text


def repaired(text: str, lang: str = "en") -> str:
    """Like `readable`, and with the words that typesetting split put together again."""
    if "-\n" in text or "-\r" in text:
        text = _BROKEN_WORD.sub(
            lambda match: _rejoined(match, f"{match[1]}-\n{match[2]}", lang), text
        )
    words = text.split()
    if 2.5 * len(words) > sum(map(len, words)) and len(words) > 4:
        text = _LETTER_SPACED.sub(lambda match: match[0].replace(" ", ""), text)
    text = readable(text)
    if not _LONE_CAPITALS.isdisjoint(words):
        text = _KERNED.sub(lambda match: _rejoined(match, match[0], lang), text)
    if "fi " in text or "fl " in text or "ff " in text or "Th " in text:
        text = _SPLIT_LIGATURE.sub(lambda match: _rejoined(match, match[0], lang), text)
    if text.startswith("“ ") or " ." in text or " ," in text or "’ s" in text or "' s" in text:
        text = _STRAY_SPACE.sub("", text)
    return text


def _rejoined(match: re.Match, otherwise: str, lang: str) -> str:
    head, tail = (unicodedata.normalize("NFKC", part) for part in match.groups())
    frequencies = general_frequency([(head + tail).lower(), head.lower(), tail.lower()], lang)
    if frequencies is None:
        return otherwise
    whole, *parts = frequencies
    is_broken = whole > RARE and whole > WHOLE_WORD * min(parts)
    # A word too rare for the list still gives itself away by an end that is no word.
    return head + tail if is_broken or (parts[1] <= RARE and len(tail) < 7) else otherwise


def _spelled_out(match: re.Match) -> str:
    whole = unicodedata.normalize("NFKC", match[0])
    return _rejoined(match, whole, "en") if match[2] else whole


def mended(text: str, lang: str = "en", known: Container[str] = ()) -> str:
    """Rejoin the words that lost their hyphen at a line's end: "member ship", "ac curacy".
    `known` has the document's own words in lower case, for those too rare for the lists."""
    pairs = list(_TWO_WORDS.finditer(text))
    forms = [form.lower() for pair in pairs for form in (pair[1], pair[2], pair[1] + pair[2])]
    frequencies = general_frequency(forms, lang)
    if frequencies is None:
        return text
    parts, done = [], 0
    for pair, (head, tail, whole) in zip(pairs, frequencies.reshape(-1, 3).tolist()):
        # Unlike "some times", the halves are far too rare to meet so often by chance.
        is_split = whole > RARE and whole > NO_CHANCE * head * tail and max(head, tail) < COMMON
        is_word = whole > RARE or (pair[1] + pair[2]).lower() in known
        if pair.start() >= done and (is_split or (is_word and min(head, tail) <= RARE)):
            parts += [text[done : pair.end(1)], pair[2]]
            done = pair.end(2)
    return "".join([*parts, text[done:]])
