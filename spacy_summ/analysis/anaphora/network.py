"""A mention-ranking network with one hidden layer."""

from typing import Any, NamedTuple

import numpy as np
from thinc.api import Linear, Model, Ops, add, chain

from ...models.layers import feature_sum, field, rectify, row_sum
from .features import Analysis
from .words import Array

_SCALE = 0.05


class Batch(NamedTuple):
    """Pairs of mentions. The first three are features, a line for each item."""

    pairs: Array
    anaphors: Array
    antecedents: Array
    anaphor: Array
    """For each pair, a column with its line of `anaphors`."""
    antecedent: Array

    @classmethod
    def of(cls, analysis: Analysis, kept: slice | Array) -> "Batch":
        pairs, mentions = analysis.pairs, analysis.mention_features.rows.T
        anaphors, anaphor = _distinct(pairs.anaphor[kept])
        antecedents, antecedent = _distinct(pairs.antecedent[kept])
        features = analysis.pair_features.rows.T[kept]
        return cls(features, mentions[anaphors], mentions[antecedents], anaphor, antecedent)


def build_network(
    mention_rows: int | None = None,
    pair_rows: int | None = None,
    width: int | None = None,
    unlinked_width: int | None = None,
) -> Model:
    """The log odds of each pair against "no antecedent", which has a hidden layer of its own."""

    def summed(name: str, rows: int | None, size: int | None) -> Model:
        return chain(field(name), feature_sum(rows, size, _SCALE))

    pairs, anaphors = summed("pairs", pair_rows, width), summed("anaphors", mention_rows, width)
    antecedents = summed("antecedents", mention_rows, width)
    hidden: Model = add(pairs, row_sum(anaphors, "anaphor"), row_sum(antecedents, "antecedent"))
    alone = summed("anaphors", mention_rows, unlinked_width)
    unlinked: Model = chain(alone, rectify(), Linear(1, unlinked_width, init_W=_small))
    parts = [
        chain(hidden, rectify(), Linear(1, width, init_W=_small)),
        row_sum(unlinked, "anaphor"),
    ]
    network: Model = add(*parts)
    network.set_ref("pairs", pairs.layers[-1])
    network.set_ref("mentions", anaphors.layers[-1])
    return network


def _small(ops: Ops, shape: tuple[int, ...]) -> Any:
    return np.random.normal(0, _SCALE, shape).astype("float32")


def _distinct(mentions: Array) -> tuple[Array, Array]:
    """Like `np.unique` with its inverse as a column, but without sorting."""
    first = mentions.min()
    is_used = np.bincount(mentions - first) > 0
    return first + np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[mentions - first, None]
