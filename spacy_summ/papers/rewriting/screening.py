"""Take a sentence out of its paper: drop what ties it there, or find that it cannot stand alone."""

import re
from collections.abc import Container
from typing import NamedTuple

import regex

from ...analysis.readability import cues
from ...analysis.readability.referents import loose_pronouns
from ...analysis.trimming import without_signpost
from ...structure.broken_words import mended
from ...structure.sentences import ends_sentence
from ..citations.links import BRACKETED, IN_TEXT
from ..english import ties as en

GOOD, AFTER_ANOTHER, AFTER_ITS_OWN, LAST_RESORT = GRADES = range(4)
"""Grades: a sentence can open the account of its paper; can follow any sentence of it; needs the
sentence that it follows in the paper; or will read badly anywhere."""
WORDS = range(8, 80)
LONG = 55  # words; such a sentence is too much for a short account

_DEBRIS = regex.compile(
    r"[[\p{Sm}\p{Co}\U0001d400-\U0001d7ff⌈-⌋⟨⟩₀-ₜ�•¨´¸ˆ-˝]--[+<>~×±−≈∼]]|\s\p{M}|\\[a-zA-Z]"
    r"|\$[^$\d]*\$|[_^]\{|\(cid:|\?\w|\w\? [a-z]|\b\p{L} ?\([^()]* \d ?\)"
    # An index that has dropped to the line ("µi", "σ²i"), "F(t, a)", "x, >" and "C1, ..., Cn".
    r"|(?<!\d ?|\p{L})[µ\p{Greek}][²³]?[a-z\d]\b|\b\p{L}\(\p{L}[,)]|[<>] ?(?:[.,]|\p{L}\b)"
    r"|, ?(?:\.\.\.|…) ?,",
    regex.VERSION1,
)
_ASIDE = re.compile(r" \([^()]{2,40}\)")
_TEX_NUMBER = re.compile(r"\$([\d.,]+%?)\$")
_FOOTNOTE = re.compile(r"(?<=[a-z)][.,])\d{1,2}(?=\s|$)|(?:(?<=[a-z]{4})|(?<=[.,]) ?)[⁰¹²³⁴-⁹]+")


class Screened(NamedTuple):
    text: str
    grade: int


def screen(sentence: str, english: bool = True, known: Container[str] = ()) -> Screened | None:
    """The sentence without its citation marks and signposts; `None` if it is of no use. `known`
    has the words of its paper, by which split ones are mended."""
    if english:
        sentence = mended(sentence, "en", known)
    sentence = _ASIDE.sub(lambda aside: "" if en.POINTER.search(aside[0]) else aside[0], sentence)
    if en.POINTER.search(without_signpost(sentence)) or en.BACK_MATTER.search(sentence):
        return None
    plain = _TEX_NUMBER.sub(r"\1", sentence.replace("\\%", "%"))
    text = _without_marks(en.OPEN_HYPHEN.sub("", _FOOTNOTE.sub("", plain)))
    if not text or IN_TEXT.search(text) or _is_debris(text):
        return None
    is_whole = ends_sentence(text) and not text.endswith("?") and not en.RUN_ON.search(text)
    is_whole &= text.islower() or not (text[0].isdigit() or text.split()[0].islower())
    if not english:
        return Screened(text, GOOD if is_whole else LAST_RESORT)
    text = without_signpost(text)
    if not is_whole or len(text.split()) not in WORDS:
        return Screened(text, LAST_RESORT) if len(text.split()) > 2 else None
    if re.match("the authors?\\b", text, re.IGNORECASE):  # in a paper's body, other people
        return Screened(text, LAST_RESORT)
    continues = cues.continues(text) and not re.match(rf"(?i)(?:in )?this \w* ?{en.PAPER}", text)
    is_long = len(text.split()) > LONG
    if continues or is_long or en.LEANS.match(text) or loose_pronouns(text):
        return Screened(text, AFTER_ITS_OWN)
    return Screened(text, AFTER_ANOTHER if en.OWN_METHOD.match(text) else GOOD)


def needs_the_page(sentence: str) -> bool:
    """Whether it points at a table or the like, or is debris."""
    return en.POINTER.search(sentence) is not None or _is_debris(sentence)


def _without_marks(sentence: str) -> str | None:
    """`None` if a mark is part of the grammar, as in "the method of [3]"."""
    before = (sentence[: mark.start()][-12:] for mark in BRACKETED.finditer(sentence))
    if any(map(en.GOVERNS_MARK.search, before)):
        return None
    text = " ".join(BRACKETED.sub(" ", sentence).split())
    return re.sub(r" (?=[.,;:)]+(?:\s|$))", "", text)


def _is_debris(text: str) -> bool:
    """Formulas, rows of tables, and what is left when a PDF's symbols are lost."""
    is_unpaired = any(text.count(left) != text.count(right) for left, right in ("()", "[]", "“”"))
    if _DEBRIS.search(text) or is_unpaired or text.count('"') % 2:
        return True
    words = [word.strip(".,;:()") for word in text.split()]
    letters = sum(len(word) == 1 and word.isalpha() and word not in "aAI" for word in words)
    others = sum(not any(map(str.isalpha, word)) for word in words)
    return letters > 2 or letters + others > max(2, len(words) // 4)
