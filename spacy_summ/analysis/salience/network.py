"""The salience model: a scorer of concepts, a scorer of sentences, and perhaps token vectors."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from thinc.api import Linear, Model, zero_init

from ...text.arrays import TextArrays
from ..concepts import concepts
from .batch import Batch
from .features import features
from .scorers import LABELS, RARELY, concept_scorer, sentence_scorer
from .sentence_features import SentenceFeatures

VECTOR_GAIN = 30  # lets the layer on top learn at the small rate that a transformer needs
POINTS = slice(2)  # of `LABELS`: the key points and the main one
BLOCK = 4096  # concepts at once: keeps the hidden layers in the processor's cache


class Input(NamedTuple):
    """A scorer runs only if its features are given."""

    docs: Sequence[Doc]
    texts: Sequence[TextArrays]
    features: Any = None
    rows: np.ndarray = np.zeros(0, dtype=int)
    """What each concept logit is for, counting through the texts' concepts."""
    sentence_features: SentenceFeatures | None = None


class Logits(NamedTuple):
    concepts: np.ndarray
    labels: np.ndarray
    """A row for each sentence, and a column for each of `LABELS`."""


def build_network(width: int, tok2vec: Model | None = None) -> Model[Input, Logits]:
    """Loading replaces the first two layers, by scorers of the weights' own version.
    With a `tok2vec`, a sentence's mean token vector adds to its logits and to its concepts'.
    It learns `POINTS` alone, and is averaged in: the small model may know its texts by heart."""
    layers = [concept_scorer(width), sentence_scorer()]
    if tok2vec is not None:
        layers += [tok2vec, Linear(init_W=zero_init)]
    return Model("salience", _forward, init=_init, layers=layers)


def has_vectors(network: Model) -> bool:
    return len(network.layers) > 2


def read_concepts(network: Model, docs: Sequence[Doc], texts: Sequence[TextArrays]) -> Input:
    if read := network.layers[0].attrs.get("read"):  # an older scorer brings its own features
        return Input(docs, texts, *read(texts))
    batch = Batch(texts)
    return Input(docs, texts, features(batch), batch.concept)


def _init(model: Model, X: Input, Y: Any = None) -> None:
    model.layers[0].initialize(X=X.features)
    model.layers[1].initialize(X=X.sentence_features)
    if has_vectors(model):
        tok2vec, output = model.layers[2:]
        output.set_dim("nI", tok2vec.initialize(X=X.docs[:1]).get_dim("nO"))
        output.set_dim("nO", 1 + len(LABELS))
        output.initialize()


def _forward(model: Model, X: Input, is_train: bool) -> tuple[Logits, Callable]:
    by_concept, backprop_concepts = _concept_logits(model.layers[0], X, is_train)
    labels, backprop_labels = np.zeros((0, len(LABELS)), "float32"), None
    if X.sentence_features is not None:
        labels, backprop_labels = model.layers[1](X.sentence_features, is_train)
    logits = Logits(by_concept, labels)
    if has_vectors(model):
        shifts, backprop_vectors = _from_vectors(model, X, is_train)
        logits = Logits(*map(np.add, logits, shifts))
        if shifts.labels.ndim > 1:
            alone = RARELY + shifts.labels[:, POINTS]
            logits.labels[:, POINTS] = alone if is_train else (alone + labels[:, POINTS]) / 2

    def backprop(d_logits: Logits) -> None:
        if backprop_concepts:
            backprop_concepts(d_logits.concepts[:, None])
        if has_vectors(model):
            backprop_vectors(d_logits)
            d_logits.labels[:, POINTS] = 0
        if backprop_labels:
            backprop_labels(d_logits.labels)

    return logits, backprop


def _concept_logits(scorer: Model, X: Input, is_train: bool) -> tuple[np.ndarray, Callable | None]:
    if not len(X.rows):
        return np.zeros(0, "float32"), None
    if is_train or "read" in scorer.attrs:
        output, backprop = scorer(X.features, is_train)
    else:
        shared, backprop = X.features._replace(known={}), None
        blocks = (slice(start, start + BLOCK) for start in range(0, len(X.rows), BLOCK))
        output = np.vstack([scorer.predict(shared.of_concepts(block)) for block in blocks])
    return output[:, 0] + X.features.shift, backprop


def _from_vectors(model: Model, X: Input, is_train: bool) -> tuple[Logits, Callable]:
    from scipy.sparse import block_diag, csr_array, identity, vstack

    ops: Any = model.ops
    tok2vec, output = model.layers[2:]
    by_sentence, by_concept = [], []
    for doc, arrays in zip(X.docs, X.texts):
        words, table = arrays.words, concepts(arrays)
        share = VECTOR_GAIN / arrays.word_count[words.sentence]
        places = words.sentence, words.token
        by_sentence.append(csr_array((share, places), (len(arrays), len(doc))))
        share = 1 / table.sum_by_concept()[table.entry_concept]
        places = table.entry_concept, table.entry_sentence
        by_concept.append(csr_array((share, places), (len(table), len(arrays))))
    pool = block_diag(by_sentence, "csr", "float32")
    # The rows of 0.1's scorer go on through the sentences.
    spread = vstack([block_diag(by_concept), identity(pool.shape[0])], "csr", "float32")[X.rows]

    vectors, backprop_tok2vec = tok2vec(list(X.docs), is_train)
    pooled = pool @ np.concatenate([ops.to_numpy(tokens) for tokens in vectors])
    shifts, backprop_output = output(ops.asarray(pooled), is_train)
    shifts = ops.to_numpy(shifts)
    has_labels = X.sentence_features is not None and shifts.shape[1] > 1  # it was 1 until 0.3

    def backprop(d_logits: Logits) -> None:
        d_shifts = np.zeros_like(shifts)
        d_shifts[:, 0] = spread.T @ d_logits.concepts
        d_shifts[:, 1:] = d_logits.labels if has_labels else 0
        d_pooled = backprop_output(ops.asarray(d_shifts))
        ends = np.cumsum([len(doc) for doc in X.docs])[:-1]
        d_vectors = np.split(pool.T @ ops.to_numpy(d_pooled), ends)
        backprop_tok2vec([ops.asarray(part) for part in d_vectors])

    return Logits(
        spread @ shifts[:, 0], shifts[:, 1:] if has_labels else np.zeros(1, "f")
    ), backprop


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
