"""Tokenize strings for `summarize`: quickly, in linear time and in flat memory."""

import gc
import re
from copy import copy
from typing import Any

import numpy as np
from spacy import util
from spacy.attrs import NORM, ORTH, SPACY
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from ..lang.profile import new_blank

KEPT_WORDS = 50_000  # at about 650 bytes each
LONGEST_CHUNK = 100  # characters between spaces

_CACHED_WORDS = 200_000
_LONG_CHUNK = re.compile(rf"(?<!\S)\S{{{LONGEST_CHUNK + 1},}}")
_ADDRESS = re.compile(r"[(<]?(?:https?://|www\.).{0,500}\w[/).,>]{0,3}")
_MARK_OR_WORD = re.compile(r"\w+|(\W)\1*")
_WITH_LIBRARIES = ("ja", "ko", "vi")
# Not the sentence starts, which would be those of the parts alone.
_FROM_LIBRARIES: list[Any] = ["NORM", "LEMMA", "TAG", "POS", "MORPH"]
_PART = re.compile(r"(?s).{1,4000}(?:\Z|[\n。])|.{1,4000}")  # Sudachi refuses long texts
_LETTERS = re.compile(r"[A-Za-z]+")
_NO_PREFIX = re.compile(r"[A-Za-z][^$]*")  # unlike "US$"
_NO_SUFFIX = re.compile(r"\D*[A-Za-z](?<!['’][sS])")  # unlike "10km"

_pipelines: dict[str, Language] = {}


def tokenizing(lang: str, max_chars: int) -> Language:
    """A pipeline that only tokenizes. A vocabulary never forgets a word, and a memory zone stops
    the tokenizer's cache, so one that has grown large gives way to a new one."""
    if lang in _pipelines and len(_pipelines[lang].vocab) > KEPT_WORDS:
        del _pipelines[lang]
        gc.collect()
    if lang not in _pipelines:
        _pipelines[lang] = nlp = _english() if lang == "en" else new_blank(lang)
        if type(nlp.tokenizer) is Tokenizer:
            nlp.tokenizer = _Primed(nlp.tokenizer)
    nlp = copy(_pipelines[lang])  # shallow: only the limit is its own
    nlp.max_length = max_chars
    return nlp


def make_doc(nlp: Language, text: str) -> Doc:
    """`nlp.make_doc`, but spaCy's time for what stands between two spaces grows with the square
    of its length or worse. So a very long run of characters is cut where its kind changes."""
    has_rules = isinstance(nlp.tokenizer, Tokenizer | _Primed)
    if nlp.lang in _WITH_LIBRARIES and not has_rules:
        docs = [_spelled(nlp.make_doc(part), part) for part in _PART.findall(text) or [""]]
        return Doc.from_docs(docs, False, _FROM_LIBRARIES) if len(docs) > 1 else docs[0]
    long = _LONG_CHUNK.finditer(text) if has_rules else ()
    chunks = [chunk.span() for chunk in long if not _ADDRESS.fullmatch(chunk[0])]
    if not chunks:
        return nlp.make_doc(text)
    tokens: list[Any] = []
    done = 0
    for start, end in [*chunks, (len(text), len(text))]:
        tokens += nlp.make_doc(text[done:start]).to_array([ORTH, SPACY, NORM]).tolist()
        done = end + text.startswith(" ", end)
        for part in _MARK_OR_WORD.finditer(text, start, end):
            tokens.append((part[0], part.end() == end < done, 0))
    words, spaces, norms = map(list, zip(*tokens))
    doc = Doc(nlp.vocab, words=words, spaces=list(map(bool, spaces)))
    column: Any = np.array(norms, dtype="uint64")
    return doc.from_array([NORM], column)


def _spelled(doc: Doc, text: str) -> Doc:
    """The Korean tokenizer drops line breaks, which would move every offset."""
    if doc.text == text:
        return doc
    return Doc(doc.vocab, *util.get_words_and_spaces([token.text for token in doc], text))


def _english() -> Language:
    return util.get_lang_class("en")(create_tokenizer=_english_tokenizer)


def _english_tokenizer(nlp: Language) -> Tokenizer:
    """spaCy's rules, whose slow patterns are not tried on words that cannot match them."""

    def unless(is_plain: re.Pattern, find: Any, nothing: Any = None) -> Any:
        return lambda text: nothing if is_plain.fullmatch(text) else find(text)

    rules: Any = nlp.Defaults
    return Tokenizer(
        nlp.vocab,
        rules=rules.tokenizer_exceptions,
        prefix_search=unless(_NO_PREFIX, util.compile_prefix_regex(rules.prefixes).search),
        suffix_search=unless(_NO_SUFFIX, util.compile_suffix_regex(rules.suffixes).search),
        infix_finditer=unless(_LETTERS, util.compile_infix_regex(rules.infixes).finditer, ()),
        token_match=rules.token_match,
        url_match=unless(_LETTERS, rules.url_match),
    )


class _Primed:
    """spaCy stops filling its cache at a text's first special case, such as a line break or "'s",
    and then works out each word anew at every use. So show it the new words once, beforehand."""

    def __init__(self, tokenizer: Any) -> None:
        tokenizer.max_cache_size = _CACHED_WORDS
        self._tokenizer = tokenizer
        self._special = set(tokenizer.rules or ())
        self._seen = set(self._special)

    def __call__(self, text: str) -> Doc:
        if len(self._seen) < _CACHED_WORDS:
            new = set(text.split()) - self._seen
            self._seen.update(new)
            # Bare words come first: they cannot hide a special case that stops the caching.
            plain = sorted(filter(self._is_plain, new), key=str.isalpha, reverse=True)
            self._tokenizer(" ".join(plain))
        return self._tokenizer(text)

    def _is_plain(self, word: str) -> bool:
        core = word.strip('"“”`(),.;:!?')
        return core.replace("-", "").isalnum() and not {core, f"{core}."} & self._special
