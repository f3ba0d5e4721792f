"""A linear score of how entities pass from sentence to sentence. Higher reads better."""

from typing import Any

import numpy as np

from .grid import EntityGrid
from .model import EntityModel, shipped_model


def coherence(grid: EntityGrid, model: EntityModel | None = None) -> float:
    """0 for a text of one sentence, or in which no entity recurs."""
    return float(coherence_features(grid) @ (model or shipped_model()).coherence)


def coherence_features(grid: EntityGrid) -> np.ndarray:
    """Sums, per sentence, over the steps from one mention of an entity to its next."""
    document = grid.document[grid.row]
    goes_on = (np.diff(grid.entity) == 0) & (np.diff(document) == 0)
    run = np.cumsum(np.append(True, ~goes_on))[: len(grid.row)] - 1
    before = np.flatnonzero(goes_on)
    after = before + 1
    count = np.bincount(run)[run[before]]
    distance = grid.row[after] - grid.row[before]
    is_first = ~np.append(False, goes_on)[before]
    opens = np.diff(grid.document, prepend=-1) != 0
    rarity, frequency = 1 / np.sqrt(count - 1), np.digitize(count, [3, 6])
    shrinks = np.sign(grid.detail[before] - grid.detail[after])
    is_name = grid.is_name[before] | grid.is_name[after]
    roles = 3 * grid.role[before] + grid.role[after]
    sums: list[Any] = [
        np.bincount(frequency, distance == 1, 3),
        np.bincount(frequency, 1 / np.sqrt(distance), 3),
        np.bincount(roles, rarity / distance, 9),
        np.bincount(is_name, shrinks * is_first, 2),
        np.bincount(grid.role[before], is_first, 3),
        np.bincount(frequency, opens[grid.row[before]], 3),
        [
            (is_first & (grid.detail[before] < 0)).sum(),
            ((grid.detail[after] < 0) & (distance == 1)).sum(),
            (is_first * (grid.is_definite[after] - grid.is_definite[before])).sum(),
        ],
    ]
    return np.concatenate(sums) / max(len(grid), 1)
