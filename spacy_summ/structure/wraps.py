"""Line breaks in text extracted from pages, where no blank line marks a paragraph."""

import re
from collections.abc import Iterator
from itertools import repeat

from ..lang.profile import Profile
from .sentences import ends_sentence

_CELL = re.compile(r"[-+(£$€]*\d[\d,./]*(?:%|m|bn|p|k|x)?\)?[%p]?|[-–—]|n/a|[£$€]['’]?(?:m|000)")
_BULLETS = "•▪◦‣·●■►*"

FULL = 0.75  # of the neighbouring line's length
NUMBERS_IN_ROW = 0.6  # share of a line's words; the paper keeps lines with 40% of text


def wraps_keep_space(text: str) -> bool:
    """Many typesetters leave the space at a wrap, and so none after a paragraph."""
    return len(re.findall(r" \r?\n[a-z]", text)) > 0.9 * len(re.findall(r"\n[a-z]", text))


def run_on_ends(
    lines: list[str], language: Profile, keeps_space: bool
) -> Iterator[tuple[int, bool]]:
    """The last line of each block, and whether it is a row. `lines` have their final spaces."""
    bare = [line.rstrip() for line in lines]
    following = [*bare[1:], ""]
    rows = [*map(_is_row, ["", *bare], bare, following, repeat(language)), True]
    before = ""
    for i, (line, after) in enumerate(zip(bare, following)):
        lacks_space = keeps_space and line == lines[i]
        is_end = rows[i] or rows[i + 1] or _is_break(before, line, after, lacks_space, language)
        if is_end:
            yield i, rows[i]
        before = "" if is_end else line


def _is_row(before: str, line: str, after: str, language: Profile) -> bool:
    if line[-1] in ".,;" or line[-1].isalpha() and line[-2:-1].isalpha():
        return False
    words = line.split()
    cells = [_CELL.fullmatch(word) is not None for word in words]
    numbers = sum(cells)
    if numbers < 2 or (words[-2] in "-–—" and words[-1][0] in "£$€"):
        return False
    is_mostly_numbers = numbers > NUMBERS_IN_ROW * len(words)
    if after[:1].islower() or _is_open(before, language):  # in a sentence
        return is_mostly_numbers and numbers > 2
    return is_mostly_numbers or (cells[-1] and cells[-2])


def _is_break(before: str, line: str, after: str, lacks_space: bool, language: Profile) -> bool:
    """Whether `line` ends its block. `before` is "" if it also starts it."""
    if after[0].islower() or line in _BULLETS:
        return False
    if after[0] in _BULLETS or line.startswith(("www.", "http", "Dear ")):
        return True
    first = after.split(None, 1)[0]
    room = FULL * max(len(before), min(len(after), 1.6 * len(before) or 120))
    is_full = len(line) + 1 + len(first) > room
    if ends_sentence(line):
        return not is_full or lacks_space or after[0] in "–-"
    if line[-1] in ":;":
        return after[0].isupper() or after[0] in "–-"
    opens_sentence = first.istitle() and first != "I" and first.lower() in language.openers
    if _is_open(line, language):
        return line[-1].isalpha() and opens_sentence
    is_title = lacks_space or line.istitle() or line.isupper() or line.count(" ") < 3
    return not is_full or opens_sentence or (is_title and not before)


def _is_open(line: str, language: Profile) -> bool:
    """Whether `line` stops where no sentence or heading could."""
    return line[-1:] in tuple(",-&/(") or line[line.rfind(" ") + 1 :] in language.stop_words
