"""The weights of the linear models over an entity grid, and the entities' importance by them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ...models.weights import Weights, WeightsFormat
from .grid import SUBJECT, EntityGrid

FORMAT = WeightsFormat("entities", 1, "Train them again with: python -m scripts.train.entities")
FREQUENCY_FEATURES = 4  # the first columns, which are all that the fallback sees


@dataclass(frozen=True, eq=False)
class EntityModel:
    coherence: np.ndarray
    fallback: np.ndarray
    """For the log odds that a summary mentions an entity, from its frequency alone."""
    known: np.ndarray
    """The same from all of its features, for one of `offsets`, whose value is added."""
    offsets: dict[str, float]

    def importance(self, grid: EntityGrid) -> np.ndarray:
        """The chance that a person's summary mentions each entity."""
        table = entity_features(grid)
        offsets = np.array([self.offsets.get(name, np.nan) for name in grid.entities], dtype=float)
        by_frequency = table[:, :FREQUENCY_FEATURES] @ self.fallback
        logits = np.where(np.isnan(offsets), by_frequency, table @ self.known + offsets)
        return 1 / (1 + np.exp(-logits))

    def to_bytes(self) -> bytes:
        rows = self.coherence, self.fallback, self.known
        arrays = {f"{i}.W": np.array([row], dtype="float32") for i, row in enumerate(rows)}
        arrays["offsets"] = np.array(list(self.offsets.values()), dtype="float32")
        return FORMAT.dump(arrays, {"entities": list(self.offsets)})

    @classmethod
    def from_bytes(cls, data: bytes) -> "EntityModel":
        def build(weights: Weights) -> EntityModel:
            coherence, fallback, known = (weights.arrays[f"{i}.W"][0] for i in range(3))
            offsets = zip(weights.meta["entities"], weights.arrays["offsets"].tolist(), strict=True)
            return cls(coherence, fallback, known, dict(offsets))

        return FORMAT.load(data, build)


@cache
def shipped_model() -> EntityModel:
    return EntityModel.from_bytes(FORMAT.read())


def entity_features(grid: EntityGrid) -> np.ndarray:
    def total(values: np.ndarray) -> np.ndarray:
        return np.bincount(grid.entity, values, len(grid.entities))

    count = total(np.ones(len(grid.entity)))
    document = grid.document[grid.row]
    documents = max(len(np.unique(grid.document)), 1)
    is_new = (np.diff(grid.entity, prepend=-1) != 0) | (np.diff(document, prepend=-1) != 0)
    position = grid.row - np.searchsorted(grid.document, document)
    return np.column_stack(
        [
            np.ones(len(count)),
            np.log(count),
            np.sqrt(count / max(len(grid), 1)),
            total(is_new) / documents,
            total(position == 0) / documents,
            total(1 / (1 + position)) / count,
            total(grid.role == SUBJECT) / count,
            total(grid.is_name) / count,
        ]
    )
