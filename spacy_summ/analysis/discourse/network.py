"""The thinc model: a segmenter over tokens, an encoder of EDUs, and a scorer of splits."""

from typing import Any, NamedTuple

import numpy as np
from thinc.api import Dropout, Linear, Model, Relu, add, chain, expand_window, residual

from ...models.layers import feature_sum, field, initialize_layers, rectify, row_sum
from .features import ROLES, Splits


class ScorerInput(NamedTuple):
    """The encoder has projected each EDU for each role, so a split costs only sums."""

    projections: np.ndarray
    picks: np.ndarray
    features: np.ndarray

    @classmethod
    def of(cls, encoded: np.ndarray, splits: Splits) -> "ScorerInput":
        projections = encoded.reshape(len(encoded) * ROLES, -1)
        return cls(projections, splits.edus * ROLES + np.arange(ROLES), splits.features)


def build_network(width: int, hidden: int, rows: int, outputs: int | None = None) -> Model:
    """The scorer has `outputs`: one for the split and one for each label."""
    small = width // 2
    segmenter: Model = chain(
        feature_sum(rows, small), Relu(hidden, small), Dropout(), Linear(1, hidden)
    )
    context: Model = chain(expand_window(1), Relu(width, 3 * width), Dropout())
    encoder: Model = chain(
        feature_sum(rows, width), Dropout(), residual(context), Linear(ROLES * hidden, width)
    )
    summed: Model = add(
        chain(field("features"), feature_sum(rows // 4, hidden)),
        row_sum(field("projections"), "picks"),
    )
    scorer: Model = chain(summed, rectify(), Dropout(), Linear(outputs, hidden))
    parts = {"segmenter": segmenter, "encoder": encoder, "scorer": scorer}
    return Model(
        "discourse_parser",
        _no_single_pass,
        init=initialize_layers,
        layers=list(parts.values()),
        refs=dict(parts),
        attrs={"sizes": {"width": width, "hidden": hidden, "rows": rows}},
    )


def _no_single_pass(model: Model, inputs: Any, is_train: bool) -> Any:
    raise TypeError("This model is run part by part, through a `DiscourseParser`.")
