"""The salience model: one small perceptron for concepts, and one for sentences."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from thinc.api import Linear, Model, Relu, chain, zero_init

from ...text.arrays import TextArrays
from ..concepts import concepts
from .released_features import Features

RARELY = -3.0  # the logit that training starts from: few concepts get into a summary
VECTOR_GAIN = 30  # lets the layer on top learn at the small rate that a transformer needs
BLOCK = 2048  # rows at once: keeps the hidden layers in the processor's cache


class Example(NamedTuple):
    doc: Doc
    text: TextArrays
    features: Features


Logits = tuple[np.ndarray, np.ndarray]
"""For the concepts and for the sentences of a whole batch."""


def build_network(width: int | None, tok2vec: Model | None = None) -> Model:
    """With a `tok2vec`, a sentence's mean token vector adds to its logit and to its concepts'.
    With no `width`, the sizes come from the weights that are loaded."""
    layers = {"concepts": _perceptron(width), "sentences": _perceptron(width)}
    if tok2vec is not None:
        layers |= {"tok2vec": tok2vec, "vectors": Linear(1, init_W=zero_init)}
    return Model("salience", _forward, init=_init, layers=list(layers.values()), refs=dict(layers))


def _perceptron(width: int | None) -> Model:
    scale: Model = Model("standardize", _standardize, params={"mean": None, "scale": None})
    return chain(scale, Relu(width), Relu(width and width // 2), Linear(1, init_W=zero_init))


def _standardize(model: Model, table: Any, is_train: bool) -> tuple[Any, Callable]:
    return (table - model.get_param("mean")) * model.get_param("scale"), lambda gradient: gradient


def _init(model: Model, X: list[Example], Y: Any = None) -> None:
    ops: Any = model.ops
    for name in Features._fields:
        head, table = model.get_ref(name), np.concatenate([getattr(eg.features, name) for eg in X])
        head.layers[0].set_param("mean", ops.asarray(table.mean(axis=0)))
        head.layers[0].set_param("scale", ops.asarray(1 / (table.std(axis=0) + 0.05)))
        head.initialize(X=ops.asarray(table[:1]))
        head.layers[-1].set_param("b", ops.asarray1f([RARELY]))
    if model.has_ref("tok2vec"):
        tok2vec = model.get_ref("tok2vec").initialize(X=[X[0].doc])
        model.get_ref("vectors").set_dim("nI", tok2vec.get_dim("nO"))
        model.get_ref("vectors").initialize()


def _forward(model: Model, batch: list[Example], is_train: bool) -> tuple[Logits, Callable]:
    ops: Any = model.ops
    logits, backprops = [], []
    for name in Features._fields:
        head, tables = model.get_ref(name), [getattr(eg.features, name) for eg in batch]
        if is_train:
            output, backprop = head.begin_update(ops.asarray(np.concatenate(tables)))
            logits.append(ops.to_numpy(output)[:, 0])
            backprops.append(backprop)
        else:
            logits.append(_predict(head, tables))
    backprop_vectors = None
    if model.has_ref("tok2vec"):
        from_vectors, backprop_vectors = _from_vectors(model, batch, is_train)
        logits[1] = logits[1] + from_vectors
        if not is_train:
            logits[0] = logits[0] + _mean_by_concept(batch, from_vectors)

    def backprop_all(d_logits: Logits) -> list:
        for backprop, gradient in zip(backprops, d_logits):
            backprop(ops.asarray(gradient[:, None]))
        if backprop_vectors:
            backprop_vectors(d_logits[1])
        return []

    return (logits[0], logits[1]), backprop_all


def _predict(head: Model, tables: list[np.ndarray]) -> np.ndarray:
    """`head.predict` in a third of the time, with the scaling folded into the first layer."""
    scaling, *layers = head.layers
    mean, scale = (head.ops.to_numpy(scaling.get_param(name)) for name in ("mean", "scale"))
    (first, bias), *rest = [[head.ops.to_numpy(n.get_param(p)) for p in "Wb"] for n in layers]
    first = first * scale
    outputs = [np.zeros(0, dtype="float32")]
    for block in (t[i : i + BLOCK].T for t in tables for i in range(0, len(t), BLOCK)):
        hidden = first @ block + (bias - first @ mean)[:, None]
        for weights, offset in rest:
            hidden = weights @ np.maximum(hidden, 0, out=hidden) + offset[:, None]
        outputs.append(hidden[0])
    return np.concatenate(outputs)


def _from_vectors(
    model: Model, batch: list[Example], is_train: bool
) -> tuple[np.ndarray, Callable]:
    from scipy.sparse import csr_array

    if not any(eg.text.word_count.any() for eg in batch):  # a transformer's listener would fail
        return np.zeros(sum(len(eg.text) for eg in batch), dtype="float32"), lambda d_logits: None
    ops: Any = model.ops
    vectors, backprop_tok2vec = model.get_ref("tok2vec")([eg.doc for eg in batch], is_train)
    means = []
    for doc, text, _ in batch:
        share = (VECTOR_GAIN / text.word_count[text.words.sentence]).astype("float32")
        places = text.words.sentence, text.words.token
        means.append(csr_array((share, places), shape=(len(text), len(doc))))
    pooled = np.concatenate([mean @ ops.to_numpy(tokens) for mean, tokens in zip(means, vectors)])
    output, backprop_linear = model.get_ref("vectors")(ops.asarray(pooled), is_train)

    def backprop(d_logits: np.ndarray) -> None:
        d_pooled = ops.to_numpy(backprop_linear(ops.asarray(d_logits[:, None])))
        parts = np.split(d_pooled, np.cumsum([mean.shape[0] for mean in means])[:-1])
        backprop_tok2vec([ops.asarray(mean.T @ part) for mean, part in zip(means, parts)])

    return ops.to_numpy(output)[:, 0], backprop


def _mean_by_concept(batch: list[Example], shifts: np.ndarray) -> np.ndarray:
    """A sentence's target is the mean of its bigrams' targets, so its shift is theirs too."""
    means = []
    for eg, own in zip(batch, np.split(shifts, np.cumsum([len(eg.text) for eg in batch]))):
        found = concepts(eg.text)
        totals = found.sum_by_concept(own[found.entry_sentence])
        means.append(totals / np.maximum(found.sum_by_concept(), 1))
    return np.concatenate(means)


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
