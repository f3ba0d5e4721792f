"""Line breaks in text extracted from pages, where no blank line marks a paragraph."""

import re
from collections import Counter

from ..lang.profile import Profile
from .sentences import ends_sentence

_CELL = re.compile(r"[-+(£$€]*\d[\d,./]*(?:%|m|bn|p|k|x)?\)?[%p]?|[-–—]|n/a|[£$€]['’]?(?:m|000)")
_INNER_CAPITAL = re.compile(r" (?:the|of|and|in|to|by|with|for|from|at|our|on) ([A-Z][\w-]*)")
_OPEN_NAME = re.compile(r" [a-z]+,? (?:the|of|in|to|by|for|at|our|this)(?: [A-Z][a-z]+){1,3}$")
_WRAP_WITH_SPACE = re.compile(r" \r?\n[a-z]")
_WRAP = re.compile(r"\n[a-z]")
_BULLETS = "•▪◦‣·●■►*"

FULL = 0.75  # of the neighbouring line's length
NUMBERS_IN_ROW = 0.6  # share of a line's words; the paper keeps lines with 40% of text


class Wraps:
    """Decides from one document's habits which of its line breaks are meant."""

    def __init__(self, text: str, language: Profile) -> None:
        self._stop_words = language.stop_words
        self._openers = language.openers - {"i"}
        self._words = Counter(text.split())
        self._names = Counter(_INNER_CAPITAL.findall(text))
        # Many typesetters leave the space at a wrap, and so none after a paragraph.
        spaced, wraps = (len(pattern.findall(text)) for pattern in (_WRAP_WITH_SPACE, _WRAP))
        self._wraps_keep_space = spaced > 0.9 * wraps

    def is_row(self, before: str, line: str, after: str) -> bool:
        if line[-1] in ".,;" or line[-1].isalpha() and line[-2:-1].isalpha():
            return False
        words = line.split()
        cells = [_CELL.fullmatch(word) is not None for word in words]
        numbers = sum(cells)
        if numbers < 2 or (words[-2] in "-–—" and words[-1][0] in "£$€"):
            return False
        is_mostly_numbers = numbers > NUMBERS_IN_ROW * len(words)
        if after[:1].islower() or self._is_open(before):  # in a sentence
            return is_mostly_numbers and numbers > 2
        return is_mostly_numbers or (cells[-1] and cells[-2])

    def is_break(self, before: str, line: str, space: bool, after: str) -> bool:
        """Whether `line` ends its block. `before` is "" if it also starts it."""
        if line.startswith(("www.", "http")) and line[-1] != "." and " " not in line:
            return not after[0].islower() or after.startswith("www.")
        if after[0].islower() or line in _BULLETS:
            return False
        if after[0] in _BULLETS or (line.startswith("Dear ") and len(line) < 32):
            return True
        first = after.split(None, 1)[0]
        room = FULL * max(len(before), min(len(after), 1.6 * len(before) or 120))
        is_full = len(line) + 1 + len(first) > room
        if ends_sentence(line):
            return not is_full or (self._wraps_keep_space and not space) or after[0] in "–-"
        if line[-1] in ":;":
            return after[0].isupper() or after[0] in "–-"
        if self._is_open(line):
            return line[-1].isalpha() and first.istitle() and first.lower() in self._openers
        if not is_full or (self._wraps_keep_space and not space and not before):
            return True
        if _OPEN_NAME.search(line) and first.istitle() and first.lower() not in self._openers:
            return False  # "at the Annual", "General Meeting"
        is_scrap = not line[0].isalpha() and len(line) < 20
        if not before and (line.istitle() or line.isupper() or is_scrap):
            return not (line.isupper() and after.isupper() and space)
        if first[0].isupper() and first != "I":
            return self._opens_sentence(first, after, bool(before))
        return not before and line.count(" ") < 3

    def _opens_sentence(self, first: str, line: str, in_paragraph: bool) -> bool:
        """Whether the capital of `first`, the first word of `line`, is not that of a name."""
        word = first.rstrip(",:")
        if word.lower() in self._openers:
            return True
        if not word.istitle() or "." in line[:20]:
            return False
        as_name, as_word = self._names[word], self._words[word.lower()]
        return as_word > 0 and not as_name if in_paragraph else as_word > 2 * as_name

    def _is_open(self, line: str) -> bool:
        """Whether `line` stops where no sentence or heading could."""
        return line[-1:] in tuple(",-&/(") or line[line.rfind(" ") + 1 :] in self._stop_words
