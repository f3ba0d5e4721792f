"""From the characters of a page to runs of words, with their place and type."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, repeat
from typing import Any

import numpy as np

from ...structure.typeset import Line, is_emphatic
from .direction import RIGHT_LETTER, in_reading_order, left_to_right, runs_leftward

# In heights of the type.
SPACE = 0.14  # a gap that parts two words, even if the file has no space there
WIDE = 0.65  # one that may part two columns
WIDEST_SPACE = 2.0  # in justified text
SAMPLES = 15  # characters that tell which way a page's text runs
MOST_ACCENTS = 500  # on a page

RAISED = str.maketrans(
    "0123456789()+-−abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾⁺⁻⁻ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
)
_ORDINAL = re.compile("(?<=\\d)(?:ˢᵗ|ⁿᵈ|ʳᵈ|ᵗʰ)")
_BLANKS = np.array([0, 9, 10, 13, 32, 0xA0, *range(0x2000, 0x200C), 0x202F, 0x3000, 0xFEFF])
_LEADER = re.compile(r"(?:[._·] ?){5,}|(?:… ?){2,}")
_SAME_SHAPES = [*range(0x2E80, 0x2FD6), *range(0xF900, 0xFDFC), *range(0xFE70, 0xFEFD)]
_SPELLING = {
    **dict.fromkeys([*range(1, 32), *range(0x7F, 0xA0), 0xFFFE, 0xFFFF]),
    # A font has one shape for a ligature and its letters, and for a radical and its character.
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in _SAME_SHAPES},
    **str.maketrans(
        "⺠⻁⻄⻅⻆⻉⻋⻑⻓⻔⻘⻙⻚⻛⻜⻝⻡⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻱⻲⻳",
        "民虎西见角贝车長长门青韦页风飞食首马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙龜亀龟",
    ),
    0x02: "-",  # PDFium's mark for a hyphen at the end of a line
    0xAD: "-",  # a soft hyphen that was drawn
}
# TeX's fonts have their ligatures, quotes and dashes where control characters would be.
_TEX = dict(zip(b"\x10\x11\x15\x16\x1b\x1c\x1d\x1e\x1f", "“ ” – — ff fi fl ffi ffl".split()))  # noqa: SIM905
_OLD_TEX = dict(zip(b"\x0b\x0c\x0e\x0f", ("ff", "fi", "ffi", "ffl")))
_TEX_TEXT_FONT = re.compile(r"(ec|sf)[a-z]{2}\d{4}|cm(?:r|bx|ti|sl|ss)\d+", re.IGNORECASE)
_ACCENTS = dict(zip(map(ord, "´`¨ˆ˜¸ˇ˚"), "\u0301\u0300\u0308\u0302\u0303\u0327\u030c\u030a"))
_SPACE_BEFORE_STOP = re.compile(r"(?<=[\w%)”]) (?=[.,](?: |$)|\))")
_BOX_GETTER: Any = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_int, ctypes.c_void_p)


def runs(textpage: Any, raw: Any) -> tuple[list[Line], str]:
    """Those that lie in the page's main direction, and the text of the rest: tabs and stamps."""
    page = _Page(textpage, raw)
    lines = [page.line(start, end) for start, end in page.spans()] if page.index else []
    return [line for line in lines if line], "".join(page.turned).strip()


