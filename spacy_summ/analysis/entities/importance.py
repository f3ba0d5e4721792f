"""Entity weights: the chance that a person's summary mentions each, by logistic regression."""

import numpy as np

from .grid import SUBJECT, EntityGrid
from .model import EntityModel, predicted, shipped_model

FREQUENCY_FEATURES = 4  # the first columns, which are all that the fallback sees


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


def entity_weights(grid: EntityGrid, model: EntityModel | None = None) -> np.ndarray:
    """Entities that the training set did not have are weighed by their frequency alone."""
    model = model or shipped_model()
    table = entity_features(grid)
    own = np.array([model.offsets.get(name, np.nan) for name in grid.entities], dtype=float)
    by_frequency = predicted(model.fallback, table[:, :FREQUENCY_FEATURES])
    logits = np.where(np.isnan(own), by_frequency, predicted(model.known, table) + own)
    return 1 / (1 + np.exp(-logits))
