"""The salience model. It gives each concept the logit of its being in a person's summary.

A concept's hidden layer is the sum of its own features and of vectors for its terms, the cue words
around it and the sentences that have it. Those are worked out once, not once for each concept.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from thinc.api import Linear, Model, Relu, add, chain, zero_init

from ...legacy import salience_features as released_features
from ...text.arrays import TextArrays
from ..concepts import concepts
from .batch import Batch
from .cues import CUE_COUNT
from .features import features
from .layers import embedded, linked, rectified, stacked, table

RELEASED, CURRENT = 1, 2  # versions of the features and the layers
RARELY = -3.0  # the logit that training starts from: few concepts get into a summary
VECTOR_GAIN = 30  # lets the layer on top learn at the small rate that a transformer needs
BLOCK = 4096  # concepts at once: keeps the hidden layers in the processor's cache


class Input(NamedTuple):
    docs: Sequence[Doc]
    texts: Sequence[TextArrays]
    features: Any
    rows: np.ndarray
    """What each logit is for, counting through the texts' concepts and then their sentences."""


def read(version: int, docs: Sequence[Doc], texts: Sequence[TextArrays]) -> Input:
    if version == RELEASED:
        tables = zip(*map(released_features.features, texts))
        released = released_features.Features(*map(np.concatenate, tables))
        return Input(docs, texts, released, np.arange(sum(map(len, released))))
    batch = Batch(texts)
    return Input(docs, texts, features(batch), batch.concept)


def build_network(width: int, tok2vec: Model | None = None) -> Model[Input, np.ndarray]:
    """Its first layer is a `scorer`, which loading replaces by one of the weights' own version.
    With a `tok2vec`, a sentence's mean token vector adds to the logits of its concepts."""
    layers = [scorer(CURRENT, width)]
    if tok2vec is not None:
        layers += [tok2vec, Linear(1, init_W=zero_init)]
    return Model("salience", _forward, init=_init, layers=layers)


def scorer(version: int, width: int) -> Model:
    if version == RELEASED:
        heads: Iterator[Model] = (
            chain(table(name), Relu(width), Relu(width // 2), Linear(1))
            for name in released_features.Features._fields
        )
        model = stacked(*heads)
    else:
        model = _concept_scorer(width)
    model.attrs.update(version=version, width=width)
    return model


def _concept_scorer(width: int) -> Model:
    wide = 2 * width
    alone: Model = add(
        chain(table("sentences"), Linear(wide)), embedded("sentence_cues", 3 * CUE_COUNT, wide)
    )
    in_context = linked(chain(alone, rectified(), Linear(3 * width)), "window", width)
    terms: Model = chain(table("terms"), Linear(width), rectified(), Linear(3 * width))
    hidden: Model = add(
        chain(table("concepts"), Linear(width)),
        linked(terms, "concept_terms", width),
        embedded("concept_cues", 5 * CUE_COUNT, width),
        linked(chain(in_context, rectified(), Linear(2 * width)), "concept_sentences", width),
    )
    output = Linear(1, init_W=zero_init, init_b=_rarely)
    return chain(hidden, rectified(), Linear(width // 2), rectified(), output)


def _rarely(ops: Any, shape: tuple[int]) -> Any:
    return ops.alloc1f(*shape) + RARELY


def version_of(network: Model) -> int:
    return network.layers[0].attrs["version"]


def _init(model: Model, X: Input, Y: Any = None) -> None:
    model.layers[0].initialize(X=X.features)
    if len(model.layers) > 1:
        _, tok2vec, output = model.layers
        output.set_dim("nI", tok2vec.initialize(X=X.docs[:1]).get_dim("nO"))
        output.initialize()


def _forward(model: Model, X: Input, is_train: bool) -> tuple[np.ndarray, Callable]:
    ops: Any = model.ops
    layer, is_current = model.layers[0], version_of(model) == CURRENT
    if is_current and not is_train:
        shared = X.features._replace(known={})
        blocks = (slice(start, start + BLOCK) for start in range(0, len(X.rows), BLOCK))
        output = ops.xp.vstack([layer.predict(shared.of_concepts(block)) for block in blocks])
    else:
        output, backprop_layer = layer(X.features, is_train)
    logits = ops.to_numpy(output)[:, 0] + (X.features.shift if is_current else 0)
    if has_vectors := len(model.layers) > 1:
        from_vectors, backprop_vectors = _from_vectors(model, X, is_train)
        logits += from_vectors

    def backprop(d_logits: np.ndarray) -> None:
        backprop_layer(ops.asarray(d_logits[:, None]))
        if has_vectors:
            backprop_vectors(d_logits)

    return logits, backprop


def _from_vectors(model: Model, X: Input, is_train: bool) -> tuple[np.ndarray, Callable]:
    from scipy.sparse import block_diag, csr_array, identity, vstack

    ops: Any = model.ops
    _, tok2vec, output = model.layers
    by_sentence, by_concept = [], []
    for doc, text in zip(X.docs, X.texts):
        words, found = text.words, concepts(text)
        share = VECTOR_GAIN / text.word_count[words.sentence]
        by_sentence.append(csr_array((share, (words.sentence, words.token)), (len(text), len(doc))))
        share = 1 / found.sum_by_concept()[found.entry_concept]
        places = found.entry_concept, found.entry_sentence
        by_concept.append(csr_array((share, places), (len(found), len(text))))
    pool = block_diag(by_sentence, "csr", "float32")
    spread = vstack([block_diag(by_concept), identity(pool.shape[0])], "csr", "float32")[X.rows]

    vectors, backprop_tok2vec = tok2vec(list(X.docs), is_train)
    pooled = pool @ np.concatenate([ops.to_numpy(tokens) for tokens in vectors])
    shifts, backprop_output = output(ops.asarray(pooled), is_train)

    def backprop(d_logits: np.ndarray) -> None:
        d_pooled = backprop_output(ops.asarray(spread.T @ d_logits[:, None]))
        ends = np.cumsum([len(doc) for doc in X.docs])[:-1]
        d_vectors = np.split(pool.T @ ops.to_numpy(d_pooled), ends)
        backprop_tok2vec([ops.asarray(part) for part in d_vectors])

    return spread @ ops.to_numpy(shifts)[:, 0], backprop


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
