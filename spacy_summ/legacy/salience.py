"""The salience network of spacy-summ 0.1, which scores concepts and sentences apart."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from thinc.api import Linear, Model, Relu, chain, use_ops

from ..models.layers import standardized
from ..text.arrays import TextArrays
from .salience_features import Features, features

VERSION = 1


@use_ops("numpy")
def first_scorer(width: int) -> Model:
    heads: list[Model] = [
        chain(standardized(name), Relu(width), Relu(width // 2), Linear(1))
        for name in ("concepts", "sentences")
    ]
    attrs = {"version": VERSION, "width": width, "read": _read}
    return Model("stacked", _stacked, layers=heads, attrs=attrs)


def _read(texts: Sequence[TextArrays]) -> tuple[Features, np.ndarray]:
    """Its rows count through the texts' concepts, and then through their sentences."""
    concepts, sentences, _ = zip(*map(features, texts))
    tables = np.concatenate(concepts), np.concatenate(sentences)
    return Features(*tables), np.arange(sum(map(len, tables)))


def _stacked(model: Model, tables: Features, is_train: bool) -> tuple[Any, Callable]:
    outputs, backprops = zip(*(layer(tables, is_train) for layer in model.layers))

    def backprop(gradient: np.ndarray) -> float:
        parts = np.split(gradient, [len(outputs[0])])
        return sum(backprop_layer(part) for backprop_layer, part in zip(backprops, parts))

    return np.vstack(outputs), backprop
