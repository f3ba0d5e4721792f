"""How common words are in a language at large."""

from functools import cache

import numpy as np

RARE = 1e-7
EVERYDAY = 1e-5
_WORDFREQ_CODES = {"hr": "sh", "sr": "sh", "nn": "nb", "tl": "fil"}


@cache
def _frequencies(lang: str) -> dict[str, float]:
    import wordfreq

    lang = _WORDFREQ_CODES.get(lang, lang)
    if lang not in wordfreq.available_languages("small"):
        return {}
    return wordfreq.get_frequency_dict(lang, "small")


def general_frequency(forms: list[str], lang: str) -> np.ndarray | None:
    """Each lower-case form's share of running text; `None` for a language without a list."""
    known = _frequencies(lang)
    if not known:
        return None
    return np.array([known.get(form) or known.get(form.casefold(), RARE) for form in forms])


def is_everyday(form: str, lang: str) -> bool:
    return _frequencies(lang).get(form, 0) > EVERYDAY
