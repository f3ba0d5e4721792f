"""What the sentence model sees: a sentence's tokens, its place, and the sentences around it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...lang.en import salience as english
from ...models.word_vectors import UNKNOWN, vector_rows, word_vectors
from ...structure import document
from .batch import Batch, changes, place_in_run
from .columns import SENTENCE_COLUMNS, Column, Sentences, Terms, links, log_scaled, table
from .cues import BY_MARK, CUE_COUNT, NOTHING, NUMBER

COLUMNS = SENTENCE_COLUMNS + 17
NEIGHBOURS = 5
MOST_TOKENS = 80  # of a sentence are read
LONGEST_LABEL = 8  # words
OPENING = 3  # tokens
_ODD = np.uint32(0x9E3779B1)  # multiplying by it spreads a number over the high bits


class SentenceFeatures(NamedTuple):
    """A word is a distinct token of the batch. Links are as in `Features`."""

    word_vectors: np.ndarray
    word_cues: np.ndarray
    token_window: np.ndarray
    """The word before, its own, and the one after."""
    token_keys: np.ndarray
    """Hashes of its word, of that and the word before, and of the sentence's opening so far."""
    sentence_tokens: np.ndarray
    """How many each has."""
    sentences: np.ndarray
    neighbours: np.ndarray
    """Itself, the sentence before, the one after, its heading, and its document's first."""
    document_sentences: np.ndarray
    """How many each has."""


def sentence_features(batch: Batch) -> SentenceFeatures:
    lengths = (batch.cue_end - batch.cue_start).clip(1, MOST_TOKENS).astype(np.int32)
    ends = lengths.cumsum()
    starts = ends - lengths
    token = np.arange(ends[-1]) + (batch.cue_start - starts).repeat(lengths)
    cue = batch.cue[token]
    row = np.append(batch.facts(vector_rows)[batch.is_visible], np.int32(UNKNOWN))[token]
    row[cue == NUMBER] = UNKNOWN  # a year says when the training texts were written
    # The last stands for what lies beyond a sentence's ends, and sorts first.
    words, word = np.unique(np.append(row * CUE_COUNT + cue, [NOTHING]), return_inverse=True)
    before, middle, after = np.roll(word, 1)[:-1], word[:-1], word[1:].copy()
    before[starts] = after[ends - 1] = 0

    name = np.where(words < CUE_COUNT, words, words // CUE_COUNT + CUE_COUNT).astype(np.uint32)
    single = _mixed(name)[middle]
    pair = _mixed(single + name[before] + np.uint32(1))
    opening = single.copy()
    prefix = np.zeros(len(batch), np.uint32)
    for place in range(OPENING):
        at = starts + np.minimum(place, lengths - 1)
        opening[at] = prefix = _mixed(prefix + single[at])

    heading = _headings(batch)
    sentences = Sentences(batch, Terms(batch))
    columns = (*_structure(batch, heading), *sentences.columns())
    number = np.arange(len(batch))
    (firsts,) = batch.opens_document.nonzero()
    sizes = np.diff(firsts, append=len(batch)).astype(np.int32)
    neighbours = (
        number,
        np.where(batch.opens_document, number, number - 1),
        np.where(np.roll(batch.opens_document, -1), number, number + 1),
        heading,
        firsts.repeat(sizes),
    )
    return SentenceFeatures(
        word_vectors=word_vectors()[words // CUE_COUNT] * np.float32(4),
        word_cues=(words % CUE_COUNT)[:, None],
        token_window=links((3 * before, 3 * middle + 1, 3 * after + 2)),
        token_keys=links((single, pair, opening)),
        sentence_tokens=lengths,
        # Likenesses are unbounded below where no two sentences share a word.
        sentences=np.maximum(table(columns, COLUMNS, len(batch)), -1),
        neighbours=links([NEIGHBOURS * other + part for part, other in enumerate(neighbours)]),
        document_sentences=sizes,
    )


def _mixed(keys: np.ndarray) -> np.ndarray:
    keys = keys * _ODD
    return keys ^ (keys >> np.uint32(15))


def _headings(batch: Batch) -> np.ndarray:
    """The last heading so far, or a short line that serves as one; else the document's start."""
    opens = changes(batch.per_sentence("paragraph")) | batch.opens_document
    kind = batch.per_sentence("kind")
    is_label = opens & np.roll(opens, -1) & (batch.length <= LONGEST_LABEL)
    is_label &= (batch.cue[batch.cue_end - 1] != BY_MARK["."]) & (kind == document.PARAGRAPH)
    is_heading = is_label | (kind == document.HEADING) | batch.opens_document
    return np.maximum.accumulate(np.arange(len(batch)) * is_heading)


def _structure(batch: Batch, heading: np.ndarray) -> Iterator[Column]:
    number, kind = np.arange(len(batch)), batch.per_sentence("kind")
    lead_in = batch.per_sentence("lead_in")
    is_full = batch.is_prose & (batch.length > LONGEST_LABEL)
    yield batch.speaker >= 0
    yield batch.speaker == 0
    yield kind == document.QUOTE
    yield lead_in >= 0
    yield heading == number
    yield batch.opens_document[heading]
    before, size = place_in_run(heading == number, batch.is_prose)
    yield 1 / (1 + before)
    yield log_scaled(size, 40)
    before, size = place_in_run(batch.opens_document, is_full)
    yield before == 0
    yield 1 / (1 + before)
    yield 1 / np.maximum(size - before, 1)
    before, size = place_in_run(batch.opens_document, heading == number)
    yield 1 / (1 + before)
    yield before == size
    yield batch.length.clip(0, 60) / 60
    # Few meetings are labelled, and these words carry over to others.
    for words in (english.SETTLED, english.COMMITMENTS, english.DEADLINES | english.WEEKDAYS):
        yield batch.has(words)
