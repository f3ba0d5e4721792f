"""Which language a text is read as."""

import re
import warnings
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec

from ..errors import SummarizerError
from .profile import blank, profile

AUTO, DEFAULT, ANY = "auto", "en", "xx"

SAMPLE = 2000  # characters
_ENGLISH_SHARE = 0.25  # of stop words; English prose has about twice that
_CLEAR_SIZE = 80  # characters
# In log probability. A few words fit several languages about equally.
_SLIGHT, _CLEAR = 12, 60
_SPACY_CODES = {"no": "nb", "wuu": "zh", "yue": "zh", "arz": "ar", "ary": "ar", "bs": "hr"}


def choose_language(lang: str | None, texts: Iterable[str]) -> str:
    """The code for `lang`. "auto" is detected; none is English, with a warning if it is not."""
    if lang and (code := language_code(lang)) != AUTO:
        return code
    sample = _sample(texts)
    if lang:
        return _detect(sample, _SLIGHT)
    if (found := evident_language(sample)) not in (DEFAULT, ANY):
        warnings.warn(
            f"This text seems to be in {found!r}, and is read as English. "
            f"Set the language (lang or --lang) to 'auto' or {found!r}.",
            stacklevel=3,
        )
    return DEFAULT


def language_code(lang: str) -> str:
    """spaCy's code for a tag such as "FR", "fr-FR" or "pt_BR.UTF-8"."""
    if not isinstance(lang, str):
        raise SummarizerError(f"lang must be a code such as 'en', or 'auto', not {lang!r}.")
    code = re.split("[-_.]", lang.strip())[0].lower()
    # A user may have registered a language of their own under a longer name.
    return _SPACY_CODES.get(code, code) if code == AUTO or 2 <= len(code) <= 3 else lang


def evident_language(text: str) -> str:
    """English, unless `text` clearly is not. English is known without loading the detector."""
    sample = text[:SAMPLE]
    words = sample[: SAMPLE // 4].lower().split()
    stop_words = profile(DEFAULT).stop_words
    if len(sample) < _CLEAR_SIZE or sum(map(stop_words.__contains__, words)) > _ENGLISH_SHARE * len(
        words
    ):
        return DEFAULT
    return _detect(sample, _CLEAR, must_tokenize=False)


def _sample(texts: Iterable[str]) -> str:
    sample = ""
    for text in texts:
        sample += text[: 20 * SAMPLE].strip()[:SAMPLE] + " "
        if len(sample) >= SAMPLE:
            break
    return sample[:SAMPLE].encode(errors="replace").decode()


def _detect(sample: str, margin: float, must_tokenize: bool = True) -> str:
    import py3langid

    ranking = py3langid.rank(sample)
    (code, best), english = ranking[0], dict(ranking)[DEFAULT]
    if best - english < margin or code in ("zxx", "pcm"):  # no language; an English creole
        return DEFAULT
    code = _SPACY_CODES.get(code, code)
    if find_spec(f"spacy.lang.{code}") is None:
        return ANY
    return code if not must_tokenize or _can_read(code) else ANY


@cache
def _can_read(code: str) -> bool:
    """Without its own tokenizer, a language that spaces its words can use the general one."""
    try:
        blank(code)
    except SummarizerError:
        return not profile(code).spaced
    return True
