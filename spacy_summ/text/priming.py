"""A faster way to run spaCy's tokenizer, with the same tokens."""

from collections.abc import Callable
from functools import cache
from typing import Any

from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from ..lang.profile import blank

CACHED_WORDS = 200_000


@cache
def primed_tokenizer(lang: str) -> Callable[[str], Doc]:
    """spaCy stops filling its cache at a text's first special case, such as a line break or "'s",
    and then works out each word anew at every use. So show it the new words once, beforehand."""
    tokenizer: Any = blank(lang).tokenizer
    if type(tokenizer) is not Tokenizer:
        return tokenizer
    tokenizer.max_cache_size = CACHED_WORDS
    special = set(tokenizer.rules or ())
    seen = set(special)

    def is_plain(word: str) -> bool:
        core = word.strip('"“”`(),.;:!?')
        return core.replace("-", "").isalnum() and not {core, f"{core}."} & special

    def tokenize(text: str) -> Doc:
        if len(seen) < CACHED_WORDS:
            new = set(text.split()) - seen
            seen.update(new)
            # Bare words come first: they cannot hide a special case that stops the caching.
            tokenizer(" ".join(sorted(filter(is_plain, new), key=str.isalpha, reverse=True)))
        return tokenizer(text)

    return tokenize
