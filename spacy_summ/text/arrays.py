"""A Doc read once, into the arrays that every method shares."""

import zlib
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import SENT_START
from spacy.tokens import Doc, Span, SpanGroup

from ..lang.profile import Profile, profile
from ..structure import furniture
from ..structure.cleaning import readable
from ..structure.document import HEADING, Block
from .annotations import store_spans, stored_spans
from .blocks import complete_blocks, given_blocks
from .documents import Source, blocks_by_source, sources
from .lexicon import content_terms
from .places import Places
from .segments import Segment, segments
from .terms import Words, index
from .tokens import Tokens, pipeline_starts, read_all_tokens

SENTENCES_KEY = "sentences"

T = TypeVar("T")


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
    _derived: dict = field(default_factory=dict)

    @property
    def forms(self) -> list[str]:
        return self.tokens.forms

    def derived(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Remember an analysis for as long as these arrays live."""
        if key not in self._derived:
            self._derived[key] = compute()
        return self._derived[key]

    def latest(self, key: Hashable, inputs: Any, compute: Callable[[], T]) -> T:
        """Remember an analysis until it is asked for with other `inputs`, such as a new query."""
        if key not in self._derived or self._derived[key][0] != inputs:
            self._derived[key] = inputs, compute()
        return self._derived[key][1]

    @cached_property
    def is_prose(self) -> np.ndarray:
        """Real sentences; or, in a text that has none, the next best thing."""
        counts = self.word_count.tolist()
        for label in (furniture.SENTENCE, HEADING, None):
            mask = [n > 0 and label in (s.label, None) for s, n in zip(self.sentences, counts)]
            if any(mask):
                return np.array(mask)
        return np.ones(len(self), dtype=bool)

    @cached_property
    def checksum(self) -> int:
        """Of the blocks."""
        return zlib.crc32(" ".join([f"{b.start} {b.end} {b.kind}" for b in self.blocks]).encode())

    @cached_property
    def word_count(self) -> np.ndarray:
        return np.bincount(self.words.sentence, minlength=len(self))

    @cached_property
    def paragraph(self) -> np.ndarray:
        return np.cumsum([sentence.opens_paragraph for sentence in self.sentences], dtype=int) - 1

    @cached_property
    def position(self) -> np.ndarray:
        """How many prose sentences come before this one in its document."""
        before = self.is_prose.cumsum() - self.is_prose
        if len(self.sources) == 1:
            return before
        return before - before[np.searchsorted(self.document, self.document)]

    @cached_property
    def reading_rank(self) -> np.ndarray:
        """Each sentence's place by date, then position. Documents without a date come last."""
        if len(self.sources) == 1 and self.speakers:
            return _by_message(self)
        if not any(source.date for source in self.sources):
            return np.arange(len(self))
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
    def has_repeats(self) -> bool:
        return self.wording.tolist() != list(range(len(self)))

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

    def sentences_at(self, tokens: Sequence[int] | np.ndarray) -> np.ndarray:
        """For each token, the last sentence that starts no later; -1 if there is none."""
        return self.token_start.searchsorted(tokens, "right") - 1

    def words_of(self, sentence: int) -> slice:
        """Its entries in `words`."""
        return slice(*self.words.sentence.searchsorted((sentence, sentence + 1)).tolist())

    def spans(self, doc: Doc) -> list[Span]:
        offsets = zip(self.token_start.tolist(), self.token_end.tolist(), self.sentences)
        return [Span(doc, start, end, label=sentence.label) for start, end, sentence in offsets]


def derived_together(
    texts: Sequence[TextArrays], key: Hashable, compute: Callable[[list[int]], Sequence[T]]
) -> list[T]:
    """`derived` for a batch. `compute` is given the places of the texts that lack the analysis."""
    missing = [i for i, arrays in enumerate(texts) if key not in arrays._derived]
    for i, analysis in zip(missing, compute(missing) if missing else ()):
        texts[i]._derived[key] = analysis
    return [arrays._derived[key] for arrays in texts]


class _Given(NamedTuple):
    """What a Doc's arrays are made from, beside its text."""

    is_start: bytes
    documents: list[Source]
    blocks: list[Block]
    sentences: list[tuple[int, int]] | None = None
    """Only if they are not those that we would find."""


_cache: "WeakKeyDictionary[Doc, tuple[_Given, TextArrays]]" = WeakKeyDictionary()


def text_arrays(doc: Doc) -> TextArrays:
    """The arrays of `doc`, rebuilt only if its tokens, documents, blocks or sentences changed."""
    return all_text_arrays([doc])[0]


def all_text_arrays(docs: Sequence[Doc]) -> list[TextArrays]:
    """`text_arrays` for each, with one set of arrays for those that are new."""
    groups = [sorted((span.start, span.end) for span in sentence_group(doc)) for doc in docs]
    unread: dict[int, list[tuple[Doc, _Given]]] = {}
    for doc, group in zip(docs, groups):
        is_start = doc.to_array(SENT_START).astype("int8").tobytes()
        given = _Given(is_start, sources(doc), given_blocks(doc))
        known, arrays = _cache.get(doc, (given, None))
        if (
            arrays is None
            or known[:2] != given[:2]
            or known.sentences not in (None, group)
            or given.blocks not in (known.blocks, arrays.blocks)
        ):
            unread.setdefault(id(doc.vocab), []).append((doc, given))
    for batch in unread.values():
        for (doc, given), arrays in zip(batch, _read(batch)):
            _cache[doc] = given, arrays
    for doc, group in zip(docs, groups):
        given, arrays = _cache[doc]
        if group and not given.sentences and _fitting_sentences(doc, arrays):
            bounds = list(zip(arrays.token_start.tolist(), arrays.token_end.tolist()))
            if group != bounds:
                _cache[doc] = given._replace(sentences=group), _regroup(doc, arrays)
    return [_cache[doc][1] for doc in docs]


def _by_message(text: TextArrays) -> np.ndarray:
    """A pasted thread has its newest message on top. What has no date goes with the next."""
    dates = [text.blocks[sentence.block].date or "" for sentence in text.sentences]
    prose = [date for date, is_prose in zip(dates, text.is_prose.tolist()) if is_prose]
    if text.outline or not prose or not all(prose):
        return np.arange(len(text))
    for i in reversed(range(len(dates) - 1)):
        dates[i] = dates[i] or dates[i + 1]
    return np.argsort(np.argsort([date or "~" for date in dates], kind="stable"))


def sentence_group(doc: Doc) -> SpanGroup | tuple[()]:
    """`doc.spans["sentences"]`; empty if tokens were merged or split since we made it."""
    return stored_spans(doc, SENTENCES_KEY) or ()


def store_sentences(doc: Doc, text: TextArrays) -> None:
    """Put the blocks and sentences in their span groups, unless those are there and still fit."""
    complete_blocks(doc, text.blocks, text.tokens)
    if not _fitting_sentences(doc, text):
        labels = [sentence.label for sentence in text.sentences]
        spans = zip(text.token_start.tolist(), text.token_end.tolist(), labels)
        store_spans(doc, SENTENCES_KEY, spans, version=2, tokens=len(doc), blocks=text.checksum)


def _fitting_sentences(doc: Doc, text: TextArrays) -> SpanGroup | tuple[()]:
    """Empty, if we cut them from other blocks than the Doc has now."""
    group = stored_spans(doc, SENTENCES_KEY)
    return group if group and group.attrs.get("blocks", text.checksum) == text.checksum else ()


def _read(batch: list[tuple[Doc, _Given]]) -> list[TextArrays]:
    tokens = read_all_tokens([doc for doc, _ in batch])
    language = profile(batch[0][0].lang_)
    places = [_places(doc, given, each, language) for (doc, given), each in zip(batch, tokens)]
    return _indexed(language, tokens, places)


def _places(doc: Doc, given: _Given, tokens: Tokens, language: Profile) -> Places:
    is_start = np.frombuffer(given.is_start, "int8")
    is_split = bool(given.is_start[1:].strip(b"\0"))
    starts = pipeline_starts(tokens, is_start == 1, doc.has_annotation("DEP")) if is_split else []
    blocks: list[Block] = []
    all_sentences: list[Segment] = []
    counts = []
    for source, its_blocks in zip(given.documents, blocks_by_source(given.blocks, given.documents)):
        first, last = tokens.start.searchsorted([source.start, source.end]) if is_split else (0, 0)
        theirs = starts if is_split and is_start[first + 1 : last].any() else None
        its_blocks, sentences = segments(
            tokens.text, source.start, source.end, its_blocks, language, theirs, len(blocks)
        )
        blocks += its_blocks
        all_sentences += sentences
        counts.append(len(sentences))
    document = np.arange(len(counts)).repeat(counts)
    return Places(tokens.text, given.documents, blocks, all_sentences, document)


def _regroup(doc: Doc, ours: TextArrays) -> TextArrays:
    """Use the sentences that someone else put in the span group."""
    text = ours.tokens.text
    sentences: list[Segment] = []
    starts = [sentence.outer_start for sentence in ours.sentences]
    previous_end = 0
    for span in sorted(doc.spans[SENTENCES_KEY], key=lambda span: span.start):
        source = text[max(span.start_char, previous_end) : span.end_char]
        if not source.strip():
            continue
        start = span.end_char - len(source.lstrip())
        previous_end = end = start + len(source.strip())
        holder = ours.sentences[max(bisect_right(starts, start) - 1, 0)]
        label = holder.label if end <= holder.end and not span.label_ else furniture.SENTENCE
        label = span.label_ if span.label_ in furniture.NOT_PROSE else label
        opens = not sentences or (holder.opens_paragraph and start <= holder.start)
        sentences.append(Segment(start, start, end, readable(source), label, opens, holder.block))
    firsts = [source.start for source in ours.sources]
    document = np.searchsorted(firsts, [sentence.start for sentence in sentences], "right") - 1
    places = replace(ours.places(), sentences=sentences, document=document)
    return _indexed(ours.language, [ours.tokens], [places])[0]


def _indexed(language: Profile, tokens: list[Tokens], places: list[Places]) -> list[TextArrays]:
    indexed = index(tokens, [each.sentences for each in places])
    return [
        TextArrays(
            p.source_text, p.sources, p.blocks, p.sentences, p.document, language, each, *more
        )
        for p, each, more in zip(places, tokens, indexed)
    ]
