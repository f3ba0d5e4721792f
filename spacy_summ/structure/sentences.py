"""Find where sentences start, from punctuation alone."""

import re
from collections.abc import Iterator

from ..lang.en.abbreviations import NUMBERED, OPENERS
from ..lang.profile import Profile
from .abbreviations import CITATION, is_in_citation, is_indic_abbreviation

_SHORTEST_THAI, _NEARBY = 30, 300  # characters
_TERMINALS = ".!?…؟۔।॥։።\u037e"
_WIDE_TERMINALS = "。！？｡"
_CLOSERS = "\"'”’“‘»«)\\]」』）*_"
NOTE_MARK = r"\[(?:\d[\d,–\- ]{0,12}|(?:note|nb) \d{1,3}|[a-z ]{4,13} needed)\]"
_FOOTNOTE = rf"\s*{NOTE_MARK}|\[[a-z]\]|(?<=[a-z]{{4}}\.)\d{{1,2}}(?=\s+[A-Z][a-z])"
_TAIL = rf"(?:[{_CLOSERS}]|\s+(?:»|''|”|\))(?!\S)|{_FOOTNOTE})*"
_ANY_TERMINAL = f"[{_TERMINALS}{_WIDE_TERMINALS}]"
_END = re.compile(
    rf"({_ANY_TERMINAL}{_ANY_TERMINAL}*)"  # the engine skips ahead to a set, but not to a `+`
    rf"(?:(?<=[{_WIDE_TERMINALS}])[”’」』）]*\s*|({_TAIL})(\s*))"
)
_GREEK_END = re.compile(_END.pattern.replace(_TERMINALS, _TERMINALS + ";"))
_GREEK_QUESTION = re.compile(rf"[\u0370-\u03ff\u1f00-\u1fff][^;]{{0,20}};{_TAIL}$")
_LABEL = re.compile(rf"\b(?:{'|'.join(sorted(NUMBERED))})\s(?:\d{{1,2}}[A-Z]?|[IVX]{{1,3}})$", re.I)
_PLAIN_END = re.compile(r"\s([^\W_]{2,})$")
_PLAIN_START = re.compile(r"([^\W\d_]+)(?:['’][a-z]+)?,?\s")
_FINAL = re.compile(rf"{_ANY_TERMINAL}{_TAIL}$")
_NEXT_WORD = re.compile(r"[^\w.,;:!?)\]]{0,6}(\w+)(\.?)")
_LAST_WORD = re.compile(r"[\w.]*")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]")
# Thai has no stop, only a space, which it also puts around names and before some conjunctions.
_THAI_GAP = re.compile(
    r"(?<=[ก-ฮะ-ฺ็-์!?])(?<!ว่า)[ \t]+(?!และ|หรือ|ที่|ซึ่ง|ว่า|โดย|เพื่อ|เพราะ|แต่)(?=[ก-ฮเ-ไ][ก-๎]{7})"
)
_ATTRIBUTION = re.compile(r"(?:[A-Z][\w.]*\s+){1,3}(?:said|asked|says|asks|replied|shouted)\s*[.,]")


def ends_sentence(text: str) -> bool:
    """Whether `text` ends in a full stop or the like, perhaps inside closing marks."""
    if text[-1:] == ".":
        return True
    if text[-1:].isalnum():
        return False
    tail = text[-40:]
    return bool(_FINAL.search(tail) or (";" in tail and _GREEK_QUESTION.search(tail)))


def sentence_starts(text: str, start: int, end: int, language: Profile) -> Iterator[int]:
    """The offsets, after `start`, at which a sentence begins in one block of text."""
    if language.lang == "th":
        while gap := _THAI_GAP.search(text, start + _SHORTEST_THAI, end):
            yield (start := gap.end())
        return
    caseless = None
    for mark in (_GREEK_END if language.lang == "el" else _END).finditer(text, start, end):
        stop, following = mark.span()
        if following == end:
            break
        if mark[0] == ". " and _is_usual_end(text, start, stop, language):
            yield following
            continue
        caseless = text[start:end].islower() if caseless is None else caseless
        if _is_boundary(text, start, end, mark, language, caseless):
            yield following


