"""The few layers that thinc lacks for a network over linked tables."""

from collections.abc import Callable
from typing import Any

from thinc.api import Model


def table(name: str) -> Model:
    """That field of the input, with each column scaled by its spread in training."""
    params: Any = {"mean": None, "scale": None}
    return Model("table", _table, init=_init_table, params=params, attrs={"field": name})


def _table(model: Model, features: Any, is_train: bool) -> tuple[Any, Callable]:
    scaled = model.ops.asarray(getattr(features, model.attrs["field"])) - model.get_param("mean")
    scaled *= model.get_param("scale")
    return scaled, _no_gradient


def _init_table(model: Model, X: Any, Y: Any = None) -> None:
    rows = getattr(X, model.attrs["field"])
    model.set_param("mean", model.ops.asarray1f(rows.mean(axis=0)))
    model.set_param("scale", model.ops.asarray1f(1 / (rows.std(axis=0) + 0.05)))


def _no_gradient(gradient: Any) -> int:
    return 0  # `add` sums the gradients of its input


def linked(layer: Model, name: str, width: int) -> Model:
    """For each row of the links in that field, the sum of those vectors of `layer`'s output."""
    attrs = {"field": name, "width": width}
    return Model("linked", _linked, init=_init_linked, layers=[layer], attrs=attrs)


def _linked(model: Model, features: Any, is_train: bool) -> tuple[Any, Callable]:
    ops: Any = model.ops
    known = features.known
    if known is not None and model.id in known:
        output, backprop_layer = known[model.id], _no_gradient
    else:
        output, backprop_layer = model.layers[0](features, is_train)
        if known is not None:
            known[model.id] = output
    vectors = output.reshape(-1, model.attrs["width"])
    links = ops.asarray(getattr(features, model.attrs["field"])).T
    total = vectors.take(links[0], axis=0)
    for column in links[1:]:  # twice as quick as `ops.gather_add`
        total += vectors.take(column, axis=0)

    def backprop(gradient: Any) -> Any:
        d_vectors = ops.alloc2f(*vectors.shape)
        for column in ops.as_contig(links):
            ops.scatter_add(d_vectors, column, gradient)
        return backprop_layer(d_vectors.reshape(output.shape))

    return total, backprop


def _init_linked(model: Model, X: Any, Y: Any = None) -> None:
    model.layers[0].initialize(X=X)


def embedded(name: str, rows: int, width: int) -> Model:
    """`linked`, with learned vectors."""
    dims: Any = {"nV": rows, "nO": width}
    vectors: Model = Model("vectors", _vectors, init=_init_vectors, dims=dims, params={"E": None})
    return linked(vectors, name, width)


def _vectors(model: Model, features: Any, is_train: bool) -> tuple[Any, Callable]:
    def backprop(gradient: Any) -> int:
        model.inc_grad("E", gradient)
        return 0

    return model.get_param("E"), backprop


def _init_vectors(model: Model, X: Any = None, Y: Any = None) -> None:
    model.set_param("E", model.ops.alloc2f(model.get_dim("nV"), model.get_dim("nO")))


def rectified() -> Model:
    """ReLU alone, to follow a sum. In place, it takes a tenth of the time of thinc's."""
    return Model("rectified", _rectified)


def _rectified(model: Model, X: Any, is_train: bool) -> tuple[Any, Callable]:
    Y = X.clip(0, float("inf"), out=X)
    return Y, lambda gradient: gradient * (Y > 0)


def stacked(*layers: Model) -> Model:
    """The rows of each layer's output, one under another."""
    return Model("stacked", _stacked, layers=layers)


def _stacked(model: Model, features: Any, is_train: bool) -> tuple[Any, Callable]:
    outputs, backprops = zip(*(layer(features, is_train) for layer in model.layers))

    def backprop(gradient: Any) -> int:
        parts = model.ops.unflatten(gradient, model.ops.asarray1i([len(Y) for Y in outputs]))
        return sum(backprop_layer(part) for backprop_layer, part in zip(backprops, parts))

    return model.ops.xp.vstack(outputs), backprop
