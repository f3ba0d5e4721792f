"""What differs from one language to the next."""

import warnings
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import regex
import spacy
import Stemmer
from spacy.language import Language

from ..errors import SummarizerError
from .en.abbreviations import ABBREVIATIONS, BEFORE_NUMBER, OPENERS, TITLES
from .unspaced import LongestMatch

MAX_CHARS = 20_000_000

_WORD_PART = regex.compile(r"[\p{L}\p{N}\p{M}]{2,}")
_WITHOUT_SPACES = {"zh", "ja", "th"}
_UNSPACED_RUN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{6,}")
_KOREAN_ENDING = regex.compile(  # particles, and the forms of "do" and "be" that follow a noun
    r"(?<=\p{Hangul}{2})(?:들?(?:에서|에게|으로|부터|까지|[은는이가을를의에와과도로만]){1,2}|[하한할했합되된될됐입].{0,3})$"
)
_SNOWBALL_CODES = {"nb": "no", "nn": "no", "hr": "sr"}
# These write "3. Oktober".
_ORDINAL_DOT = {"cs", "da", "de", "et", "fi", "hr", "hu", "is", "lv", "nb", "sk", "sl", "sr", "tr"}


@dataclass(frozen=True)
class Profile:
    lang: str
    spaced: bool
    ordinal_dot: bool
    stop_words: frozenset[str]
    abbreviations: frozenset[str]
    openers: frozenset[str]
    """Words that, with a capital, start a new sentence even after an abbreviation."""
    titles: frozenset[str] = TITLES
    before_number: frozenset[str] = BEFORE_NUMBER


@cache
def profile(lang: str) -> Profile:
    try:
        defaults: Any = spacy.util.get_lang_class(lang).Defaults
    except ImportError:  # a Doc on a bare Vocab has no language
        defaults = Language.Defaults
    stop_words = frozenset(defaults.stop_words)
    known = {word[:-1] for word in defaults.tokenizer_exceptions or () if word.endswith(".")}
    return Profile(
        lang=lang,
        spaced=lang not in _WITHOUT_SPACES,
        ordinal_dot=lang in _ORDINAL_DOT,
        stop_words=stop_words,
        abbreviations=frozenset(known) | (ABBREVIATIONS if lang == "en" else frozenset()),
        openers=OPENERS if lang == "en" else stop_words,
    )


def warn_if_unspaced(text: str, language: Profile) -> None:
    """Read as a language with spaces, Chinese has so few words that all of it fits a budget."""
    sample = text[:2000]
    if not language.spaced or sample.isascii():
        return
    if 2 * sum(map(len, _UNSPACED_RUN.findall(sample))) > len(sample):
        warnings.warn(
            "This text has no spaces between its words, so they are miscounted. "
            "Set the language (lang, --lang or the pipeline's) to 'zh', 'ja' or 'th'.",
            stacklevel=2,
        )


def stemmer(lang: str) -> Any:
    """The language's Snowball stemmer as a function; words stay whole where there is none."""
    if lang == "ko":
        return partial(_KOREAN_ENDING.sub, "")
    try:
        return Stemmer.Stemmer(_SNOWBALL_CODES.get(lang, lang), 0).stemWord
    except KeyError:
        return str


@cache
def blank(lang: str) -> Language:
    """A shared pipeline that only tokenizes."""
    return new_blank(lang)


def new_blank(lang: str) -> Language:
    try:
        language = spacy.util.get_lang_class(lang)
    except ImportError:
        raise SummarizerError(
            f"spaCy has no language {lang!r}. Give a code such as 'en' or 'fr', or 'xx' for any."
        ) from None
    try:
        nlp = spacy.blank(lang)
        nlp.make_doc("a")  # the Korean tokenizer looks for its dictionary only now
    except ImportError:  # it needs a library that is not installed
        rules = spacy.registry.get("tokenizers", "spacy.Tokenizer.v1")()
        nlp = language(create_tokenizer=rules if profile(lang).spaced else LongestMatch)
    nlp.max_length = MAX_CHARS
    return nlp


def phrase_words(phrase: str, language: Profile) -> list[str]:
    """The words of a title or a query."""
    if not language.spaced or language.lang == "vi":  # whose words may have spaces in them
        return [token.text for token in blank(language.lang).make_doc(phrase)]
    # Tokenizers differ on "COVID-19" and "l'eau", so offer both the whole and its parts.
    return phrase.split() + _WORD_PART.findall(phrase)
