"""Several texts as one set of arrays, so that a numpy call serves them all.

Sentences, words, terms and concepts are numbered through the batch. No sum of floats runs from one
text into the next, so a text's features are the same in any batch.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ...lang.frequency import general_frequency
from ...text.arrays import TextArrays
from ...text.lexicon import CAPITAL, DIGIT
from ...text.quotes import quoted_words
from ...text.vocabulary import Facts
from ..concepts import concepts
from .cues import FIRST_ENGLISH, MARK, NAME, NUMBER, WORD, among, cues_of

WORDS_AT_ONCE = 12_000  # more would fall out of the processor's cache


class Batch:
    """With `foreign`, texts are read as if their language had no cue words."""

    def __init__(self, texts: Sequence[TextArrays], foreign: bool = False) -> None:
        self.texts = texts
        self.is_english = np.array([t.language.lang == "en" and not foreign for t in texts])
        self.documents = np.array([len(text.sources) for text in texts])
        self._sentences = np.array([len(text) for text in texts])
        self._words = np.array([len(text.words.term) for text in texts])
        self._terms = np.array([len(text.terms) for text in texts])
        self._read_sentences()
        self._read_words(foreign)
        self._read_concepts()

    def __len__(self) -> int:
        return len(self.text)

    def per_sentence(self, name: str) -> np.ndarray:
        return np.concatenate([getattr(text, name) for text in self.texts])

    def sum_words(self, values: np.ndarray) -> np.ndarray:
        """By sentence."""
        return np.bincount(self.word_sentence, values, len(self))

    def sum_sentences(self, values: np.ndarray | float) -> np.ndarray:
        """Over the prose of each text."""
        return np.bincount(self.text, values * self.is_prose, len(self.texts))

    def sum_entries(self, values: np.ndarray) -> np.ndarray:
        """By row."""
        return np.bincount(self.entry_row, values, len(self.count))

    def has(self, words: frozenset[str]) -> np.ndarray:
        """For each sentence, whether it has one of these cue words."""
        flags = np.zeros(len(self), dtype=bool)
        flags[self.word_sentence[among(words).take(self.word_cue)]] = True
        return flags

    def facts(self, function: Facts) -> np.ndarray:
        """For each token."""
        return np.concatenate([text.tokens.facts(function) for text in self.texts])

    def _read_sentences(self) -> None:
        self.text = np.arange(len(self.texts)).repeat(self._sentences)
        self.is_prose = self.per_sentence("is_prose")
        self.position = self.per_sentence("position")
        self.length = self.per_sentence("word_count")
        self.document = self.per_sentence("document") + _starts(self.documents)[self.text]
        self.speaker = self.per_sentence("speaker")
        self.first_word = _starts(self.length)
        self.opens_document = changes(self.document)
        self.opens_part = self.opens_document | changes(self.speaker)
        """A part is a document, or as much of one as the same person says in a row."""

    def _read_words(self, foreign: bool) -> None:
        texts = self.texts
        self.term_text = np.arange(len(texts)).repeat(self._terms)
        self.word_sentence = np.arange(len(self), dtype=np.int32).repeat(self.length)
        self.word_term = _joined((t.words.term for t in texts), self._terms, self._words)
        self.word_flags = np.concatenate([text.words.flags for text in texts], dtype=np.int16)

        tokens = np.array([len(text.tokens.row) for text in texts])
        token = _joined((text.words.token for text in texts), tokens, self._words)
        self.word_frequency = self.facts(_log_frequencies)[token]
        """Its logarithm in the language at large; 0 where there is no list."""
        lengths = [text.tokens.vocabulary.length[text.tokens.row] for text in texts]
        self.word_letters = np.concatenate(lengths)[token]
        self.word_is_quoted = np.concatenate([quoted_words(text) for text in texts])

        cue = self.facts(cues_of)
        if foreign:
            cue[cue >= FIRST_ENGLISH] = MARK
        shape = np.where(self.word_flags & CAPITAL, NAME, WORD)
        shape[(self.word_flags & DIGIT) > 0] = NUMBER
        listed = cue[token]
        cue[token] = self.word_cue = np.where(listed == MARK, shape, listed).astype(np.int32)
        # White space is left out, or a hard wrap would change a word's neighbours.
        is_visible = ~np.concatenate([text.tokens.is_space for text in texts])
        visible_before = np.append(np.int32(0), np.cumsum(is_visible, dtype=np.int32))
        self.cue = np.append(cue[is_visible], np.int32(MARK))
        self.word_place = visible_before[token]
        """In `cue`, as are `cue_start` and `cue_end` of each sentence."""
        self.is_visible = is_visible
        offset = _starts(tokens)[self.text]
        self.cue_start = visible_before[self.per_sentence("token_start") + offset]
        self.cue_end = visible_before[self.per_sentence("token_end") + offset]

    def _read_concepts(self) -> None:
        """A row is a concept that occurs in prose; an entry is a row in one prose sentence."""
        tables = [concepts(text) for text in self.texts]
        self.concept_counts = sizes = np.array([len(t) for t in tables])
        entries = np.array([len(t.entry_word) for t in tables])
        concept = _joined((t.entry_concept for t in tables), sizes, entries)
        sentence = _joined((t.entry_sentence for t in tables), self._sentences, entries)
        word = _joined((t.entry_word for t in tables), self._words, entries)
        in_prose = self.is_prose[sentence]
        self.other_concept, self.other_sentence = concept[~in_prose], sentence[~in_prose]
        concept, self.entry_sentence = concept[in_prose], sentence[in_prose]
        self.opens_row = changes(concept)
        self.first_entry = np.flatnonzero(self.opens_row)
        self.entry_row = np.cumsum(self.opens_row) - 1
        self.count = np.diff(self.first_entry, append=len(concept))
        self.concept = concept[self.first_entry]
        self.row_word = word[in_prose][self.first_entry]
        self.row_sentence = self.entry_sentence[self.first_entry]
        self.is_bigram = np.concatenate([t.is_bigram for t in tables])[self.concept]


def groups(texts: Sequence[TextArrays], whole: bool) -> Iterator[list[int]]:
    """The texts that have words, in batches. A listener needs its `whole` batch, if any of it."""
    usable = [i for i, arrays in enumerate(texts) if len(arrays.words.term)]
    if whole:
        yield from [list(range(len(texts)))] if usable else ()
        return
    group: list[int] = []
    words = 0
    for i in usable:
        group.append(i)
        words += len(texts[i].words.term)
        if words >= WORDS_AT_ONCE or i == usable[-1]:
            yield group
            group, words = [], 0


def changes(values: np.ndarray) -> np.ndarray:
    """Where a run of equal values starts."""
    opens = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=opens[1:])
    return opens


def place_in_run(opens: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sum of whole `sizes` before each item in its run, and the sum over that run."""
    run, before = np.cumsum(opens) - 1, np.cumsum(sizes) - sizes
    return before - before[opens][run], np.bincount(run, sizes)[run]


def _starts(sizes: np.ndarray) -> np.ndarray:
    return np.cumsum(sizes) - sizes


def _joined(arrays: Iterable[np.ndarray], ranges: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Each text's indices, moved past the `ranges` of the texts before it."""
    joined = np.concatenate(list(arrays), dtype=np.int32)
    if len(ranges) > 1:
        joined += _starts(ranges).astype(np.int32).repeat(sizes)
    return joined


def _log_frequencies(strings: list[str], forms: list[str], lang: str) -> np.ndarray:
    known = general_frequency(forms, lang)
    return (np.zeros(len(forms)) if known is None else np.log10(known)).astype(np.float32)
