"""Take a sentence out of its paper: drop what ties it there, or find that it cannot stand alone."""

import re
from typing import NamedTuple

from ...analysis.readability import cues
from ...lang.profile import profile
from ...structure.sentences import ends_sentence
from ..citations.marks import BRACKETED, IN_TEXT

GOOD, AFTER_ANOTHER, AFTER_ITS_OWN, LAST_RESORT = range(4)
"""Grades: a sentence can open the account of its paper; can follow any sentence of it; needs the
sentence that it follows in the paper; or will read badly anywhere."""
WORDS = range(8, 80)
LONG = 55  # words; such a sentence is too much for a short account
PAPER = r"(?:paper|article|work|study|report|note|chapter|thesis|survey|research|contribution)"

_POINTER = re.compile(
    r"\b(?:tables?|tab\.|fig(?:ure)?s?\.?|(?:sub)?sections?|sect?\.|equations?|eqn?s?\.?|chapters?"
    r"|algorithms?|theorems?|lemmas?|examples?|formula[es]?|footnotes?|appendix|steps?|rows?"
    r"|columns?|definition)[\s~]*(?:[(\\]|\d|(?-i:[A-Z]|[IVX]+)\b|\?\?)|§|\bappendix\b"
    r"|\b(?:this|next|previous|last|preceding|following|later|earlier|above) (?:sub)?(?:sections?"
    r"|tables?|figures?|equations?|examples?|formulas?)\b|\bin the (?:table|figure|equation)\b"
    r"|\bas follows\b|\bthe following\b|\b(?:above|below)\b(?! (?:\d|chance|the|a|an)\b)"
    r"|\b(?:presented|described|discussed|mentioned|shown|defined) (?:later|earlier|before|next)\b"
    r"|\b(?:first|second|third|final) section\b|\baforementioned\b"
    r"|\b(?:rest|remainder) of (?:the|this) (?:paper|article)"
    r"|\b(?:in|of|by|from|see|to) \(\d{1,2}[a-z]?\)",
    re.IGNORECASE,
)
_BACK_MATTER = re.compile(
    r"\b(?:thanks?|grateful|acknowledges?|(?:was|is) (?:\w+ )?(?:supported|funded) (?:in part )?by"
    r"|future (?:work|research)|in the future|we (?:plan|hope|intend|would like)|copyright"
    r"|proceedings of|permission to|let us|note that|recall that|we (?:can )?see)\b"
    r"|https?:|www\.|\w@\w+\.|©",
    re.IGNORECASE,
)
_DEBRIS = re.compile(r"[=∑∏∈∀∃∫≤≥→←⇒|�•]|\\[a-zA-Z]|\$[^$\d]*\$|[_^]\{|\(cid:|\?\w|\w\? [a-z]")
_RUN_ON = re.compile(
    r"[a-z\d] (?:We|The|In|This|Our|For|To) [a-z]|(?:[a-z]{2}|\))\.\d* ?[A-Z][a-z]"
    r"|[a-z] \d\.\d(?:\.\d)? [A-Z][a-z]+ [A-Z]"
    r"|\b(?:the|a|an|of|and|or|to|in|by|with|e\.g|i\.e|cf|vs)\s*\.$"
)
_GOVERNS_MARK = re.compile(
    r"(?:^|\b(?:in|by|of|from|to|with|see|and|or|as|like|unlike|following|than|on|e\.g\.|cf\.),?"
    r"|[,;])\s*$",
    re.IGNORECASE,
)
_SIGNPOST = re.compile(
    r"(?:(?:however|thus|hence|therefore|moreover|furthermore|further|finally|lastly|additionally"
    r"|also|first(?:ly)?|second(?:ly)?|third(?:ly)?|next|then|specifically|more specifically"
    r"|consequently|instead|indeed|overall|here|now|in (?:addition|particular|contrast|summary"
    r"|conclusion|short|fact|other words|this way)|to (?:this|that) end|as a result|by contrast"
    r"|on the other hand|nevertheless|to (?:summarize|conclude|sum up)|similarly|later"
    r"|(?:more )?recently|(?:more|most) (?:precisely|importantly)|importantly|unfortunately"
    r"|for (?:example|instance)|interestingly|notably|concretely|in general|besides|meanwhile"
    r"|(?:in order )?to (?:achieve|address|do|solve|overcome|tackle|remedy|alleviate|mitigate)"
    r" (?:so|this|that|(?:this|these|the aforementioned|the above|such) \w+)(?=,)"
    r"|(?:based on|motivated by|inspired by) (?:this|these|our) (?:finding|observation)s?(?=,))"
    r"(?:,\s*|\s+(?=we\b|in this\b))|(?:but|and|however|thus|therefore)\s+(?!,|far))+",
    re.IGNORECASE,
)
_LEANS = re.compile(
    r"(?:both|the (?:first|second|third|last))\b"
    rf"|(?:\S+ ){{0,7}}(?:these|both cases|such (?!as|that)|the (?:latter|former)|this"
    rf"(?! {PAPER})\b)",
    re.IGNORECASE,
)
_ASIDE = re.compile(r" \([^()]{2,40}\)")
_OPEN_HYPHEN = re.compile(r"(?<=\w-) (?!(?:and|or|to)\b)(?=\w)")
_TEX_NUMBER = re.compile(r"\$([\d.,]+%?)\$")
_FOOTNOTE = re.compile(r"(?<=[a-z)][.,])\d{1,2}(?=\s|$)")
_OWN_METHOD = re.compile(
    r"the (?:\w+ )?(?:approach|method|model|system|algorithm|framework|technique|program)\b",
    re.IGNORECASE,
)