def _is_usual_end(text: str, start: int, stop: int, language: Profile) -> bool:
    """A shortcut for most full stops: after a word that is no abbreviation, before a capital."""
    word = text[stop - 16 if stop > start + 16 else start : stop].rpartition(" ")[2]
    if len(word) < 4 or not word.isalpha() or not "A" <= text[stop + 2] <= "Z":
        return False
    if len(word) < 8 and CITATION.match(text, stop + 2, stop + 82):
        return False
    form, known = word.lower(), language.abbreviations
    return form not in known and word not in known and form not in language.titles


def _is_boundary(
    text: str, start: int, end: int, mark: re.Match, language: Profile, caseless: bool
) -> bool:
    stop, closers, space = mark.groups()
    if space is None:
        return True
    following = _NEXT_WORD.match(text, mark.end(), end)
    if following is None:
        return False
    word, dot = following.groups()
    if not space:
        return _lost_its_space(text, start, end, mark, language)
    lower_case = word.islower() and not caseless
    if stop != ".":
        return not lower_case and not (closers and _ATTRIBUTION.match(text, mark.end(), end))

    before = text[max(start, mark.start() - 16) : mark.start()]
    if "\u0900" <= before[-1:] <= "\u0dff" and not closers:
        has_danda = "।" in text[max(start, mark.start() - 500) : min(end, mark.end() + 500)]
        return not is_indic_abbreviation(before, has_danda, language)
    previous = _LAST_WORD.match(before[::-1]).group()[::-1]  # type: ignore[union-attr]
    if previous.lower() in language.titles and not closers:
        return False
    if previous.lower() in language.before_number and word[0].isdigit():
        return False
    if len(previous) <= 3 and not previous.islower() and _is_label(text, start, mark.start(), word):
        return False
    is_opener = word.istitle() and word.lower() in language.openers
    if previous.isdigit() and len(previous) <= 2:
        if (language.ordinal_dot and not is_opener) or mark.start() - len(previous) == start:
            return False
    elif _is_abbreviation(previous, language) and not closers:
        opens_quote = text[mark.end()] in '"“`'
        return (is_opener and not dot) or (opens_quote and word.istitle() and len(previous) > 1)
    elif not closers and is_in_citation(before, text[mark.end() : mark.end() + 80], language):
        return False
    # Before a lower-case word, a short word with a dot is more likely an unknown abbreviation.
    return not lower_case or (len(previous) > 4 and not closers)


def _is_label(text: str, start: int, stop: int, following: str) -> bool:
    """Whether the dot is that of "Item 7." or "Section 2A." before its title."""
    label = _LABEL.search(text, max(start, stop - 16), stop)
    if not label or following.lower() in OPENERS:
        return label is not None and label.start() == start
    return label[0].lower().startswith("item") or label.start() == start


def _lost_its_space(text: str, start: int, end: int, mark: re.Match, language: Profile) -> bool:
    """As in "closed in May.Nobody knew", but not in a name from code or an address."""
    before = _PLAIN_END.search(text, max(start, mark.start() - 30), mark.start())
    after = _PLAIN_START.match(text, mark.end(), end)
    if not before or not after or mark[2] or len(mark[1]) > 1 or not after[1].istitle():
        return False
    previous, word = before[1], after[1].lower()
    if previous.lower() in language.titles or _is_abbreviation(previous, language):
        return False
    around = text[max(start, mark.start() - _NEARBY) : min(end, mark.end() + _NEARBY)]
    if len(re.findall(rf"\b{previous}\.\w", around)) > 1:  # a package's name, as in "http.Handle"
        return False
    # "java.util.List" fails above; "the System.Console class" has two names.
    return word in language.stop_words or previous.islower() or previous.isdigit()


def _is_abbreviation(word: str, language: Profile) -> bool:
    is_listed = word in language.abbreviations or word.lower() in language.abbreviations
    return is_listed or (len(word) == 1 and word.isalpha()) or bool(_DOTTED.fullmatch(word))
