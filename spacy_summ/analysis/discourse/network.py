"""The thinc model: a segmenter over tokens, an encoder of EDUs, and a scorer of splits."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from thinc.api import Dropout, Linear, Model, Relu, chain, expand_window, residual

from .features import ROLES, Splits


def build_network(width: int, hidden: int, rows: int) -> Model:
    """The scorer's outputs, one for the split and one for each label, are sized on `initialize`."""
    small = width // 2
    segmenter: Model = chain(
        _feature_sum(rows, small), Relu(hidden, small), Dropout(), Linear(1, hidden)
    )
    context: Model = chain(expand_window(1), Relu(width, 3 * width), Dropout())
    encoder: Model = chain(
        _feature_sum(rows, width), Dropout(), residual(context), Linear(ROLES * hidden, width)
    )
    output = Linear(nI=hidden)
    head: Model = chain(Dropout(), output)
    layers = [_feature_sum(rows // 4, hidden), head]
    scorer: Model = Model("split_scorer", _score_splits, layers=layers)
    parts = {"segmenter": segmenter, "encoder": encoder, "scorer": scorer}
    return Model(
        "discourse_parser",
        _no_single_pass,
        init=_initialize,
        layers=list(parts.values()),
        refs={**parts, "output": output},
        attrs={"sizes": {"width": width, "hidden": hidden, "rows": rows}},
    )


def _no_single_pass(model: Model, inputs: Any, is_train: bool) -> Any:
    raise TypeError("This model is run part by part, through a `DiscourseParser`.")


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    for node in model.walk():
        if not node.layers:
            node.initialize()


def _score_splits(
    model: Model, inputs: tuple[np.ndarray, Splits], is_train: bool
) -> tuple[np.ndarray, Callable]:
    """The encoder has projected each EDU for each role, so a split costs only sums."""
    encoded, splits = inputs
    embed, output = model.layers
    table = encoded.reshape(len(encoded) * ROLES, -1)
    picks = _picks(splits.edus * ROLES + np.arange(ROLES), len(table))
    summed, backprop_embed = embed(splits.features, is_train)
    summed += picks @ table
    scores, backprop_output = output(np.maximum(summed, 0), is_train)

    def backprop(d_scores: np.ndarray) -> np.ndarray:
        d_summed = backprop_output(d_scores) * (summed > 0)
        backprop_embed(d_summed)
        return (picks.T @ d_summed).reshape(encoded.shape)

    return scores, backprop


def _feature_sum(rows: int, width: int) -> Model:
    """The sum of the vectors of some hashed features."""
    return Model(
        "feature_sum",
        _sum_features,
        init=_initialize_table,
        dims={"nV": rows, "nO": width},
        params={"E": None},
        attrs={"dropout_rate": 0.0},
    )


def _initialize_table(model: Model, X: Any = None, Y: Any = None) -> None:
    # Small, so that a feature that training never saw adds little noise.
    table: Any = np.random.normal(0, 0.01, (model.get_dim("nV"), model.get_dim("nO")))
    model.set_param("E", model.ops.asarray2f(table))


def _sum_features(model: Model, keys: np.ndarray, is_train: bool) -> tuple[np.ndarray, Callable]:
    table = model.get_param("E")
    picks = _picks(keys % np.uint32(len(table)), len(table))
    if is_train and (rate := model.attrs["dropout_rate"]):
        picks.data *= (np.random.random(keys.size) >= rate) * np.float32(1 / (1 - rate))

    def backprop(d_sums: np.ndarray) -> np.ndarray:
        model.inc_grad("E", picks.T @ d_sums)
        return keys

    return picks @ table, backprop


def _picks(rows: np.ndarray, size: int) -> csr_array:
    """The matrix that sums, for each line of `rows`, those rows of a table."""
    bounds = np.arange(len(rows) + 1) * rows.shape[1]
    return csr_array((np.ones(rows.size, "float32"), rows.ravel(), bounds), (len(rows), size))
