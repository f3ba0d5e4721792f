"""Features as 32-bit keys, the same in every process."""

from collections.abc import Iterable

import numpy as np

Feature = np.ndarray | tuple[np.ndarray, ...]

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_STEPS = np.array([1, 2, 3, 4, 6, 9, 14, 22, 40])


def keys(features: Iterable[Feature]) -> np.ndarray:
    """A column for each feature. A tuple is the conjunction of its parts."""
    columns = []
    for number, feature in enumerate(features, 1):
        parts = feature if isinstance(feature, tuple) else (feature,)
        key = np.full(len(parts[0]), number, dtype="uint64") * _MULTIPLIER
        for part in parts:
            key = (key ^ (key >> np.uint64(29)) ^ part.astype("uint64")) * _MULTIPLIER
        columns.append((key >> np.uint64(32)).astype("uint32"))
    return np.stack(columns, axis=1)


def band(counts: np.ndarray) -> np.ndarray:
    """Exact for small counts, coarse for large ones. It keeps the sign."""
    return np.sign(counts) * np.searchsorted(_STEPS, np.abs(counts), "right")


def at(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    """`values[places]`, with zero where a place is out of range."""
    inside = (places >= 0) & (places < len(values))
    return values[np.where(inside, places, 0)] * inside.astype(values.dtype)
