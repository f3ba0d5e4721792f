"""The features that salience weights trained with spacy-summ 0.1 expect. Do not change them."""

from typing import NamedTuple

import numpy as np

from ..analysis.concepts import Concepts, concepts
from ..analysis.vectors import term_counts
from ..lang.frequency import general_frequency
from ..lang.words import word_set
from ..structure import furniture
from ..structure.document import HEADING
from ..text.arrays import TextArrays
from ..text.lexicon import CAPITAL, DIGIT
from ..text.quotes import quoted_words

# English stems of words that news is full of and summaries are not.
_PASSING_TIME = word_set(
    "monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight"
)
_REPORTING = word_set("said say told tell ad accord report quot spokesman spokeswoman ask comment")
_PERSONAL = word_set("i me my we us our you your")
_THIRD_PERSON = word_set("he him his she her it they them their")

Columns = dict[str, np.ndarray]


class Features(NamedTuple):
    concepts: np.ndarray
    sentences: np.ndarray
    shift: float = 0.0
    """That release had no preferences."""


def features(text: TextArrays) -> Features:
    units = concepts(text)
    quoted = quoted_words(text)
    terms = _term_columns(text)
    sentences = _sentence_columns(text, terms, quoted)
    by_concept = _concept_columns(text, units, sentences, quoted)
    shared = [
        len(text.sources) == 1,
        np.log(len(text.sources)) / 3,
        np.log1p(len(text.words.term)) / 10,
        terms["in_title"].any(),
        terms["frequency"].any(),
    ]
    by_term = _table(terms, [])
    second = np.where(units.is_bigram, units.second, units.first)
    table = np.hstack([_table(by_concept, shared), by_term[units.first], by_term[second]])
    return Features(table, _table(sentences, shared))


def _table(columns: Columns, constants: list) -> np.ndarray:
    return np.stack(np.broadcast_arrays(*columns.values(), *constants), dtype="float32").T


def _title_share(text: TextArrays) -> np.ndarray:
    """The share of documents with a term in their title, or else in a heading on top."""
    share = np.zeros(len(text.terms))
    firsts = np.searchsorted(text.document, np.arange(len(text.sources))).tolist()
    for document, (source, first) in enumerate(zip(text.sources, firsts)):
        title = source.title
        if not title and first < len(text) and text.document[first] == document:
            top = text.sentences[first]
            title = top.text if top.label == HEADING else None
        if title:
            share[text.terms_in(title)] += 1 / len(text.sources)
    return share


def _term_columns(text: TextArrays) -> Columns:
    words, size, units = text.words, len(text.terms), concepts(text)
    count = np.maximum(np.bincount(words.term, minlength=size), 1)

    def mean(values: np.ndarray) -> np.ndarray:
        return np.bincount(words.term, values, size) / count

    def among(stems: frozenset[str]) -> np.ndarray:
        mask = np.zeros(size)
        if text.language.lang == "en":
            mask[text.numbers_of(stems)] = 1
        return mask

    frequency = keyness = np.zeros(size)
    general = general_frequency(text.forms, text.language.lang)
    if general is not None:
        log_general = mean(np.log10(general)[text.tokens.string[words.token]])
        frequency = (log_general + 8) / 6
        keyness = (np.log10(count / max(len(words.term), 1)) - log_general) / 4
    inside_sentence = np.diff(words.sentence, prepend=-1) == 0
    earliest = np.full(size, len(text))
    np.minimum.at(earliest, words.term, text.position[words.sentence])
    return {
        "stop": mean(words.is_stop),
        "capital": mean(((words.flags & CAPITAL) > 0) & inside_sentence),
        "digit": mean((words.flags & DIGIT) > 0),
        "letters": np.minimum(np.fromiter(map(len, text.terms), int, size), 12) / 12,
        "passing_time": among(_PASSING_TIME),
        "reporting": among(_REPORTING),
        "personal": among(_PERSONAL),
        "third_person": among(_THIRD_PERSON),
        "frequency": frequency,
        "keyness": keyness,
        "count": np.log(count) / 5,
        "rate": np.sqrt(count / max(len(words.term), 1)) * 5,
        "documents": units.group_count(text.document)[:size] / len(text.sources),
        "earliest": 1 / (1 + earliest),
        "in_title": np.sqrt(_title_share(text)),
    }


