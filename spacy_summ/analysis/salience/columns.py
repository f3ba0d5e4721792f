"""Columns of numbers on a text's terms and sentences, which both networks read. None names a topic.

Sizes are capped near the largest in training, so that a book or ten thousand reviews look like
something that the model has met.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ...lang.en import salience as english
from ...lang.en.pronouns import SPEAKER, WE, YOU
from ...structure import document
from ...text.arrays import TextArrays
from ...text.lexicon import CAPITAL, DIGIT, STOP, UPPER
from .batch import Batch, changes, place_in_run
from .cues import BY_MARK, among

SENTENCE_COLUMNS = 63
MOST_DOCUMENTS, MOST_USES, MOST_SENTENCES, MOST_WORDS = 25, 200, 1000, 15_000
NEARBY = 4  # sentences
# Columns of `Sentences` that training varies.
IN_PARAGRAPH, IN_SECTION, MANNER = slice(8, 11), slice(11, 14), slice(-14, None)

Column = np.ndarray


def table(columns: Iterable[Column], width: int, size: int) -> np.ndarray:
    """Filled as the columns come, so that no more than one is held as float64."""
    rows = np.empty((width, size), dtype=np.float32)
    for row, column in zip(rows, columns, strict=True):
        row[:] = column
    return rows.T


def links(columns: Sequence[Column]) -> np.ndarray:
    return np.stack(columns, dtype=np.int32, casting="unsafe").T


def log_scaled(values: np.ndarray, most: int) -> np.ndarray:
    """From 0 to 1."""
    return np.log1p(np.minimum(values, most), dtype=np.float32) / np.float32(np.log1p(most))


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return part / np.maximum(whole, 1e-6)


class Terms:
    """Counts are of prose, so that a running header or a quoted reply adds nothing."""

    def __init__(self, batch: Batch) -> None:
        self.batch, size = batch, len(batch.term_text)
        self.words = np.maximum(batch.sum_sentences(batch.length), 1)
        """Of each text."""
        self._uses = np.maximum(np.bincount(batch.word_term, minlength=size), 1)
        self.count = np.bincount(batch.word_term, batch.is_prose[batch.word_sentence], size)
        self.stop = self._mean((batch.word_flags & STOP) > 0)
        self.letters = self._mean(batch.word_letters).clip(0, 12)
        general = self._mean(batch.word_frequency)
        guessed = np.where(self.stop > 0.5, -2.6, -3.2 - 0.2 * self.letters)
        general = np.where(general < 0, general, guessed)
        self.rarity = (-general - 1) / 6
        self.rate = self.count / self.words[batch.term_text]
        self.keyness = (np.log10(self.rate + 1e-5) - general) / 4
        self.weight = self.rarity * (self.stop < 0.5)
        self.log_count = log_scaled(self.count, MOST_USES)
        self.in_title = np.sqrt(np.concatenate([_title_share(text) for text in batch.texts]))
        is_heading = batch.per_sentence("kind") == document.HEADING
        self.is_heading = is_heading
        self.in_heading = np.bincount(batch.word_term, is_heading[batch.word_sentence], size) > 0

        self.row_text = batch.text[batch.row_sentence]
        self.row_documents = self._groups(batch.document)
        self.row_parts = self._groups(np.cumsum(batch.opens_part))
        self.parts = np.bincount(batch.text, batch.opens_part, len(batch.texts))
        (self.rows,) = (~batch.is_bigram).nonzero()
        self.of_rows = batch.word_term[batch.row_word[self.rows]]
        self.documents = self._by_term(self.row_documents) / batch.documents[batch.term_text]
        self.earliest = np.maximum.reduceat(
            (1 / (1 + batch.position)).astype(np.float32)[batch.entry_sentence], batch.first_entry
        )
        """By row."""
        self.early = self._by_term(self.earliest)

    def columns(self) -> Iterator[Column]:
        batch, flags = self.batch, self.batch.word_flags
        yield self.stop
        yield self._mean(((flags & CAPITAL) > 0) & ~changes(batch.word_sentence))
        yield self._mean((flags & UPPER) > 0)
        yield self._mean((flags & DIGIT) > 0)
        yield self._mean(batch.word_is_quoted)
        yield self.letters / 12
        yield self.rarity
        yield self.keyness
        yield self.log_count
        yield np.sqrt(self.rate) * 5
        yield self.documents
        yield np.sqrt(self._by_term(self.row_parts / self.parts[self.row_text]))
        yield self.early
        yield self.in_title
        yield self.in_heading

    def _mean(self, word_values: np.ndarray) -> np.ndarray:
        return np.bincount(self.batch.word_term, word_values, len(self._uses)) / self._uses

    def _by_term(self, row_values: np.ndarray) -> np.ndarray:
        return np.bincount(self.of_rows, row_values[self.rows], len(self._uses))

    def _groups(self, group: np.ndarray) -> np.ndarray:
        """In how many of these ascending groups of sentences each row occurs."""
        batch = self.batch
        is_new = batch.opens_row | changes(group.astype(np.int32)[batch.entry_sentence])
        return np.add.reduceat(is_new, batch.first_entry, dtype=np.int32)


def _title_share(text: TextArrays) -> np.ndarray:
    """The share of documents with a term in their title, or else in a heading on top."""
    share = np.zeros(len(text.terms))
    titles = {number: source.title for number, source in enumerate(text.sources) if source.title}
    for item in text.outline:
        if not text.position[item.sentence]:
            titles.setdefault(int(text.document[item.sentence]), item.title)
    for title in titles.values():
        share[text.terms_in(title)] += 1 / len(text.sources)
    return share


class Sentences:
    """A sentence is a vector of its content terms, of unit length."""

    def __init__(self, batch: Batch, terms: Terms) -> None:
        self.batch, self.terms = batch, terms
        has_content = np.zeros(len(batch.count), dtype=bool)
        has_content[terms.rows] = terms.weight[terms.of_rows] > 0
        (entries,) = has_content[batch.entry_row].nonzero()
        self._sentence = batch.entry_sentence[entries].astype(np.intp)
        self._term = batch.word_term[batch.row_word[batch.entry_row[entries]]].astype(np.intp)
        value = terms.weight[self._term]
        self._value = value / np.sqrt(self._sum(value**2))[self._sentence]

        total = self._total(batch.is_prose)
        self.centrality = self._relative(self._dot(total) - (self._dot(total) > 0))
        self.like_lead = self._cosine(self._total(1 / (1 + batch.position) ** 2))
        self.early = 1 / (1 + batch.position)
        prose_words = batch.length * batch.is_prose
        self.words_before, self._document_words = place_in_run(batch.opens_document, prose_words)
        self.relative_position = _share(self.words_before, self._document_words)

    def columns(self) -> Iterator[Column]:
        yield from self._places()
        yield from self._likenesses()
        yield from self._wording()
        yield from (column[self.batch.text] for column in self._kind_of_text())

    def _places(self) -> Iterator[Column]:
        batch, is_heading = self.batch, self.terms.is_heading
        prose_words = batch.length * batch.is_prose
        yield batch.is_prose
        yield is_heading
        yield batch.position == 0
        yield self.early
        yield log_scaled(batch.position, MOST_SENTENCES)
        yield self.relative_position
        yield log_scaled(self.words_before / 10, MOST_WORDS // 10)
        yield 1 / (1 + (self._document_words - self.words_before - prose_words) / 50)
        opens_paragraph = batch.opens_document | changes(batch.per_sentence("paragraph"))
        for opens in (opens_paragraph, batch.opens_document | is_heading, batch.opens_part):
            before, size = place_in_run(opens, prose_words)
            yield 1 / (1 + before / 20)
            yield before + prose_words == size
            yield log_scaled(size / 10, 100)
        kind = batch.per_sentence("kind")
        yield kind == document.ITEM
        voice = np.unique(
            batch.document * (batch.speaker.max() + 2) + batch.speaker + 1, return_inverse=True
        )[1]
        yield _share(np.bincount(voice, prose_words)[voice], self._document_words)

    def _likenesses(self) -> Iterator[Column]:
        batch, terms = self.batch, self.terms
        yield self.centrality
        main_topic = self.centrality
        for _ in range(3):  # power iteration: the first dimension of LSA
            main_topic = self._relative(self._dot(self._total(main_topic)))
        yield main_topic
        yield self.like_lead
        yield self._cosine(terms.in_title)
        yield self._dot(terms.in_heading) / 3

        # How far back each of its terms was last used, and how soon it comes again.
        is_new = changes(self._term) | changes(batch.document[self._sentence])
        back = np.where(is_new, MOST_SENTENCES, np.diff(self._sentence, prepend=0))
        ahead = np.append(back, MOST_SENTENCES)[1:]
        squares = self._value**2
        for is_meant in (is_new, back == 1, back <= NEARBY, ahead == 1, ahead <= NEARBY):
            yield self._sum(squares * is_meant)
        yield self._sum(squares * is_new * terms.log_count[self._term]) * 3
        yield self._relative(self._sum(is_new * (terms.count[self._term] > 1) * self._value))
        is_repeat = (batch.is_bigram & (batch.count > 1))[batch.entry_row]
        yield np.bincount(batch.entry_sentence[is_repeat], None, len(batch)) / (batch.length + 1)

    def _wording(self) -> Iterator[Column]:
        batch, terms = self.batch, self.terms
        length = np.maximum(batch.length, 1)
        yield log_scaled(length, 80)
        yield 1 / length
        yield batch.sum_words(batch.word_is_quoted) / length
        for flag in (STOP, CAPITAL, UPPER, DIGIT):
            yield batch.sum_words((batch.word_flags & flag) > 0) / length
        yield (
            batch.sum_words(~changes(batch.word_term) & ~changes(batch.word_sentence)) / length * 4
        )
        yield (batch.cue_end - batch.cue_start - batch.length).clip(0, length) / length
        for values in (terms.keyness, terms.log_count, terms.documents, terms.early, terms.rarity):
            yield self._sum(self._value**2 * values[self._term])

    def _kind_of_text(self) -> Iterator[Column]:
        """By text. From these the model infers what it is reading."""
        batch, words = self.batch, self.terms.words
        sentences = np.maximum(batch.sum_sentences(1.0), 1)

        def rate(is_meant: np.ndarray) -> np.ndarray:
            counts = np.bincount(batch.word_sentence[is_meant], None, len(batch))
            return np.sqrt(np.minimum(batch.sum_sentences(counts) / words, 0.06)) * 4

        yield batch.is_english
        yield batch.documents == 1
        yield log_scaled(batch.documents, MOST_DOCUMENTS)
        yield log_scaled(words / 50, MOST_WORDS // 50)
        yield log_scaled(words / batch.documents / 50, MOST_WORDS // 50)
        yield log_scaled(words / sentences, 40)
        yield np.bincount(batch.term_text, self.terms.in_title, len(words)) > 0
        yield batch.sum_sentences(batch.cue[batch.cue_end - 1] == BY_MARK["?"]) / sentences
        yield rate(batch.word_is_quoted)
        yield rate((batch.word_flags & DIGIT) > 0)
        for cues in (SPEAKER, WE, YOU, english.FILLERS):
            yield rate(among(cues)[batch.word_cue])
        yield rate(among(english.REPORTING)[batch.word_cue])
        yield batch.sum_sentences(self.like_lead * (batch.position > 2)) / sentences * 4
        yield batch.sum_sentences(self.centrality * (batch.position < 2)) / batch.documents / 2

    def _sum(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self._sentence, values, len(self.batch))

    def _dot(self, term_values: np.ndarray) -> np.ndarray:
        return self._sum(self._value * term_values[self._term])

    def _total(self, sentence_weights: np.ndarray) -> np.ndarray:
        values = self._value * sentence_weights[self._sentence]
        return np.bincount(self._term, values, len(self.batch.term_text))

    def _cosine(self, term_values: np.ndarray) -> np.ndarray:
        batch = self.batch
        norms = np.sqrt(np.bincount(batch.term_text, term_values**2, len(batch.texts)))
        return _share(self._dot(term_values), norms[batch.text])

    def _relative(self, values: np.ndarray) -> np.ndarray:
        """As a share of the largest in the same text."""
        largest = np.zeros(len(self.batch.texts))
        np.maximum.at(largest, self.batch.text, values)
        return _share(values, largest[self.batch.text])
