"""How common words are in a language at large, by wordfreq."""

from functools import cache, lru_cache
from itertools import repeat
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np

RARE = 1e-7
EVERYDAY = 1e-5
_WORDFREQ_CODES = {"hr": "sh", "sr": "sh", "nn": "nb", "tl": "fil"}
NEED_A_SEGMENTER = ("ja", "ko", "zh")
_LONGEST_WORD = 40


@cache
def word_frequencies(lang: str) -> dict[str, float]:
    import wordfreq  # as slow as a hundred summaries, and some methods never need it

    code = _WORDFREQ_CODES.get(lang, lang)
    has_list = code in wordfreq.available_languages("small")
    return wordfreq.get_frequency_dict(code, "small") if has_list else {}


def general_frequency(forms: list[str], lang: str) -> "np.ndarray | None":
    """Each lower-case form's share of running text; `None` for a language without a list."""
    import numpy as np  # the readers import this file, and `--help` must not wait for numpy

    known = word_frequencies(lang)
    if not known:
        return None
    shares = np.fromiter(map(known.get, map(str.casefold, forms), repeat(RARE)), float, len(forms))
    if lang not in NEED_A_SEGMENTER:
        for i in np.flatnonzero(shares == RARE).tolist():
            if not forms[i].isascii() and len(forms[i]) <= _LONGEST_WORD:
                shares[i] = known.get(_as_listed(forms[i], lang), RARE)
    return shares


def is_everyday(form: str, lang: str) -> bool:
    return word_frequencies(lang).get(form, 0) > EVERYDAY


@lru_cache(maxsize=20_000)
def _as_listed(form: str, lang: str) -> str:
    """The lists have Serbian in Latin letters, Romanian with commas below, and Arabic and Hebrew
    without vowel marks."""
    import wordfreq

    return " ".join(wordfreq.tokenize(form, lang, include_punctuation=True))
