"""The chance of each antecedent, by a set of weights."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from thinc.api import Model

from ...errors import SummarizerError
from ...models.weights import Weights, WeightsFormat, fill_network, network_arrays
from .features import Analysis
from .network import Batch, build_network
from .words import Array

_BLOCK = 4096  # pairs scored at once: keeps the hidden layer in the processor's cache
_RETRAIN = "Train them again with: python -m scripts.train.anaphora"
FORMAT = WeightsFormat("anaphora", 2, _RETRAIN)


@dataclass(frozen=True, eq=False)
class Ranker:
    network: Model

    def probabilities(self, analysis: Analysis) -> Array:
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


def shares(scores: Array, anaphor: Array) -> Array:
    """The softmax over each anaphor's pairs and "no antecedent", whose score is 0."""
    odds = np.exp(np.clip(scores, -100, 100, dtype=float))
    return odds / (1 + np.bincount(anaphor, odds))[anaphor]


@cache
def shipped_ranker() -> Ranker:
    return Ranker.from_bytes(FORMAT.read())
