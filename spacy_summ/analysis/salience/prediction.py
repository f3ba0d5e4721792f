"""The one way in to salience: what a component stored on the Doc, or else what weights predict."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model

from ...text.annotations import has_values, store_values, stored_values
from ...text.arrays import TextArrays, derived_together
from ...text.stretches import stretches
from ..concepts import concepts
from .network import RELEASED, read, sigmoid, version_of
from .weights import shipped_network

STORED_VERSION = 1
WORDS_AT_ONCE = 12_000  # more would fall out of the processor's cache
MOST_WORDS, STRETCH_WORDS = 300_000, 60_000  # a longer text is read in stretches
_NAME = "salience"


class Salience(NamedTuple):
    concepts: np.ndarray
    """The chance that a person's summary has the concept."""
    sentences: np.ndarray
    """The share of the sentence's bigrams that it is expected to have."""


def salience(doc: Doc, text: TextArrays) -> Salience:
    """As a component stored it, if that still fits; else by the shipped weights."""
    return saliences([doc], [text])[0]


def saliences(
    docs: Sequence[Doc], texts: Sequence[TextArrays], network: Model | None = None
) -> list[Salience]:
    """`salience` of each, for one set of numpy calls. `network` replaces the shipped weights."""
    stored = list(map(_stored, docs, texts))
    missing = [i for i, found in enumerate(stored) if found is None]
    if not missing:
        return [found for found in stored if found]
    model = network or shipped_network()
    new = iter(predict_once(model, [docs[i] for i in missing], [texts[i] for i in missing]))
    return [found or next(new) for found in stored]


def predict_once(
    network: Model, docs: Sequence[Doc], texts: Sequence[TextArrays]
) -> list[Salience]:
    """`predict`, once for each text. For weights that no longer change."""

    def compute(missing: list[int]) -> list[Salience]:
        return predict(network, [docs[i] for i in missing], [texts[i] for i in missing])

    return derived_together(texts, ("salience", network.id), compute)


def predict(network: Model, docs: Sequence[Doc], texts: Sequence[TextArrays]) -> list[Salience]:
    found = [Salience(np.zeros(len(concepts(text))), np.zeros(len(text))) for text in texts]
    version = version_of(network)
    has_vectors = len(network.layers) > 1
    for group in _groups(texts, whole=has_vectors):
        last = group[-1]
        if version != RELEASED and not has_vectors and len(texts[last].words.term) > MOST_WORDS:
            found[last] = _by_stretches(network, docs[last], texts[last])
            if not (group := group[:-1]):
                continue
        given = read(version, [docs[i] for i in group], [texts[i] for i in group])
        targets = [found[i].concepts for i in group] + [found[i].sentences for i in group]
        ends = np.cumsum([len(own) for own in targets]).tolist()
        chances = np.zeros(ends[-1], dtype=np.float32)
        chances[given.rows] = sigmoid(network.predict(given))
        for own, end in zip(targets, ends):
            own[:] = chances[end - len(own) : end]
        for i in group if version != RELEASED else ():
            found[i].sentences[:] = by_sentence(texts[i], found[i].concepts).astype(np.float32)
    return found


def _by_stretches(network: Model, doc: Doc, text: TextArrays) -> Salience:
    """A concept's mean chance over the parts of a text whose features would not fit in memory."""
    whole, size = concepts(text), len(text.terms)
    bigrams = whole.first[size:] * size + whole.second[size:]
    total, count = np.zeros(len(whole)), 0
    for stretch, terms in stretches(text, STRETCH_WORDS):
        own, first_bigram = concepts(stretch), len(terms)
        codes = terms[own.first[first_bigram:]] * size + terms[own.second[first_bigram:]]
        given = read(version_of(network), [doc], [stretch])
        place = np.concatenate([terms, size + bigrams.searchsorted(codes)])[given.rows]
        total[place] += sigmoid(network.predict(given))
        count += 1
    chances = (total / count).astype(np.float32).astype(float)  # as a Doc stores them
    return Salience(chances, by_sentence(text, chances).astype(np.float32).astype(float))


def by_sentence(text: TextArrays, concept_values: np.ndarray) -> np.ndarray:
    """The mean over each sentence's bigrams."""
    found = concepts(text)
    start = found.entry_concept.searchsorted(len(text.terms))
    sentence, values = found.entry_sentence[start:], concept_values[found.entry_concept[start:]]
    counts = np.bincount(sentence, minlength=len(text))
    return np.bincount(sentence, values, len(text)) / np.maximum(counts, 1)


def _groups(texts: Sequence[TextArrays], whole: bool) -> Iterator[list[int]]:
    """Those that have words. A listener must be given its `whole` batch, if any of it."""
    usable = [i for i, text in enumerate(texts) if len(text.words.term)]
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


def store(doc: Doc, text: TextArrays, found: Salience, is_custom: bool = False) -> None:
    arrays = {name: array.astype("<f4").tobytes() for name, array in found._asdict().items()}
    store_values(doc, _NAME, STORED_VERSION, {**arrays, "custom": is_custom}, _units(text))


def has_custom_salience(doc: Doc, text: TextArrays) -> bool | None:
    """Whether the Doc's salience came from weights that a user trained; `None` if it has none."""
    entry = has_values(doc, _NAME) and stored_values(doc, _NAME, STORED_VERSION, _units(text))
    return entry.get("custom", False) if entry else None


def _stored(doc: Doc, text: TextArrays) -> Salience | None:
    entry = has_values(doc, _NAME) and stored_values(doc, _NAME, STORED_VERSION, _units(text))
    if not entry:
        return None
    found = Salience(*(np.frombuffer(entry[n], "<f4").astype(float) for n in Salience._fields))
    fits = (len(found.concepts), len(found.sentences)) == (len(concepts(text)), len(text))
    return found if fits else None


def _units(text: TextArrays) -> np.ndarray:
    """All that numbers the concepts and places the sentences."""
    return np.concatenate([text.words.term, text.word_count, text.document, text.is_prose])
