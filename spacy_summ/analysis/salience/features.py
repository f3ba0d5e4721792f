"""What the concept scorer sees: a concept's columns, and links to its terms and sentences."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .batch import Batch
from .columns import (
    MOST_DOCUMENTS,
    MOST_USES,
    SENTENCE_COLUMNS,
    Column,
    Sentences,
    Terms,
    links,
    log_scaled,
    table,
)
from .cues import CUE_COUNT, MARK, NOTHING
from .preferences import preferences

CUES_A_SENTENCE = 22


class Features(NamedTuple):
    """Tables, and the links that say which rows of one add up to a row of another.

    A sentence or a term has a vector for each part that it can play, so a link is
    `parts * number + part`.
    """

    sentences: np.ndarray
    sentence_cues: np.ndarray
    """Its cues anywhere, its first, and its last."""
    window: np.ndarray
    """The sentence before, itself, and the one after."""
    terms: np.ndarray
    concepts: np.ndarray
    concept_terms: np.ndarray
    """A unigram's term twice, or the two of a bigram."""
    concept_cues: np.ndarray
    """At its first use: the cue before it, its own two, and the one after."""
    concept_sentences: np.ndarray
    """The first that has it, and two from further on."""
    shift: np.ndarray
    """What the preferences add to each concept's logit."""
    known: dict | None = None
    """Where a prediction keeps the vectors of sentences and terms, from one block to the next."""

    def of_concepts(self, rows: np.ndarray | slice) -> "Features":
        names = (name for name in self._fields if name.startswith("concept") or name == "shift")
        return self._replace(**{name: getattr(self, name)[rows] for name in names})


def features(batch: Batch) -> Features:
    """`concepts` has the batch's rows."""
    terms = Terms(batch)
    sentences = Sentences(batch, terms)
    word, is_bigram, first = batch.row_word, batch.is_bigram, batch.row_sentence
    last_word = word + is_bigram
    before, after = batch.word_place[word] - 1, batch.word_place[last_word] + 1
    context = (
        np.where(before >= batch.cue_start[first], batch.cue[before], NOTHING),
        batch.word_cue[word] + CUE_COUNT * (1 + is_bigram),
        batch.word_cue[last_word] * is_bigram + CUE_COUNT * 3,
        np.where(after < batch.cue_end[first], batch.cue[after], NOTHING) + CUE_COUNT * 4,
    )
    later = (batch.entry_sentence[batch.first_entry + batch.count * n // 3] for n in (1, 2))
    number = np.arange(len(batch))
    previous = np.where(batch.opens_document, number, number - 1)
    following = np.where(np.roll(batch.opens_document, -1), number, number + 1)
    pair = 3 * batch.word_term[word] + is_bigram, 3 * batch.word_term[last_word] + 2 * is_bigram
    shift = preferences(batch)[batch.entry_sentence]
    return Features(
        sentences=table(sentences.columns(), SENTENCE_COLUMNS, len(batch)),
        sentence_cues=_sentence_cues(batch),
        window=links((3 * previous, 3 * number + 1, 3 * following + 2)),
        terms=table(terms.columns(), 15, len(batch.term_text)),
        concepts=table(_concept_columns(batch, terms, sentences), 20, len(word)),
        concept_terms=links(pair),
        concept_cues=links(context),
        concept_sentences=links((2 * first, *(2 * sentence + 1 for sentence in later))),
        shift=(batch.sum_entries(shift) / batch.count).astype(np.float32),
    )


def _sentence_cues(batch: Batch) -> np.ndarray:
    (places,) = (batch.cue > MARK).nonzero()
    start, end = places.searchsorted(batch.cue_start), places.searchsorted(batch.cue_end)
    taken = start[:, None] + np.arange(CUES_A_SENTENCE)
    links = np.empty((len(batch), CUES_A_SENTENCE + 2), dtype=np.int32)
    links[:, 2:] = np.append(batch.cue[places], [NOTHING]).take(taken, mode="clip")
    links[:, 2:] *= taken < end[:, None]
    links[:, 0] = batch.cue[batch.cue_start] + CUE_COUNT
    links[:, 1] = batch.cue[batch.cue_end - 1] + 2 * CUE_COUNT
    return links


def _concept_columns(batch: Batch, terms: Terms, sentences: Sentences) -> Iterator[Column]:
    count, word, first, text = batch.count, batch.row_word, batch.row_sentence, terms.row_text
    documents = batch.documents[text].astype(np.float32)

    def over_uses(sentence_values: np.ndarray, combine: np.ufunc = np.add) -> np.ndarray:
        values = sentence_values.astype(np.float32)[batch.entry_sentence]
        return combine.reduceat(values, batch.first_entry)

    yield batch.is_bigram
    yield terms.row_documents / documents
    yield log_scaled(terms.row_documents, MOST_DOCUMENTS)
    yield np.sqrt(terms.row_parts / terms.parts[text])
    yield log_scaled(count, MOST_USES)
    yield count == 1
    yield np.sqrt(count / terms.words[text]) * 8
    yield count / np.minimum(
        *(terms.count[batch.word_term[word + n]] for n in (0, batch.is_bigram))
    )
    yield np.sqrt(over_uses(batch.position == 0) / documents)
    yield np.sqrt(over_uses(batch.position < 3) / documents)
    in_heading = np.zeros(batch.concept_counts.sum(), dtype=bool)
    in_heading[batch.other_concept[terms.is_heading[batch.other_sentence]]] = True
    yield in_heading[batch.concept]
    yield terms.earliest
    yield over_uses(sentences.relative_position) / count
    yield over_uses(sentences.centrality, np.maximum)
    yield over_uses(sentences.like_lead) / count
    in_sentence = word - batch.first_word[first]
    yield log_scaled(in_sentence, 60)
    yield log_scaled(batch.length[first] - in_sentence, 60)
    yield batch.word_place[word + batch.is_bigram] - batch.word_place[word] > 1
    yield batch.word_is_quoted[word]

    # Whole numbers, whose running sum is exact.
    key = (100 * terms.log_count * terms.weight).astype(np.int32)[batch.word_term]
    before = np.append(0, np.cumsum(key))
    start = word - np.minimum(in_sentence, 4)
    end = word + np.minimum(batch.length[first] - in_sentence, 6)
    yield (before[end] - before[start]) / (end - start) / 25