class Screened(NamedTuple):
    text: str
    grade: int


def screen(sentence: str, english: bool = True) -> Screened | None:
    """The sentence without its citation marks and signposts; `None` if it is of no use."""
    sentence = _ASIDE.sub(lambda aside: "" if _POINTER.search(aside[0]) else aside[0], sentence)
    if _POINTER.search(without_signpost(sentence)) or _BACK_MATTER.search(sentence):
        return None
    plain = _TEX_NUMBER.sub(r"\1", sentence.replace("\\%", "%"))
    text = _without_marks(_OPEN_HYPHEN.sub("", _FOOTNOTE.sub("", plain)))
    if not text or IN_TEXT.search(text) or _is_debris(text):
        return None
    is_whole = ends_sentence(text) and not text.endswith("?") and not _RUN_ON.search(text)
    is_whole &= text.islower() or not (text[0].isdigit() or text.split()[0].islower())
    if not english:
        return Screened(text, GOOD if is_whole else LAST_RESORT)
    text = without_signpost(text)
    if not is_whole or len(text.split()) not in WORDS:
        return Screened(text, LAST_RESORT) if len(text.split()) > 2 else None
    if re.match("the authors?\\b", text, re.IGNORECASE):  # in a paper's body, other people
        return Screened(text, LAST_RESORT)
    continues = cues.continues(text) and not re.match(rf"(?i)(?:in )?this \w* ?{PAPER}", text)
    is_long = len(text.split()) > LONG
    if continues or is_long or _LEANS.match(text) or cues.loose_pronouns(text, _is_common):
        return Screened(text, AFTER_ITS_OWN)
    return Screened(text, AFTER_ANOTHER if _OWN_METHOD.match(text) else GOOD)


def needs_the_page(sentence: str) -> bool:
    """Whether it points at a table or the like, or is debris."""
    return _POINTER.search(sentence) is not None or _is_debris(sentence)


def without_signpost(sentence: str) -> str:
    """Without an opening such as "However," or "To this end,"."""
    signpost = _SIGNPOST.match(sentence)
    return sentence[signpost.end() :] if signpost else sentence


def _is_common(word: str) -> bool:
    return word.lower() in profile("en").stop_words


def _without_marks(sentence: str) -> str | None:
    """`None` if a mark is part of the grammar, as in "the method of [3]"."""
    if any(_GOVERNS_MARK.search(sentence[: m.start()][-12:]) for m in BRACKETED.finditer(sentence)):
        return None
    text = " ".join(BRACKETED.sub(" ", sentence).split())
    return re.sub(r" (?=[.,;:)](?:\s|$))", "", text)


def _is_debris(text: str) -> bool:
    """Formulas, rows of tables, and what is left when a PDF's symbols are lost."""
    if _DEBRIS.search(text) or text.count("(") != text.count(")") or text.count('"') % 2:
        return True
    if text.count("[") != text.count("]") or text.count("“") != text.count("”"):
        return True
    words = [word.strip(".,;:()") for word in text.split()]
    letters = sum(len(word) == 1 and word.isalpha() and word not in "aAI" for word in words)
    others = sum(not any(map(str.isalpha, word)) for word in words)
    return letters > 2 or letters + others > max(2, len(words) // 4)
