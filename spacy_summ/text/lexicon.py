"""The stem and the shape of a word, worked out once for each distinct word."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

import regex

from ..lang.profile import Profile, phrase_words, stemmer

STOP, CAPITAL, UPPER, DIGIT = 1, 2, 4, 8

_CORE = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?", regex.DOTALL)


@cache
def description(lang: str) -> Callable[[str], tuple[str, str, int]]:
    """A function from a token's text to its lower-case form, term and flags.

    Punctuation and white space have the empty term.
    """
    stem = stemmer(lang)

    def describe(token: str) -> tuple[str, str, int]:
        if not token.isalnum():
            core = _CORE.search(token)
            if core is None:
                return "", "", 0
            token = core.group()
        if token.isascii():
            form = token.lower()
        else:
            form = unicodedata.normalize("NFKC", token).lower().replace("’", "'")
        flags = CAPITAL if token[0].isupper() else DIGIT if token[0].isdigit() else 0
        if len(token) > 1 and token.isupper():
            flags |= UPPER
        return form, stem(form) or form, flags

    return describe


@cache
def describer(lang: str) -> Callable[[str], tuple[str, str, int]]:
    """`description` with a memory, for words that are not a Doc's tokens."""
    return lru_cache(maxsize=10_000)(description(lang))


def content_terms(phrase: str, language: Profile) -> set[str]:
    described = map(describer(language.lang), phrase_words(phrase, language))
    return {term for form, term, _ in described if form not in language.stop_words}
