"""Which of the slower patterns are worth trying on each sentence, by the words that it has."""

import numpy as np

from ...text.arrays import TextArrays
from .fragments import is_sure_verb
from .junk import CUE_WORDS

JUNK = (1 << 24) - 1  # the bits of `CUE_WORDS`
VERB = 1 << 24


def triggers(text: TextArrays) -> list[int]:
    bits = np.append(text.tokens.facts(_bits), [0])
    return np.bitwise_or.reduceat(bits, text.token_start).tolist()


def _bits(strings: list[str], forms: list[str], lang: str) -> np.ndarray:
    bits = [
        CUE_WORDS.get(form or text, 0) | VERB * (is_sure_verb(form) and text.islower())
        for text, form in zip(strings, forms)
    ]
    return np.array(bits, "int32")
