"""Styled text as plain text that says the same: 10⁶ is not 106, and what is struck out is gone."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from itertools import groupby

_RAISED = str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_EXPONENT = re.compile(r"[\d+\-−–=()]+")
_NOTE_MARK = re.compile(r"\[[^\]]*\]|[*†‡§¶]+")
_NOTE_NUMBERS = re.compile(r"[\d,–\- ]+|[a-z]")
_AFTER_WORD = re.compile(r"(?:[a-z]{4}|[%\]])$")
_POWERS = ("2", "3", "-1", "-2")
_ORDINALS = ("st", "nd", "rd", "th", "e", "er", "re", "ème", "o", "a", "º", "ª")
# The Symbol font draws these for the codes from "!" and from 0xA1. Word adds 0xF000 to a code.
_SYMBOLS = {
    base + code: character
    for base in (0, 0xF000)
    for first, characters in {
        0x21: "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾",
        0x61: "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0xA1: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
        0xF1: "⟩∫",
    }.items()
    for code, character in enumerate(characters, first)
}


class Style(Enum):
    PLAIN = auto()
    RAISED = auto()
    LOWERED = auto()
    GONE = auto()
    """Struck out, hidden, or the mark of a note."""


Run = tuple[Style, str]


def in_font(text: str, font: str | None) -> str:
    """What is seen of `text`: in the Symbol font, "m" is "μ"."""
    return text.translate(_SYMBOLS) if font and font.lower() == "symbol" else text


def plain_text(runs: Iterable[Run]) -> str:
    parts: list[str] = []
    is_after_gap = False
    for style, group in groupby((run for run in runs if run[1]), lambda run: run[0]):
        text = "".join(text for _, text in group)
        before = parts[-1][-4:] if parts else ""
        if style is Style.RAISED and (core := text.strip()):
            text = text.replace(core, _raised(core, before))
        elif style is Style.LOWERED and before[-1:].isdigit():
            text = text.translate(_LOWERED)
        if style is Style.GONE or not text:
            is_after_gap = True
            continue
        if is_after_gap and before.endswith(" ") and text[0] in " .,;:!?)":
            parts[-1] = parts[-1].rstrip(" ")
        parts.append(text)
        is_after_gap = False
    return "".join(parts)


def _raised(text: str, before: str) -> str:
    if _NOTE_MARK.fullmatch(text):
        return ""
    is_after_clause = before.rstrip().endswith((*".,;:!?”’\"'",))
    is_after_word = _AFTER_WORD.search(before) and text.replace("−", "-") not in _POWERS
    if _NOTE_NUMBERS.fullmatch(text) and (is_after_clause or is_after_word):
        return ""
    if _EXPONENT.fullmatch(text):
        return text.translate(_RAISED)
    if text == "TM":
        return "™"
    if text in _ORDINALS or not before.strip() or not any(map(str.isalnum, text)):
        return text
    return f"^{text}" if text.isalnum() else f"^({text})"
