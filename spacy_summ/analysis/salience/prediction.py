"""The one way in to salience: what a component stored on the Doc, or else what weights predict."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model

from ...text.annotations import has_values, store_values, stored_values
from ...text.arrays import TextArrays, derived_together
from ...text.stretches import stretches
from ..concepts import concepts
from .batch import groups
from .labels import Labels, as_labels
from .network import has_vectors, read_concepts, sigmoid
from .scorers import LABELS
from .weights import shipped_network

STORED_VERSION = 1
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
    missing = [i for i, each in enumerate(stored) if each is None]
    if not missing:
        return [each for each in stored if each]
    model = network or shipped_network()
    new = iter(predict_once(model, [docs[i] for i in missing], [texts[i] for i in missing]))
    return [each or next(new) for each in stored]


def predict_once(
    network: Model, docs: Sequence[Doc], texts: Sequence[TextArrays]
) -> list[Salience]:
    """`predict`, once for each text. For weights that no longer change."""

    def compute(missing: list[int]) -> list[Salience]:
        return predict(network, [docs[i] for i in missing], [texts[i] for i in missing])

    return derived_together(texts, ("salience", network.id), compute)


def predict(network: Model, docs: Sequence[Doc], texts: Sequence[TextArrays]) -> list[Salience]:
    results = [Salience(np.zeros(len(concepts(arrays))), np.zeros(len(arrays))) for arrays in texts]
    scores_sentences = "read" in network.layers[0].attrs  # as that of 0.1 does
    may_stretch = not scores_sentences and not has_vectors(network)
    for group in groups(texts, whole=has_vectors(network)):
        last = group[-1]
        if may_stretch and len(texts[last].words.term) > MOST_WORDS:
            results[last] = _by_stretches(network, docs[last], texts[last])
            if not (group := group[:-1]):
                continue
        given = read_concepts(network, [docs[i] for i in group], [texts[i] for i in group])
        targets = [results[i].concepts for i in group] + [results[i].sentences for i in group]
        ends = np.cumsum([len(target) for target in targets]).tolist()
        chances = np.zeros(ends[-1], dtype=np.float32)
        chances[given.rows] = sigmoid(network.predict(given).concepts)
        for target, end in zip(targets, ends):
            target[:] = chances[end - len(target) : end]
        for i in () if scores_sentences else group:
            results[i].sentences[:] = by_sentence(texts[i], results[i].concepts).astype(np.float32)
    return results


def _by_stretches(network: Model, doc: Doc, text: TextArrays) -> Salience:
    """A concept's mean chance over the parts of a text whose features would not fit in memory."""
    whole, size = concepts(text), len(text.terms)
    bigrams = whole.first[size:] * size + whole.second[size:]
    total, count = np.zeros(len(whole)), 0
    for stretch, terms in stretches(text, STRETCH_WORDS):
        part, first_bigram = concepts(stretch), len(terms)
        codes = terms[part.first[first_bigram:]] * size + terms[part.second[first_bigram:]]
        given = read_concepts(network, [doc], [stretch])
        place = np.concatenate([terms, size + bigrams.searchsorted(codes)])[given.rows]
        total[place] += sigmoid(network.predict(given).concepts)
        count += 1
    chances = (total / count).astype(np.float32).astype(float)  # as a Doc stores them
    return Salience(chances, by_sentence(text, chances).astype(np.float32).astype(float))


def by_sentence(text: TextArrays, concept_values: np.ndarray) -> np.ndarray:
    """The mean over each sentence's bigrams."""
    table = concepts(text)
    start = table.entry_concept.searchsorted(len(text.terms))
    sentence, values = table.entry_sentence[start:], concept_values[table.entry_concept[start:]]
    counts = np.bincount(sentence, minlength=len(text))
    return np.bincount(sentence, values, len(text)) / np.maximum(counts, 1)


def store(
    doc: Doc,
    arrays: TextArrays,
    predicted: Salience,
    labels: Labels | None = None,
    is_custom: bool = False,
) -> None:
    values: dict = {name: a.astype("<f4").tobytes() for name, a in predicted._asdict().items()}
    if labels is not None:
        chances = np.column_stack(labels[: len(LABELS)]).astype("<f4").tobytes()
        values |= {"labels": chances, "trained_on": list(labels.trained_on)}
    store_values(doc, _NAME, STORED_VERSION, {**values, "custom": is_custom}, _units(arrays))


def has_custom_salience(doc: Doc, arrays: TextArrays) -> bool | None:
    """Whether the Doc's salience came from weights that a user trained; `None` if it has none."""
    entry = _entry(doc, arrays)
    return entry.get("custom", False) if entry else None


def stored_labels(doc: Doc, arrays: TextArrays) -> Labels | None:
    entry = _entry(doc, arrays)
    if not entry or "labels" not in entry:
        return None
    chances = np.frombuffer(entry["labels"], "<f4").reshape(-1, len(LABELS))
    return as_labels(chances, entry["trained_on"])


def _stored(doc: Doc, arrays: TextArrays) -> Salience | None:
    if not (entry := _entry(doc, arrays)):
        return None
    stored = Salience(*(np.frombuffer(entry[n], "<f4").astype(float) for n in Salience._fields))
    fits = (len(stored.concepts), len(stored.sentences)) == (len(concepts(arrays)), len(arrays))
    return stored if fits else None


def _entry(doc: Doc, arrays: TextArrays) -> dict | None:
    if not has_values(doc, _NAME):
        return None
    return stored_values(doc, _NAME, STORED_VERSION, _units(arrays))


def _units(text: TextArrays) -> np.ndarray:
    """All that numbers the concepts and places the sentences."""
    return np.concatenate([text.words.term, text.word_count, text.document, text.is_prose])
