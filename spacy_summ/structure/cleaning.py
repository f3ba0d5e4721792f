"""Source text made fit to read."""

import re

from .broken_words import closed_at_wraps, closed_in_line, unspaced, without_ligatures

CJK = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
# A wrap after a hyphen, or between characters of a script without spaces, stands for no space.
_TIGHT_WRAP = re.compile(
    rf"(?<=\w-)\r?\n(?!(?:and|or|to)\s)(?=\w)|(?<=[{CJK}])\r?[\n\f](?=[{CJK}])"
)
_SOFT_HYPHEN = re.compile(r"\xad(?:[^\S\n]*\n\s*)?")
_UNPRINTED = re.compile(r"[\x00\u200b\ufeff]|\x1b\[[\d;]*m")  # with a terminal's colour codes
_CONTROL = re.compile("[\x01-\x08\x0e-\x1f\x7f-\x9f]")
_HAS_LIGATURE = re.compile("[ﬀ-ﬆ]")
_STRAY_SPACE = re.compile(
    r"(?<=^“) |(?<=[a-z][’']) (?=s\b)|(?<=[a-z]) (?=[.,](?: |$))|(?<=\d) (?=\.\d)"
)


def readable(text: str) -> str:
    """`text` on one line, with single spaces, and without ligatures or control characters."""
    plain = text.isascii()
    if text.isprintable() and "  " not in text and (plain or not _HAS_LIGATURE.search(text)):
        return text.strip(" ")
    if not plain and "\xad" in text:
        text = _SOFT_HYPHEN.sub("", text)
    if "-\n" in text or "-\r" in text or not plain:
        text = _TIGHT_WRAP.sub("", text)
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join(_CONTROL.sub(" ", _UNPRINTED.sub("", text)).split())
    return without_ligatures(text) if not plain and _HAS_LIGATURE.search(text) else text


def repaired(text: str, lang: str = "en", is_kerned: bool = False) -> str:
    """Like `readable`, and with the words that typesetting split put together again.
    `is_kerned` says that the rest of its document has gaps after capitals."""
    text = closed_in_line(readable(unspaced(closed_at_wraps(text, lang))), lang, is_kerned)
    if text.startswith("“ ") or " ." in text or " ," in text or "’ s" in text or "' s" in text:
        text = _STRAY_SPACE.sub("", text)
    return text
