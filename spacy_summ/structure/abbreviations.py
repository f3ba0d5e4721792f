"""Abbreviations that are in no list, known by their form and their company."""

import re
from bisect import bisect_right
from functools import cache, lru_cache

import regex

from ..lang.frequency import EVERYDAY, word_frequencies
from ..lang.profile import Profile

_COMMON = 3 * EVERYDAY  # as "act" and "bus" are, which are more often whole words
_CLIPPED = re.compile(r"(\S*)(?:\s+|^)[(\[]?([^\W\d_]{2,7})\Z")
CITATION = re.compile(
    r"(?:(?:[A-Z&][\w'’.]*+,?|[a-z]{1,5}\.)\s+){0,6}"
    r"(?:[§¶]|v\.\s|\(\w\)|[IVX]{2}|\d(?:[\d,.]*\d)?(?P<counted>%| [a-z]{3})?)"
)
_NUMBER = re.compile(r"[§¶\d(]|[IVX]+\b")
_DOTTED = re.compile(r"(?:& )?[A-Z]\w{0,6}\.")
_INDIC_WORD = regex.compile(r"(?r)[\u0900-\u0dff\u200c\u200d]+\Z")
_SYLLABLE = regex.compile(r"\X")


def is_in_citation(before: str, after: str, language: Profile) -> bool:
    """Whether the dot between them is like those of "Cal. Civ. Code § 1714": after the start of
    a longer word, in a run of names that leads to a number."""
    citation = CITATION.match(after)
    if not citation or not (match := _CLIPPED.search(before)):
        return False
    earlier, word = match.groups()
    is_chained = earlier.endswith(".") or bool(_DOTTED.match(after))
    is_opener = after.split(None, 1)[0].lower() in language.stop_words
    if not word[1:].islower() or is_opener or (citation["counted"] and not is_chained):
        return False
    frequency = word_frequencies(language.lang).get(word.lower(), 0)
    if word.islower():
        is_placed = frequency < EVERYDAY and bool(_NUMBER.match(after))
    else:
        is_placed = earlier != "the" and (frequency < _COMMON or is_chained or after[0] in "§¶")
    return is_placed and _is_clipped(word.lower(), language.lang)


def is_indic_abbreviation(before: str, has_danda: bool, language: Profile) -> bool:
    """These scripts have a stop of their own, the danda, and no capitals to go by."""
    match = _INDIC_WORD.search(before)
    if not match or match[0] in language.stop_words:
        return False
    is_verb = word_frequencies(language.lang).get(match[0], 0) > 50 * EVERYDAY
    return has_danda or (len(_SYLLABLE.findall(match[0])) == 1 and not is_verb)


@lru_cache(maxsize=2000)
def _is_clipped(form: str, lang: str) -> bool:
    """It has no vowel, or is the start of a commoner word, perhaps with its last letter."""
    frequencies, words = word_frequencies(lang), _sorted_words(lang)
    longer = words[bisect_right(words, form[:-1]) : bisect_right(words, form[:-1] + "\uffff")]
    is_start = any(
        word.startswith(form) or (word[-1] == form[-1] and form not in frequencies)
        for word in longer
        if frequencies[word] > frequencies.get(form, 0)
    )
    return is_start or (form.isascii() and set(form).isdisjoint("aeiouy"))


@cache
def _sorted_words(lang: str) -> list[str]:
    return sorted(word_frequencies(lang))
