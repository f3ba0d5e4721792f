"""A mention-ranking network with one hidden layer, and its weights."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from thinc.api import Linear, Model, Ops, add, chain

from ...errors import SummarizerError
from ...models.layers import feature_sum, field, rectify, row_sum
from ...models.weights import Weights, WeightsFormat, fill_network, network_arrays
from .features import Analysis

_SCALE = 0.05  # of the first weights
_BLOCK = 4096  # pairs scored at once: keeps the hidden layer in the processor's cache
_RETRAIN = "Train them again with: python -m scripts.train.anaphora"
FORMAT = WeightsFormat("anaphora", 2, _RETRAIN)


class Batch(NamedTuple):
    """Pairs of mentions. The first three are features, a line for each item."""

    pairs: np.ndarray
    anaphors: np.ndarray
    antecedents: np.ndarray
    anaphor: np.ndarray
    """For each pair, a column with its line of `anaphors`."""
    antecedent: np.ndarray

    @classmethod
    def of(cls, analysis: Analysis, kept: slice | np.ndarray) -> "Batch":
        pairs, mentions = analysis.pairs, analysis.mention_features.rows
        anaphors, anaphor = np.unique(pairs.anaphor[kept], return_inverse=True)
        antecedents, antecedent = np.unique(pairs.antecedent[kept], return_inverse=True)
        features = analysis.pair_features.rows[kept], mentions[anaphors], mentions[antecedents]
        return cls(*features, anaphor[:, None], antecedent[:, None])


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
    linked: Model = chain(hidden, rectify(), Linear(1, width, init_W=_small))
    unlinked: Model = chain(alone, rectify(), Linear(1, unlinked_width, init_W=_small))
    network: Model = add(linked, row_sum(unlinked, "anaphor"))
    network.set_ref("pairs", pairs.layers[-1])
    network.set_ref("mentions", anaphors.layers[-1])
    return network


def _small(ops: Ops, shape: tuple[int, ...]) -> Any:
    return np.random.normal(0, _SCALE, shape).astype("float32")


@dataclass(frozen=True, eq=False)
class Ranker:
    network: Model

    def probabilities(self, analysis: Analysis) -> np.ndarray:
        """For each pair, the chance that it holds its anaphor's antecedent."""
        sizes = [self.network.get_ref(name).get_dim("nV") for name in ("mentions", "pairs")]
        if sizes != [analysis.mention_features.table_size, analysis.pair_features.table_size]:
            raise SummarizerError(f"The anaphora weights were made for other features. {_RETRAIN}")
        anaphor = analysis.pairs.anaphor
        scores = np.empty(len(anaphor))
        for start in range(0, len(anaphor), _BLOCK):
            block = slice(start, start + _BLOCK)
            scores[block] = self.network.predict(Batch.of(analysis, block))[:, 0]
        return shares(scores, anaphor)

    def to_bytes(self) -> bytes:
        return FORMAT.dump(network_arrays(self.network), precision="float16")

    @classmethod
    def from_bytes(cls, data: bytes) -> "Ranker":
        def build(weights: Weights) -> "Ranker":
            network, arrays = build_network(), weights.arrays
            if weights.version == 1:
                from ...legacy.weights import widen_anaphora

                arrays = widen_anaphora(arrays)
            fill_network(arrays, network)
            return cls(network)

        return FORMAT.load(data, build)


def shares(scores: np.ndarray, anaphor: np.ndarray) -> np.ndarray:
    """The softmax over each anaphor's pairs and "no antecedent", whose score is 0."""
    odds = np.exp(np.clip(scores, -100, 100, dtype=float))
    return odds / (1 + np.bincount(anaphor, odds))[anaphor]


@cache
def shipped_ranker() -> Ranker:
    return Ranker.from_bytes(FORMAT.read())
