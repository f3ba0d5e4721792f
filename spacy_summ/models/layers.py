"""The few layers that thinc lacks for networks over categorical features.

They take a named tuple of arrays, and are joined by thinc's `add` and `chain`. Since `add` sums
the gradients of its input, an input of indices has the gradient 0.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

_BLOCK = 128  # lines summed at once: keeps their vectors in the processor's cache
_FEW_COLUMNS = 5


def field(name: str) -> Model:
    """One attribute of the input."""
    return Model("field", _field, attrs={"field": name})


def standardized(name: str) -> Model:
    """One attribute of the input, a table, with each column scaled by its spread in training."""
    params: Any = {"mean": None, "scale": None}
    return Model("table", _standardized, init=_measure_spread, params=params, attrs={"field": name})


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


def row_sum(table: Model, rows: str, parts: int = 1) -> Model:
    """For each line of the input's attribute `rows`, the sum of those rows of `table`'s output.
    If that has a vector for each of several `parts` side by side, a row is `parts * i + part`.
    An input with a dict `known` keeps the output there, for its next block of lines."""
    attrs = {"rows": rows, "parts": parts}
    return Model("row_sum", _row_sum, init=_initialize_inner, layers=[table], attrs=attrs)


def pooled(layer: Model, lengths: str) -> Model:
    """The largest and the mean of each run of `layer`'s rows, whose `lengths` the input has."""
    return Model("pooled", _pooled, init=_initialize_inner, layers=[layer], attrs={"runs": lengths})


def summed(layer: Model, lengths: str) -> Model:
    """The sum of each such run, over the square root of its length."""
    return Model(
        "summed", _run_sums, init=_initialize_inner, layers=[layer], attrs={"runs": lengths}
    )


def with_mean(layer: Model, lengths: str) -> Model:
    """Each of `layer`'s rows, and beside it the mean of its run."""
    attrs = {"runs": lengths}
    return Model("with_mean", _with_mean, init=_initialize_inner, layers=[layer], attrs=attrs)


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


def _standardized(model: Model, inputs: Any, is_train: bool) -> tuple[Any, Callable]:
    scaled = getattr(inputs, model.attrs["field"]) - model.get_param("mean")
    scaled *= model.get_param("scale")
    return scaled, lambda gradient: 0.0


def _measure_spread(model: Model, X: Any, Y: Any = None) -> None:
    table = getattr(X, model.attrs["field"])
    model.set_param("mean", table.mean(axis=0))
    model.set_param("scale", 1 / (table.std(axis=0) + np.float32(0.05)))


def _initialize_inner(model: Model, X: Any = None, Y: Any = None) -> None:
    model.layers[0].initialize(X=X)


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
    known = getattr(inputs, "known", None)
    known = {} if known is None else known
    if model.id not in known:
        known[model.id] = model.layers[0](inputs, is_train)
    table, backprop_table = known[model.id]
    vectors = table.reshape(-1, table.shape[1] // model.attrs["parts"])
    sums, backprop = _summed(vectors, getattr(inputs, model.attrs["rows"]), is_train)
    return sums, lambda d_sums: backprop_table(backprop(d_sums).reshape(table.shape))


def _pooled(model: Model, inputs: Any, is_train: bool) -> tuple[Any, Callable]:
    rows, backprop_layer = model.layers[0](inputs, is_train)
    ops: Any = model.ops
    lengths = getattr(inputs, model.attrs["runs"])
    largest, places = ops.reduce_max(rows, lengths)

    def backprop(gradient: np.ndarray) -> Any:
        d_largest, d_mean = map(np.ascontiguousarray, np.hsplit(gradient, 2))
        d_rows = ops.backprop_reduce_max(d_largest, places, lengths)
        d_rows += ops.backprop_reduce_mean(d_mean, lengths)
        return backprop_layer(d_rows)

    return np.hstack([largest, ops.reduce_mean(rows, lengths)]), backprop


def _run_sums(model: Model, inputs: Any, is_train: bool) -> tuple[Any, Callable]:
    rows, backprop_layer = model.layers[0](inputs, is_train)
    lengths = getattr(inputs, model.attrs["runs"])
    scale = lengths[:, None].astype("float32") ** -0.5
    sums = model.ops.reduce_sum(rows, lengths) * scale
    return sums, lambda gradient: backprop_layer((gradient * scale).repeat(lengths, axis=0))


def _with_mean(model: Model, inputs: Any, is_train: bool) -> tuple[Any, Callable]:
    rows, backprop_layer = model.layers[0](inputs, is_train)
    lengths = getattr(inputs, model.attrs["runs"])

    def means(values: Any) -> np.ndarray:
        ops: Any = model.ops
        return ops.reduce_mean(ops.as_contig(values), lengths).repeat(lengths, axis=0)

    def backprop(gradient: np.ndarray) -> Any:
        d_rows, d_means = np.hsplit(gradient, 2)
        return backprop_layer(d_rows + means(d_means))

    return np.hstack([rows, means(rows)]), backprop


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
    if rows.shape[1] <= _FEW_COLUMNS:
        sums = table.take(rows[:, 0], axis=0)
        for column in rows.T[1:]:
            sums += table.take(column, axis=0)
        return sums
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