def _sentence_columns(text: TextArrays, terms: Columns, quoted: np.ndarray) -> Columns:
    words, position = text.words, text.position
    length = np.maximum(text.word_count, 1)

    def mean(word_values: np.ndarray) -> np.ndarray:
        return np.bincount(words.sentence, word_values, len(text)) / length

    def relative(values: np.ndarray) -> np.ndarray:
        return values / (values.max(initial=0) or 1)

    counts = term_counts(text)
    vectors = counts.boolean().weighted(1.2 - terms["frequency"]).normalized()
    centrality = vectors.dot(vectors.total()) - (vectors.dot(np.ones(len(text.terms))) > 0)
    main_topic = centrality
    for _ in range(5):  # power iteration: the first dimension of LSA
        main_topic = relative(vectors.dot(vectors.total(main_topic)))
    document_length = np.bincount(text.document, text.is_prose)[text.document]
    words_before = np.cumsum(text.word_count * text.is_prose) - text.word_count * text.is_prose
    words_before -= words_before[np.searchsorted(text.document, text.document)]
    units = concepts(text)
    repeated = units.sum_by_sentence(units.is_bigram & (units.sum_by_concept() > 1))
    is_label = np.array([s.label != furniture.SENTENCE for s in text.sentences], dtype=bool)
    return {
        "prose": text.is_prose,
        "first": (position == 0) & text.is_prose,
        "early": 1 / (1 + position),
        "log_position": np.log1p(position) / 4,
        "relative_position": position / np.maximum(document_length, 1),
        "words_before": np.log1p(words_before / 10) / 5,
        "opens_paragraph": np.diff(text.paragraph, prepend=-1) > 0,
        "after_heading": np.append(False, is_label[:-1]),
        "length": np.log(length) / 4,
        "centrality": relative(np.maximum(centrality, 0)),
        "main_topic": main_topic,
        "like_lead": vectors.cosine(vectors.total(text.is_prose / (1 + position) ** 2)),
        "like_title": vectors.cosine(terms["in_title"]),
        "repeated": repeated / length,
        "quoted": mean(quoted),
        "question": np.array(["?" in s.text[-3:] for s in text.sentences], dtype=bool),
        **{
            name: scale * mean(terms[name][words.term]) for name, scale in _MEANS_OVER_WORDS.items()
        },
    }


_MEANS_OVER_WORDS = {
    "stop": 1,
    "capital": 2,
    "digit": 4,
    "reporting": 8,
    "personal": 8,
    "third_person": 8,
    "keyness": 2,
    "count": 2,
    "documents": 1,
    "earliest": 1,
}


def _concept_columns(
    text: TextArrays, units: Concepts, sentences: Columns, quoted: np.ndarray
) -> Columns:
    words, sentence, word = text.words, units.entry_sentence, units.entry_word
    count = np.maximum(units.sum_by_concept(), 1)
    bounds = np.minimum(np.searchsorted(units.entry_concept, np.arange(len(units))), len(word) - 1)

    def mean(entry_values: np.ndarray) -> np.ndarray:
        return units.sum_by_concept(entry_values) / count

    def most(entry_values: np.ndarray) -> np.ndarray:
        return np.maximum.reduceat(entry_values, bounds) if len(word) else np.zeros(len(units))

    def per_document(sentence_values: np.ndarray) -> np.ndarray:
        return np.sqrt(units.sum_by_concept(sentence_values[sentence]) / len(text.sources))

    in_sentence = word - np.searchsorted(words.sentence, np.arange(len(text)))[sentence]
    visible = np.cumsum(~text.tokens.is_space)[words.token]
    before_punctuation = np.diff(visible, append=0) != 1
    offset = 10 * np.expm1(5 * sentences["words_before"])[sentence] + in_sentence
    keyness = np.log(np.bincount(words.term)[words.term]) * ~words.is_stop / 2
    surroundings = np.convolve(np.append(keyness, [0]), np.ones(8) / 8)[4:]
    documents = units.group_count(text.document)
    second = np.where(units.is_bigram, units.second, units.first)
    return {
        "bigram": units.is_bigram,
        "documents": documents / len(text.sources),
        "log_documents": np.log(np.maximum(documents, 1)) / 3,
        "count": np.log(count) / 4,
        "once": count == 1,
        "rate": np.sqrt(count / max(len(text), 1)) * 2,
        "cohesion": count / np.minimum(count[units.first], count[second]),
        "in_leads": per_document(sentences["first"]),
        "in_openings": per_document(text.is_prose & (text.position < 3)),
        "in_headings": per_document(~text.is_prose),
        "earliest": most((sentences["early"] * text.is_prose)[sentence]),
        "log_earliest": -most(-sentences["log_position"][sentence]),
        "early": mean(sentences["early"][sentence]),
        "relative_position": mean(sentences["relative_position"][sentence]),
        "place_in_sentence": mean(np.log1p(in_sentence) / 4),
        "before_punctuation": mean(before_punctuation[word]),
        "first_offset": -most(-np.log1p(offset / 10) / 5),
        "surroundings": mean(surroundings[word]),
        "quoted": mean(quoted[word]),
        "top_centrality": most(sentences["centrality"][sentence]),
        **{name: mean(sentences[name][sentence]) for name in _MEANS_OVER_SENTENCES},
    }


_MEANS_OVER_SENTENCES = (
    "opens_paragraph",
    "length",
    "centrality",
    "main_topic",
    "like_lead",
    "like_title",
    "personal",
    "repeated",
    "keyness",
    "count",
    "capital",
    "reporting",
)
