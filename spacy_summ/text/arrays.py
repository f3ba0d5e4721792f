"""A Doc read once, into the arrays that every method shares."""

import zlib
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import SENT_START
from spacy.tokens import Doc, Span

from ..lang.profile import Profile, profile
from ..structure import furniture
from ..structure.cleaning import readable
from ..structure.document import Block
from .annotations import store_spans, stored_spans
from .blocks import by_source, complete_blocks, given_blocks
from .documents import Source, sources
from .lexicon import STOP, content_terms, describer
from .places import Places
from .segments import Segment, segments
from .tokens import Tokens, pipeline_starts, read_tokens

SENTENCES_KEY = "sentences"

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Words:
    """One entry for each word of each sentence. Punctuation is not a word."""

    token: np.ndarray
    sentence: np.ndarray
    term: np.ndarray
    flags: np.ndarray

    @cached_property
    def is_stop(self) -> np.ndarray:
        return (self.flags & STOP) > 0


@dataclass(frozen=True, eq=False)
class TextArrays(Places):
    """Arrays have one entry a sentence. Headings, bylines and table rows count as sentences
    here, with `is_prose` false. It holds no reference to its Doc, so the two die together."""

    language: Profile
    tokens: Tokens
    token_start: np.ndarray
    token_end: np.ndarray
    words: Words
    terms: list[str]
    forms: list[str]
    """The lower-case form of each of `tokens.strings`."""
    _derived: dict = field(default_factory=dict)

    def derived(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Remember an analysis for as long as these arrays live."""
        if key not in self._derived:
            self._derived[key] = compute()
        return self._derived[key]

    @cached_property
    def is_prose(self) -> np.ndarray:
        """Real sentences; or, in a text that has none, the next best thing."""
        labels = np.array([sentence.label for sentence in self.sentences], dtype=str)
        has_words = self.word_count > 0
        for mask in (labels == furniture.SENTENCE, labels == furniture.HEADING, has_words):
            if (mask & has_words).any():
                return mask & has_words
        return np.ones(len(self), dtype=bool)

    @cached_property
    def checksum(self) -> int:
        """Of the blocks."""
        return zlib.crc32(repr([block[:3] for block in self.blocks]).encode())

    @cached_property
    def word_count(self) -> np.ndarray:
        return np.bincount(self.words.sentence, minlength=len(self))

    @cached_property
    def paragraph(self) -> np.ndarray:
        return np.cumsum([sentence.opens_paragraph for sentence in self.sentences], dtype=int) - 1

    @cached_property
    def position(self) -> np.ndarray:
        """How many prose sentences come before this one in its document."""
        before = np.cumsum(self.is_prose) - self.is_prose
        return before - before[np.searchsorted(self.document, self.document)]

    @cached_property
    def reading_rank(self) -> np.ndarray:
        """Each sentence's place by date, then position. Documents without a date come last."""
        dates = [source.date or "~" for source in self.sources]
        by_date = np.argsort(np.argsort(dates, kind="stable"))
        return np.argsort(np.argsort(by_date[self.document], kind="stable"))

    @cached_property
    def wording(self) -> np.ndarray:
        """A number that repeats of a sentence share, whatever their case and punctuation."""
        seen: dict[Any, int] = {}
        data, size = self.words.term.tobytes(), self.words.term.itemsize
        ends = (np.cumsum(self.word_count) * size).tolist()
        keys = (data[a:b] or s.text for a, b, s in zip([0, *ends], ends, self.sentences))
        return np.array([seen.setdefault(key, i) for i, key in enumerate(keys)], dtype=int)

    @cached_property
    def term_number(self) -> dict[str, int]:
        return {term: number for number, term in enumerate(self.terms)}

    def numbers_of(self, terms: Iterable[str]) -> np.ndarray:
        """The numbers of those of `terms` that the text has, in ascending order."""
        known = self.term_number
        return np.array(sorted({known[term] for term in terms if term in known}), dtype=int)

    def terms_in(self, phrase: str) -> np.ndarray:
        """Those of the text's terms that are content words of `phrase`, such as a title."""
        return self.numbers_of(content_terms(phrase, self.language))

    def spans(self, doc: Doc) -> list[Span]:
        offsets = zip(self.token_start.tolist(), self.token_end.tolist(), self.sentences)
        return [Span(doc, start, end, label=sentence.label) for start, end, sentence in offsets]


_cache: "WeakKeyDictionary[Doc, tuple[Any, TextArrays]]" = WeakKeyDictionary()


def text_arrays(doc: Doc) -> TextArrays:
    """The arrays of `doc`, rebuilt only if its tokens, documents, blocks or sentences changed."""
    is_start = doc.to_array(SENT_START).astype("int8")
    documents, given = sources(doc), given_blocks(doc)
    state = (is_start.tobytes(), documents)
    group = sorted((span.start, span.end) for span in sentence_group(doc))
    (known_state, known_blocks, known_group), arrays = _cache.get(doc, ((None,) * 3, None))
    if (
        arrays is None
        or known_state != state
        or known_group not in (None, group)
        or given not in (known_blocks, arrays.blocks)
    ):
        arrays = _read(doc, documents, given, is_start)
        _cache[doc] = (state, given, None), arrays
    own = list(zip(arrays.token_start.tolist(), arrays.token_end.tolist()))
    if group and group != own and _fitting_sentences(doc, arrays):
        arrays = _regroup(doc, arrays)
        _cache[doc] = (state, given, group), arrays
    return arrays


def sentence_group(doc: Doc) -> Sequence[Span]:
    """`doc.spans["sentences"]`; empty if tokens were merged or split since we made it."""
    return stored_spans(doc, SENTENCES_KEY) or ()


def store_sentences(doc: Doc, text: TextArrays) -> None:
    """Put the blocks and sentences in their span groups, unless those are there and still fit."""
    complete_blocks(doc, text.blocks)
    if not _fitting_sentences(doc, text):
        labels = [sentence.label for sentence in text.sentences]
        spans = zip(text.token_start.tolist(), text.token_end.tolist(), labels)
        store_spans(doc, SENTENCES_KEY, spans, version=2, tokens=len(doc), blocks=text.checksum)


def _fitting_sentences(doc: Doc, text: TextArrays) -> Sequence[Span]:
    """None, if we cut them from other blocks than the Doc has now."""
    group = stored_spans(doc, SENTENCES_KEY)
    return group if group and group.attrs.get("blocks", text.checksum) == text.checksum else ()


def _read(
    doc: Doc, documents: list[Source], given: list[Block], is_start: np.ndarray
) -> TextArrays:
    tokens, language = read_tokens(doc), profile(doc.lang_)
    is_split = is_start[1:].any()
    starts = pipeline_starts(tokens, is_start == 1, doc.has_annotation("DEP")) if is_split else []
    bounds = np.searchsorted(tokens.start, [(s.start, s.end) for s in documents]).tolist()
    blocks: list[Block] = []
    found: list[Segment] = []
    for source, own, (first, last) in zip(documents, by_source(given, documents), bounds):
        has_starts = is_split and is_start[first + 1 : last].any()
        own, sentences = segments(
            tokens.text, source.start, source.end, own, language, starts if has_starts else None
        )
        blocks += own
        found += sentences
    return _index(language, tokens, documents, blocks, found)


def _regroup(doc: Doc, ours: TextArrays) -> TextArrays:
    """Use the sentences that someone else put in the span group."""
    text = ours.tokens.text
    found: list[Segment] = []
    starts = [sentence.outer_start for sentence in ours.sentences]
    previous_end = 0
    for span in sorted(doc.spans[SENTENCES_KEY], key=lambda span: span.start):
        source = text[max(span.start_char, previous_end) : span.end_char]
        if not source.strip():
            continue
        start = span.end_char - len(source.lstrip())
        previous_end = end = start + len(source.strip())
        own = ours.sentences[max(bisect_right(starts, start) - 1, 0)]
        label = own.label if end <= own.end and not span.label_ else furniture.SENTENCE
        label = span.label_ if span.label_ in furniture.NOT_PROSE else label
        opens = not found or (own.opens_paragraph and start <= own.start)
        found.append(Segment(start, start, end, readable(source), label, opens))
    return _index(ours.language, ours.tokens, ours.sources, ours.blocks, found)


def _index(
    language: Profile,
    tokens: Tokens,
    documents: list[Source],
    blocks: list[Block],
    sentences: list[Segment],
) -> TextArrays:
    starts = np.array([sentence.start for sentence in sentences], dtype=int)
    ends = np.array([sentence.end for sentence in sentences], dtype=int)
    token_start, token_end = tokens.covering(starts, ends)

    described = list(map(describer(language.lang), tokens.strings))
    forms, stems, flags = zip(*described) if described else ((), (), ())
    terms = sorted(set(stems) | {""})
    number = dict(zip(terms, range(-1, len(terms))))
    term = np.fromiter(map(number.__getitem__, stems), int, len(stems))[tokens.string]

    token = np.flatnonzero(term >= 0)
    sentence = np.searchsorted(token_start, token, "right") - 1
    inside = (sentence >= 0) & (token < np.append(token_end, 0)[sentence])
    token, sentence = token[inside], sentence[inside]
    word_flags = np.array(flags, dtype=int)[tokens.string[token]] | STOP * tokens.is_stop[token]
    return TextArrays(
        language=language,
        tokens=tokens,
        source_text=tokens.text,
        sources=documents,
        blocks=blocks,
        sentences=sentences,
        document=np.searchsorted([source.start for source in documents], starts, "right") - 1,
        token_start=token_start,
        token_end=token_end,
        words=Words(token, sentence, term[token], word_flags),
        terms=terms[1:],
        forms=list(forms),
    )
