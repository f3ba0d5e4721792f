"""Right-to-left scripts. PDFium's own order of their letters depends on how a file drew them, and
has some words backwards, so the order is worked out from where the letters stand."""

import numpy as np
import regex

_RIGHT = r"\p{Bidi_Class=R}\p{Bidi_Class=AL}"
_LEFT = r"\p{Bidi_Class=L}"
RIGHT_LETTER, _LEFT_LETTER = regex.compile(f"[{_RIGHT}]"), regex.compile(_LEFT)
_NUMBER = r"%?\d(?:[\d.,:/٫٬-]*\d)?"
_LEFT_RUN = regex.compile(rf"\d*{_LEFT}(?:[^{_RIGHT}]*{_LEFT})?\d*|{_NUMBER}")
_RIGHT_RUN = regex.compile(rf"\p{{Mn}}*[{_RIGHT}](?:[^{_LEFT}]*[{_RIGHT}])?")
_MARK = regex.compile(r"\p{Mn}")
_BACKWARD_BRACKETS = regex.compile(r"^[^(]*\)[^()]*\(")


def runs_leftward(text: str) -> bool:
    return len(RIGHT_LETTER.findall(text)) > len(_LEFT_LETTER.findall(text))


def left_to_right(text: str, across: np.ndarray, down: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The order in which the characters stand in their rows, and the row of each. A vowel mark
    takes its letter's box, and goes to its left, so that it follows it when the text is turned."""
    is_mark = np.zeros(len(text), dtype=bool)
    is_mark[[mark.start() for mark in _MARK.finditer(text)]] = True
    letters = np.flatnonzero(~is_mark) if not is_mark.all() else np.arange(len(text))
    bottom, height = down[letters, 1], np.ptp(down[letters], axis=1)
    row = np.zeros(len(text), dtype=int)
    steps = abs(np.diff(bottom, prepend=bottom[0]))
    row[letters] = np.cumsum(steps > 0.7 * np.maximum(height, np.median(height)))
    middle = across.mean(axis=1) + 1j * down.mean(axis=1)
    for at in np.flatnonzero(is_mark).tolist():
        base = letters[abs(middle[letters] - middle[at]).argmin()]
        across[at], down[at], row[at] = across[base], down[base], row[base]
    return np.lexsort((~is_mark, across.mean(axis=1), row)), row


def in_reading_order(shown: str, is_leftward_page: bool) -> str:
    """A line's characters as they are read, from how they stand from left to right."""
    is_mixed = is_leftward_page and RIGHT_LETTER.search(shown) and shown[-1] not in ".?!"
    if not (runs_leftward(shown) or is_mixed):
        return _RIGHT_RUN.sub(lambda run: run[0][::-1], shown)
    text = _LEFT_RUN.sub(lambda run: run[0][::-1], shown[::-1])
    text = text.translate({40: 41, 41: 40}) if _BACKWARD_BRACKETS.search(text) else text
    return text.replace("( ", "(")
