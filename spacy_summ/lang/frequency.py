"""How common words are in a language at large."""

import gzip
from functools import cache
from importlib.metadata import distribution
from itertools import repeat
from pathlib import Path

import numpy as np
import srsly

RARE = 1e-7
EVERYDAY = 1e-5
_WORDFREQ_CODES = {"hr": "sh", "sr": "sh", "nn": "nb", "tl": "fil"}


@cache
def _frequencies(lang: str) -> dict[str, float]:
    """wordfreq's list, read as data: importing the package takes as long as ten summaries."""
    name = f"wordfreq/data/small_{_WORDFREQ_CODES.get(lang, lang)}.msgpack.gz"
    path = Path(str(distribution("wordfreq").locate_file(name)))
    if not path.is_file():
        return {}
    _, *bands = srsly.msgpack_loads(gzip.decompress(path.read_bytes()))
    found: dict[str, float] = {}
    for centibels, words in enumerate(bands):
        found.update(dict.fromkeys(words, 10 ** (-centibels / 100)))
    return found


def general_frequency(forms: list[str], lang: str) -> np.ndarray | None:
    """Each lower-case form's share of running text; `None` for a language without a list."""
    known = _frequencies(lang)
    if not known:
        return None
    return np.fromiter(map(known.get, map(str.casefold, forms), repeat(RARE)), float, len(forms))


def is_everyday(form: str, lang: str) -> bool:
    return _frequencies(lang).get(form, 0) > EVERYDAY
