"""Source text made fit to read."""

import re

_CJK = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
# A wrap after a hyphen, or between characters of a script without spaces, stands for no space.
_TIGHT_WRAP = re.compile(rf"(?<=\w-)\r?\n(?!(?:and|or|to)\s)(?=\w)|(?<=[{_CJK}])\r?\n(?=[{_CJK}])")


def readable(text: str) -> str:
    """`text` on one line, with single spaces."""
    if "\n" in text and ("-\n" in text or "-\r" in text or not text.isascii()):
        text = _TIGHT_WRAP.sub("", text)
    return " ".join(text.split())
