"""The stem and the shape of a word, worked out once for each distinct word."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

import regex

from ..lang.profile import Profile, phrase_words, stemmer

STOP, CAPITAL, UPPER, DIGIT = 1, 2, 4, 8

_CORE = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?", regex.DOTALL)


@cache
def describer(lang: str) -> Callable[[str], tuple[str, str, int]]:
    """A function from a token's text to its lower-case form, term and flags.

    Punctuation and white space have the empty term.
    """
    stem = stemmer(lang)

    # Keyed by string: hashes do not outlive a memory zone.
    @lru_cache(maxsize=30_000)
    def describe(token: str) -> tuple[str, str, int]:
        if not token.isalnum():
            core = _CORE.search(token)
            if core is None:
                return "", "", 0
            token = core.group()
        form = unicodedata.normalize("NFKC", token).lower().replace("’", "'")
        flags = CAPITAL * token[0].isupper() | DIGIT * token[0].isdigit()
        flags |= UPPER * (len(token) > 1 and token.isupper())
        return form, stem(form) or form, flags

    return describe


def content_terms(phrase: str, language: Profile, keep_acronyms: bool = False) -> set[str]:
    described = map(describer(language.lang), phrase_words(phrase, language))
    return {
        term
        for form, term, flags in described
        if form not in language.stop_words or (keep_acronyms and flags & UPPER)
    }
