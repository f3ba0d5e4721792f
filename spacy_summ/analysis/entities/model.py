"""The linear models over an entity grid, and their weights."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from thinc.api import Linear, Model

from ...models.weights import Weights, WeightsFormat, fill_network, network_arrays

FORMAT = WeightsFormat("entities", 1, "Train them again with: python -m scripts.train.entities")


@dataclass(frozen=True, eq=False)
class EntityModel:
    coherence: Model
    fallback: Model
    """The log odds that a summary mentions an entity, from its frequency alone."""
    known: Model
    """The same from all of its features, for one of `offsets`, whose value is added."""
    offsets: dict[str, float]

    def to_bytes(self) -> bytes:
        arrays = network_arrays(self.coherence, self.fallback, self.known)
        arrays["offsets"] = np.array(list(self.offsets.values()), dtype="float32")
        return FORMAT.dump(arrays, {"entities": list(self.offsets)})

    @classmethod
    def from_bytes(cls, data: bytes) -> "EntityModel":
        def build(weights: Weights) -> EntityModel:
            layers = Linear(1), Linear(1), Linear(1)
            fill_network(weights.arrays, *layers)
            offsets = zip(weights.meta["entities"], weights.arrays["offsets"].tolist(), strict=True)
            return cls(*layers, dict(offsets))

        return FORMAT.load(data, build)


def predicted(layer: Model, table: np.ndarray) -> np.ndarray:
    """A value for each row of `table`."""
    if not len(table):
        return np.zeros(0)
    return layer.predict(np.ascontiguousarray(table, "float32"))[:, 0].astype(float)


@cache
def shipped_model() -> EntityModel:
    return EntityModel.from_bytes(FORMAT.read())
