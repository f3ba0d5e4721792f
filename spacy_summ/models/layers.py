"""The few layers that thinc lacks for networks over categorical features.

They take a named tuple of arrays, and are joined by thinc's `add` and `chain`. Since `add` sums
the gradients of its input, an input of indices has the gradient 0.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

_BLOCK = 128  # lines summed at once: keeps their vectors in the processor's cache


def field(name: str) -> Model:
    """One attribute of the input."""
    return Model("field", _field, attrs={"field": name})


def feature_sum(rows: int | None = None, width: int | None = None, scale: float = 0.01) -> Model:
    """For each line of features, the sum of their vectors: an embedding bag. Keys wrap around, so
    they may be hashes. `scale` is small, so that a feature never trained adds little noise."""
    return Model(
        "feature_sum",
        _feature_sum,
        init=_initialize_table,
        dims={"nV": rows, "nO": width},
        params={"E": None},
        attrs={"dropout_rate": 0.0, "scale": scale},
    )


def row_sum(table: Model, rows: str) -> Model:
    """For each line of the input's attribute `rows`, the sum of those rows of `table`'s output."""
    return Model("row_sum", _row_sum, layers=[table], attrs={"rows": rows})


def rectify() -> Model:
    """`Relu` without weights."""
    return Model("rectify", _rectify)


def initialize_layers(model: Model, X: Any = None, Y: Any = None) -> None:
    """For a network whose sizes are all given, and so needs no sample."""
    for node in model.walk():
        if not node.layers:
            node.initialize()


def _field(model: Model, inputs: Any, is_train: bool) -> tuple[Any, Callable]:
    return getattr(inputs, model.attrs["field"]), lambda gradient: gradient


def _initialize_table(model: Model, X: Any = None, Y: Any = None) -> None:
    shape = model.get_dim("nV"), model.get_dim("nO")
    table: Any = np.random.normal(0, model.attrs["scale"], shape)
    model.set_param("E", model.ops.asarray2f(table))


def _feature_sum(model: Model, keys: np.ndarray, is_train: bool) -> tuple[Any, Callable]:
    table = model.get_param("E")
    rows = keys.astype("uint32", copy=False) % np.uint32(len(table))
    sums, backprop = _summed(table, rows, is_train, model.attrs["dropout_rate"])

    def learn(d_sums: np.ndarray) -> float:
        model.inc_grad("E", backprop(d_sums))
        return 0.0

    return sums, learn


def _row_sum(model: Model, inputs: Any, is_train: bool) -> tuple[Any, Callable]:
    table, backprop_table = model.layers[0](inputs, is_train)
    sums, backprop = _summed(table, getattr(inputs, model.attrs["rows"]), is_train)
    return sums, lambda d_sums: backprop_table(backprop(d_sums))


def _summed(
    table: Any, rows: np.ndarray, is_train: bool, dropout: float = 0.0
) -> tuple[Any, Callable]:
    if not is_train:
        return _gathered(table, rows), _no_gradient
    from scipy.sparse import csr_array

    kept = np.ones(rows.size, "float32")
    if dropout:
        kept *= (np.random.random(rows.size) >= dropout) * np.float32(1 / (1 - dropout))
    bounds = np.arange(len(rows) + 1) * rows.shape[1]
    picks = csr_array((kept, rows.ravel(), bounds), (len(rows), len(table)))
    return picks @ table, lambda d_sums: picks.T @ d_sums


def _gathered(table: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """`Ops.gather_add` in half the time."""
    if rows.shape[1] == 1:
        return table.take(rows[:, 0], axis=0)
    sums = np.empty((len(rows), table.shape[1]), dtype=table.dtype)
    for start in range(0, len(rows), _BLOCK):
        block = slice(start, start + _BLOCK)
        table.take(rows[block].T, axis=0).sum(axis=0, out=sums[block])
    return sums


def _no_gradient(d_sums: Any) -> Any:
    raise TypeError("Gradients come from `begin_update`, not from a prediction.")


def _rectify(model: Model, values: Any, is_train: bool) -> tuple[Any, Callable]:
    output = np.maximum(values, 0)
    return output, lambda gradient: model.ops.backprop_relu(gradient, output)
