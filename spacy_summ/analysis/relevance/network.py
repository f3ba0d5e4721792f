"""The relevance model's perceptrons, and their weights."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from thinc.api import Linear, Model, Relu, chain, zero_init

from ...models.weights import Weights, WeightsFormat, fill_network

FORMAT = WeightsFormat("relevance", 2, "Save the pipeline again, or reinstall spacy-summ.")


class Stage(NamedTuple):
    ranking: Model
    """From a sentence's features to its logit among the sentences."""
    matching: Model
    """From the likely answer's features to the logit that the text answers the query at all."""


class Networks(NamedTuple):
    words: Stage
    meaning: Stage
    """Corrects `words` by what an encoder finds."""


def perceptron(width: int | None = None) -> Model:
    return chain(Relu(width), Linear(1, init_W=zero_init))


def logits(network: Model, table: np.ndarray) -> np.ndarray:
    """What `network.predict` gives, which on so small a table takes longer to call than to run."""
    hidden, output = network.layers
    summed = table.astype("float32", copy=False) @ hidden.get_param("W").T + hidden.get_param("b")
    return (np.maximum(summed, 0) @ output.get_param("W")[0] + output.get_param("b")).astype(float)


def expected_row(table: np.ndarray, logits: np.ndarray) -> np.ndarray:
    """The rows' mean, by each one's chance of being the answer."""
    odds = np.exp(logits - logits.max())
    return (odds / odds.sum())[None] @ table


@lru_cache(maxsize=8)
def load_weights(data: bytes | None) -> Networks:
    """`None` gives the shipped weights."""
    return FORMAT.load(data or FORMAT.read(), _build)


def _build(weights: Weights) -> Networks:
    if weights.version == 1:  # a copy of those shipped with 0.2, which lose reworded answers
        return load_weights(None)
    networks = Networks(Stage(perceptron(), perceptron()), Stage(perceptron(), perceptron()))
    fill_network(weights.arrays, *networks.words, *networks.meaning)
    return networks
