"""Fit a perceptron to rank the rows of a table, or to tell two kinds of row apart."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from thinc.api import Adam, Model, fix_random_seed

from spacy_summ.analysis.relevance.network import perceptron

BATCH = 16


class Group(NamedTuple):
    table: np.ndarray
    target: np.ndarray
    weight: float = 1
    any_will_do: bool = False


def fit_ranking(groups: Sequence[Group], width: int, epochs: int, decay: float) -> Model:
    """By the cross-entropy of a softmax over each group's rows."""

    def gradient(group: Group, logits: np.ndarray) -> np.ndarray:
        chances = np.exp(logits - logits.max())
        wanted = group.target * (chances + 1e-20) if group.any_will_do else group.target
        return chances / chances.sum() - wanted / wanted.sum()

    return _fit(groups, gradient, width, epochs, decay)


def fit_matching(groups: Sequence[Group], width: int, epochs: int, decay: float) -> Model:
    """By the cross-entropy of each row's target, 0 or 1."""

    def gradient(group: Group, logits: np.ndarray) -> np.ndarray:
        return (1 + np.tanh(logits / 2)) / 2 - group.target

    return _fit(groups, gradient, width, epochs, decay)


def _fit(
    groups: Sequence[Group],
    gradient: Callable[[Group, np.ndarray], np.ndarray],
    width: int,
    epochs: int,
    decay: float,
) -> Model:
    fix_random_seed(0)
    network = perceptron(width).initialize(X=groups[0].table.astype("float32"))
    optimizer, draw = Adam(0.005, L2=decay, use_averages=False), np.random.default_rng(0)
    for epoch in range(epochs):
        optimizer.learn_rate = 0.005 * (1 - epoch / epochs)
        order = draw.permutation(len(groups))
        for start in range(0, len(order), BATCH):
            batch = [groups[i] for i in order[start : start + BATCH]]
            table = np.concatenate([group.table for group in batch], dtype="float32")
            logits, backprop = network.begin_update(table)
            parts = np.split(logits[:, 0], np.cumsum([len(group.table) for group in batch])[:-1])
            gradients = [g.weight * gradient(g, part) for g, part in zip(batch, parts)]
            backprop(np.concatenate(gradients, dtype="float32")[:, None] / BATCH)
            network.finish_update(optimizer)
    return network
