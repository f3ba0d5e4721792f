"""Which language a text is read as."""

import re
import unicodedata
from collections.abc import Iterable
from importlib.util import find_spec

import regex

from ..errors import SummarizerError
from .frequency import NEED_A_SEGMENTER, RARE, word_frequencies
from .profile import profile

AUTO, DEFAULT, ANY = "auto", "en", "xx"

_PLACES, _WINDOW = 5, 300  # a text is sampled at so many places, for so many characters each
_STOP_SHARE = 0.25  # English prose has about twice that
_LISTED_SHARE = 0.8  # of letters, in words that English has; French and Dutch reach about 0.6
_MARGIN = 12  # in log probability; a few words fit several languages about equally
_LEAD = 10  # letters; a borrowed word or two do not make a language
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_ADDRESS = re.compile(r"(?<!\S)\S*(?:://|\w@\w)[!-~]*")
_LIKE_ENGLISH = ("zxx", "pcm", "la")  # no language, a creole, and the Latin of medical notes
_SPACY_CODES = {"no": "nb", "wuu": "zh", "yue": "zh", "arz": "ar", "ary": "ar", "bs": "hr"}


def choose_language(lang: str | None, texts: Iterable[str]) -> str:
    """The code for `lang`; for none or "auto", the language of `texts`."""
    code = language_code(lang) if lang else AUTO
    return detect_language(*texts) if code == AUTO else code


def language_code(lang: str) -> str:
    """spaCy's code for a tag such as "FR", "fr-FR" or "pt_BR.UTF-8"."""
    if not isinstance(lang, str):
        raise SummarizerError(f"lang must be a code such as 'en', or 'auto', not {lang!r}.")
    code = re.split("[-_.]", lang.strip())[0].lower()
    # A user may have registered a language of their own under a longer name.
    return _SPACY_CODES.get(code, code) if code == AUTO or 2 <= len(code) <= 3 else lang


def detect_language(*texts: str) -> str:
    """English, unless the texts clearly are not. Most English is known without the detector,
    whose model takes longer to load than all else."""
    sample = _sample(texts)
    chunks = sample.lower().split()
    stops = sum(map(profile(DEFAULT).stop_words.__contains__, chunks))
    if stops > _STOP_SHARE * len(chunks) > 5 and len(sample.encode()) < 1.2 * len(sample):
        return DEFAULT
    # Names and acronyms are the same in every language.
    spelled = _WORD.findall(_ADDRESS.sub("", sample.lower() if sample.isupper() else sample))
    words = [word.casefold() for word in spelled if not word[0].isupper()]
    english = word_frequencies(DEFAULT)
    if _size(filter(english.__contains__, words)) >= _LISTED_SHARE * _size(words):
        return DEFAULT
    import py3langid

    ranking = py3langid.rank(sample)
    code, best = ranking[0]
    if best - dict(ranking)[DEFAULT] < _MARGIN or code in _LIKE_ENGLISH:
        return DEFAULT
    code = _SPACY_CODES.get(code, code)
    # The detector names some language for any jargon, so the words must bear it out.
    other = {} if code in NEED_A_SEGMENTER else word_frequencies(code)
    foreign = [w for w in words if other.get(w, 0 if other else RARE) > english.get(w, 0)]
    native = [w for w in words if english.get(w, 0) > other.get(w, 0)]
    if _size(foreign) <= _size(native) + _LEAD:
        return DEFAULT
    return code if find_spec(f"spacy.lang.{code}") else ANY


def _sample(texts: tuple[str, ...]) -> str:
    """From all over, since a text may open with a quotation or an abstract in another language."""
    text = " ".join(texts)
    step = max(len(text) // _PLACES, _WINDOW)
    gap = " " if step > _WINDOW else ""
    sample = gap.join(text[start : start + _WINDOW] for start in range(0, len(text), step))
    return unicodedata.normalize("NFC", sample.encode(errors="replace").decode())


def _size(words: Iterable[str]) -> int:
    """In letters. A character of Chinese, Japanese or Korean says as much as three."""
    return sum(len(word) * (3 if word > "\u3000" else 1) for word in words)