class _Page:
    """Arrays have an entry for each character that shows, placed as its reader holds the page."""

    def __init__(self, textpage: Any, raw: Any) -> None:
        self.raw, self.handle = raw, textpage.raw
        self.turned: list[str] = []
        self._matrix, self._name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        codes = _codes(textpage, raw)
        self._source = codes.tobytes().decode("utf-32-le", "surrogatepass")
        shows = ~np.isin(codes, _BLANKS)
        for leader in _LEADER.finditer(self._source):
            shows[leader.start() : leader.end()] = False
        index = np.flatnonzero(shows)
        self.index: list[int] = index.tolist()
        if not self.index:
            return
        sampled = self.index[:: len(index) // SAMPLES + 1]
        self.turns = Counter(self._turns(i) % 4 for i in sampled).most_common(1)[0][0]
        self._upright = (1, -1j, -1, 1j)[self.turns]
        sides = np.nan_to_num(_boxes(self.handle, raw, self.index).astype(float))
        corners = (sides[..., 0] + 1j * sides[..., 1]) * self._upright
        across, down = np.sort(corners.real), np.sort(-corners.imag)
        self.codes, kept = _with_accents(codes[shows], across, down)
        self.index = index[kept].tolist()
        (self.left, self.right), (self.top, self.bottom) = across[kept].T, down[kept].T
        self.height = np.maximum(self.bottom - self.top, 0.1)
        self.follows_blank = (np.diff(index, prepend=0) > 1)[kept]
        self.follows_space = self.follows_blank & (codes[index - 1] != 10)[kept]
        self.follows_space[1:] &= np.diff(np.flatnonzero(kept)) == 1  # else its gap decides
        self.has_leftward = bool(codes.max() > 0x58F and RIGHT_LETTER.search(self._source))
        self.is_mirrored = self.has_leftward and runs_leftward(self._source)
        if self.has_leftward:
            self._sort_rows(across[kept], down[kept])

    def _sort_rows(self, across: np.ndarray, down: np.ndarray) -> None:
        """A page that is read from the right is mirrored, so that its columns are in order too."""
        text = self.codes.tobytes().decode("utf-32-le", "surrogatepass")
        order, row = left_to_right(text, across, down)
        if self.is_mirrored:
            order, across = order[::-1][row[order[::-1]].argsort(kind="stable")], -across[:, ::-1]
        self.codes, self.index = self.codes[order], np.array(self.index)[order].tolist()
        self.left, self.right = across[order].T
        # The boxes of such letters are often tight, so each takes the height of its row.
        _, starts, row = np.unique(row[order], return_index=True, return_inverse=True)
        self.top = np.minimum.reduceat(down[order, 0], starts)[row]
        self.bottom = np.maximum.reduceat(down[order, 1], starts)[row]
        self.height = np.maximum(self.bottom - self.top, 0.1)
        word = np.cumsum(self.follows_blank)[order]
        gap = (self.left - np.roll(self.right, 1)) / self.height
        is_space = np.where(word != np.roll(word, 1), gap > SPACE / 2, gap > 2 * SPACE)
        self.follows_blank = self.follows_space = is_space

    def spans(self) -> Iterator[tuple[int, int]]:
        height = np.maximum(self.height, np.roll(self.height, 1))
        gap = (self.left - np.roll(self.right, 1)) / height
        shared = np.minimum(self.bottom, np.roll(self.bottom, 1)) - np.maximum(
            self.top, np.roll(self.top, 1)
        )
        is_new = shared < 0.4 * np.minimum(self.height, np.roll(self.height, 1))
        is_new |= self.right < np.roll(self.left, 1) - 0.5 * height
        is_new |= height > 2.2 * np.minimum(self.height, np.roll(self.height, 1))  # a drop capital
        is_new[0] = True
        row = np.cumsum(is_new) - 1
        # Letters that are spaced out leave gaps, but PDFium knows where their words end.
        is_tight = np.bincount(row, gap < SPACE / 2) > np.bincount(row) / 2
        is_tight &= not self.has_leftward
        is_space = self.follows_space | ((gap > SPACE) & (is_tight[row] | self.follows_blank))
        is_space &= ~is_new
        cuts = np.flatnonzero(is_new | self._parts_columns(gap, is_space, row)).tolist()
        self.word_starts = np.flatnonzero(is_space)
        spaced = np.insert(self.codes, self.word_starts, 32)
        self.text = spaced.tobytes().decode("utf-32-le", "surrogatepass")
        self.offset: list[int] = (np.arange(len(gap)) + np.cumsum(is_space)).tolist()
        return pairwise([*cuts, len(gap)])

    def _parts_columns(self, gap: np.ndarray, is_space: np.ndarray, row: np.ndarray) -> np.ndarray:
        """Wide gaps, less those of a loose line of justified text, whose gaps are all alike."""
        is_wide = is_space & (gap > WIDE)
        is_digit = (self.codes >= ord("0")) & (self.codes <= ord("9"))
        for loose in np.unique(row[is_wide & (gap < WIDEST_SPACE)]).tolist():
            in_row = slice(*row.searchsorted([loose, loose + 1]))
            gaps = np.sort(gap[in_row][is_space[in_row]])
            if len(gaps) > 2 and 5 * is_digit[in_row].sum() < in_row.stop - in_row.start:
                is_wide[in_row] &= gap[in_row] > min(1.8 * gaps[len(gaps) // 3], WIDEST_SPACE)
        return is_wide

    def line(self, start: int, end: int) -> Line | None:
        heights = self.height[start:end]
        usual = start + int(heights.argsort(kind="stable")[(end - start) * 6 // 10])
        if self._turns(self.index[usual]) != self.turns:
            self.turned.append(self._source[self.index[start] : self.index[end - 1] + 1])
            self.turned.append(" " * bool(self.follows_blank[end % len(self.index)]))
            return None
        size, baseline = self._size_and_baseline(usual)
        first = self.offset[start]
        text = self.text[first : self.offset[end - 1] + 1]
        is_high = self.bottom[start:end] < self.bottom[usual] - 0.15 * size
        for at in (start + np.flatnonzero(is_high)).tolist() if is_high.any() else ():
            glyph_size, glyph_baseline = self._size_and_baseline(at)
            if glyph_size < 0.87 * size and glyph_baseline < baseline - 0.15 * size:
                at = self.offset[at] - first
                text = text[:at] + text[at].translate(RAISED) + text[at + 1 :]
        if self.has_leftward:
            text = in_reading_order(text[::-1] if self.is_mirrored else text, self.is_mirrored)
        samples = [start + (end - start) * n // 6 for n in (1, 3, 5)] if " " in text else [usual]
        fonts = list(map(self._font, samples))
        font = fonts[0] if fonts[0] == fonts[-1] else fonts[len(fonts) // 2]
        lead = self._lead(start, end) if len(text) > 20 else 0
        fonts += [self._font(start), self._font(end - 1)] if lead else []
        left, right = float(self.left[start]), float(self.right[end - 1])
        lead = len(_spelled(text[:lead], font))
        text = _spelled(text, font)
        line = Line(text, left, baseline - size, max(left, right), baseline, font)
        return line._replace(fonts=frozenset(fonts), lead=lead) if text else None

    def _lead(self, start: int, end: int) -> int:
        font = self._font(start)
        if is_emphatic(font):
            first, last = self.word_starts.searchsorted([start + 1, end])
            for at in self.word_starts[first:last].tolist():
                if self._font(at) != font:
                    return self.offset[at] - self.offset[start] - 1
        return 0

    def _turns(self, index: int) -> int:
        """Quarter turns; 4 for slanted text, such as a watermark."""
        self.raw.FPDFText_GetMatrix(self.handle, index, self._matrix)
        turns = math.atan2(self._matrix.b, self._matrix.a) / (math.pi / 2)
        return round(turns) % 4 if abs(turns - round(turns)) < 0.15 else 4

    def _size_and_baseline(self, at: int) -> tuple[float, float]:
        index, height = self.index[at], float(self.height[at])
        self.raw.FPDFText_GetMatrix(self.handle, index, self._matrix)
        self.raw.FPDFText_GetCharOrigin(self.handle, index, self._x, self._y)
        nominal = self.raw.FPDFText_GetFontSize(self.handle, index)
        size = abs(nominal) * math.hypot(self._matrix.c, self._matrix.d)
        baseline = -(complex(self._x.value, self._y.value) * self._upright).imag
        return size if size > height / 4 else height, baseline  # a bitmap font has no true size

    def _font(self, at: int) -> str:
        self._name[0] = b"\0"
        self.raw.FPDFText_GetFontInfo(self.handle, self.index[at], self._name, 128, None)
        # A subset's prefix or suffix differs from page to page.
        return self._name.value.rpartition(b"+")[2].partition(b"~")[0].decode("latin-1")


def _codes(textpage: Any, raw: Any) -> np.ndarray:
    """One for each of PDFium's boxes. Its own string is far quicker, but may leave some out."""
    count = max(textpage.count_chars(), 0)
    whole = textpage.get_text_range(0, count, errors="replace") if count else ""
    if len(whole) == count and "\ufffd" not in whole:
        return np.frombuffer(whole.replace("\ufffe", "\x02").encode("utf-32-le"), "<u4")
    codes = np.fromiter(map(raw.FPDFText_GetUnicode, repeat(textpage.raw), range(count)), "<u4")
    return np.where(codes > 0x10FFFF, 32, codes)


def _boxes(handle: Any, raw: Any, characters: list[int]) -> np.ndarray:
    """Two corners of each. Plain addresses take half the time of a structure for each call."""
    boxes = np.zeros((len(characters), 2, 2), "float32")
    addresses = range(boxes.ctypes.data, boxes.ctypes.data + boxes.nbytes, boxes.strides[0])
    fill: Any = ctypes.cast(raw.FPDFText_GetLooseCharBox, _BOX_GETTER)
    list(map(fill, repeat(ctypes.cast(handle, ctypes.c_void_p)), characters, addresses))
    return boxes


def _with_accents(
    codes: np.ndarray, across: np.ndarray, down: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """TeX draws an accent over its letter. Gives the composed codes, and which are still there."""
    is_accent = np.isin(codes, list(_ACCENTS))
    kept = np.ones(len(codes), dtype=bool)
    for at in np.flatnonzero(is_accent)[:MOST_ACCENTS].tolist():
        x, y = across[at].mean(), down[at].mean()
        is_under = (across[:, 0] < x) & (x < across[:, 1]) & (down[:, 0] < y) & (y < down[:, 1])
        for under in np.flatnonzero(is_under & ~is_accent)[:1]:
            letter = chr(codes[under]).replace("ı", "i") + _ACCENTS[codes[at]]
            if len(letter := unicodedata.normalize("NFC", letter)) == 1:
                codes[under], kept[at] = ord(letter), False
    return codes[kept], kept


def _spelled(text: str, font: str) -> str:
    if not (text.isascii() and text.isprintable()):
        if tex := _TEX_TEXT_FONT.match(font):
            text = text.translate(_TEX if tex[1] else _OLD_TEX)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        text = text.translate(_SPELLING)
        text = _ORDINAL.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return _SPACE_BEFORE_STOP.sub("", text).strip()
