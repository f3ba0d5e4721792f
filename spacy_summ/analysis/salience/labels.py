"""What the sentence model says of each sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model

from ...models.word_vectors import UNKNOWN, vector_rows
from ...text.arrays import TextArrays, derived_together
from ...text.lexicon import DIGIT
from ...text.stretches import stretches
from .batch import Batch, groups
from .network import Input, has_vectors, sigmoid
from .scorers import LABELS
from .sentence_features import sentence_features
from .weights import has_weights, shipped_network

STRETCH_WORDS = 60_000  # a longer text is read in stretches
KNOWN = 0.7  # of a text's words have a vector, at least, if it is English
ROLE = 0.35  # the chance from which a sentence has a role


class Labels(NamedTuple):
    """For each sentence, the chance of each label."""

    key_point: np.ndarray
    main_point: np.ndarray
    junk: np.ndarray
    needs_context: np.ndarray
    decision: np.ndarray
    action: np.ndarray
    overlap: np.ndarray
    """The share of its bigrams that a person's summary is expected to have."""
    news: np.ndarray
    """That its document is a news article."""
    trained_on: tuple[str, ...] = ()
    """What a user trained the model on: "points", "references" or both."""

    def roles(self) -> dict[int, str]:
        (likely,) = (np.maximum(self.decision, self.action) >= ROLE).nonzero()
        is_decision = (self.decision >= self.action)[likely].tolist()
        return {
            i: "decision" if flag else "action" for i, flag in zip(likely.tolist(), is_decision)
        }


def knows_words(arrays: TextArrays) -> bool:
    """Whether the shipped sentence model can read the text."""

    def measure() -> bool:
        tokens = arrays.words.token[(arrays.words.flags & DIGIT) == 0]
        known = np.count_nonzero(arrays.tokens.facts(vector_rows)[tokens] != UNKNOWN)
        return bool(known >= KNOWN * max(len(tokens), 1))

    return arrays.language.lang == "en" and arrays.derived("knows words", measure)


def sentence_labels(
    docs: Sequence[Doc], texts: Sequence[TextArrays], network: Model | None = None
) -> Sequence[Labels | None]:
    """`predict_labels`, once for each text; by default with the shipped weights."""
    model = network or shipped_network()

    def compute(missing: list[int]) -> Sequence[Labels | None]:
        return predict_labels(model, [docs[i] for i in missing], [texts[i] for i in missing])

    return derived_together(texts, ("labels", model.id), compute)


def predict_labels(
    network: Model, docs: Sequence[Doc], texts: Sequence[TextArrays]
) -> Sequence[Labels | None]:
    """Weights from before 0.3 have no sentence model, and give `None`."""
    if not has_weights(network.layers[1]):
        return [None] * len(texts)

    def predicted(docs: Sequence[Doc], texts: Sequence[TextArrays]) -> np.ndarray:
        batch = Batch(texts)
        given = Input(docs, texts, sentence_features=sentence_features(batch))
        chances = sigmoid(network.predict(given).labels)
        # Context is what lies between a sentence and its document's first.
        chances[batch.position == 0, LABELS.index("needs_context")] = 0
        return chances

    chances = [np.zeros((len(arrays), len(LABELS)), "float32") for arrays in texts]
    for group in groups(texts, whole=has_vectors(network)):
        last = group[-1]
        if not has_vectors(network) and len(texts[last].words.term) > STRETCH_WORDS:
            parts = stretches(texts[group.pop()], STRETCH_WORDS)
            chances[last] = np.vstack([predicted([docs[last]], [part]) for part, _ in parts])
        if group:
            rows = predicted([docs[i] for i in group], [texts[i] for i in group])
            ends = np.cumsum([len(texts[i]) for i in group]).tolist()
            for i, end in zip(group, ends):
                chances[i][:] = rows[end - len(texts[i]) : end]
    trained_on = network.layers[1].attrs.get("trained_on", ())
    return [as_labels(rows, trained_on) for rows in chances]


def as_labels(chances: np.ndarray, trained_on: Sequence[str]) -> Labels:
    return Labels._make([*chances.T.astype(float), tuple(trained_on)])
