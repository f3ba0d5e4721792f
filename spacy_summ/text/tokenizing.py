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
from spacy.vocab import Vocab

from ..lang.profile import new_blank

KEPT_WORDS = 50_000  # at about 650 bytes each
LONGEST_CHUNK = 100  # characters between spaces

_CACHED_CHUNKS = 200_000
_COLUMNS: list[Any] = [ORTH, SPACY, NORM]
_CHUNK = re.compile(r"\S+ ?|\s+")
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
            nlp.tokenizer = _Cached(nlp.tokenizer)
    nlp = copy(_pipelines[lang])  # shallow: only the limit is its own
    nlp.max_length = max_chars
    return nlp


def make_doc(nlp: Language, text: str) -> Doc:
    """`nlp.make_doc`, but spaCy's time for what stands between two spaces grows with the square
    of its length or worse. So a very long run of characters is cut where its kind changes."""
    has_rules = isinstance(nlp.tokenizer, Tokenizer | _Cached)
    if nlp.lang in _WITH_LIBRARIES and not has_rules:
        docs = [_spelled(nlp.make_doc(part), part) for part in _PART.findall(text) or [""]]
        return Doc.from_docs(docs, False, _FROM_LIBRARIES) if len(docs) > 1 else docs[0]
    long = _LONG_CHUNK.finditer(text) if has_rules else ()
    chunks = [chunk.span() for chunk in long if not _ADDRESS.fullmatch(chunk[0])]
    if not chunks:
        return nlp.make_doc(text)
    rows: list[Any] = []
    done = 0
    for start, end in [*chunks, (len(text), len(text))]:
        rows += nlp.make_doc(text[done:start]).to_array(_COLUMNS).tolist()
        done = end + text.startswith(" ", end)
        for part in _MARK_OR_WORD.finditer(text, start, end):
            rows.append((nlp.vocab.strings.add(part[0]), part.end() == end < done, 0))
    return _doc_of(nlp.vocab, np.array(rows, dtype="uint64"))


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


class _Cached:
    """spaCy stops filling its cache at a text's first special case, such as a line break or "'s",
    and then works out each word anew at every use. This keeps the tokens of every chunk."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self._spaced_rules = [rule for rule in tokenizer.rules or () if " " in rule.strip()]
        self._known: dict[str, bytes] = {}

    def __call__(self, text: str) -> Doc:
        is_full = len(self._known) > _CACHED_CHUNKS
        if is_full or any(rule in text for rule in self._spaced_rules):  # as is "EE. UU."
            return self._tokenizer(text)
        chunks = _CHUNK.findall(text)
        self._learn(list(set(chunks).difference(self._known)))
        rows = np.frombuffer(b"".join(map(self._known.__getitem__, chunks)), "uint64")
        return _doc_of(self._tokenizer.vocab, rows.reshape(-1, 3))

    def _learn(self, chunks: list[str]) -> None:
        words = [chunk for chunk in chunks if not chunk.isspace()]
        for space in filter(str.isspace, chunks):
            self._known[space] = self._tokenizer(space).to_array(_COLUMNS).tobytes()
        # No special case reaches across a form feed, and it is none itself.
        rows = self._tokenizer("".join(f"{word}\f" for word in words)).to_array(_COLUMNS)
        ends = np.flatnonzero(rows[:, 0] == self._tokenizer.vocab.strings["\f"]).tolist()
        for word, before, end in zip(words, [-1, *ends], ends):
            self._known[word] = rows[before + 1 : end].tobytes()


def _doc_of(vocab: Vocab, rows: np.ndarray) -> Doc:
    """From the `_COLUMNS` of its tokens."""
    doc = Doc(vocab, words=rows[:, 0].tolist(), spaces=rows[:, 1].astype(bool).tolist())
    norms: Any = rows[:, 2].copy()
    return doc.from_array([NORM], norms)
