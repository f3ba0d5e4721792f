"""How sure a mean over tasks is."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

RESAMPLES = 1000
SWAPS = 10_000
_VALUES_AT_ONCE = 1_000_000


def bootstrap(values: Sequence[float]) -> dict[str, float]:
    """The mean, with its seeded 95% bootstrap interval."""
    sample = np.asarray(values, dtype=float)
    low = high = mean = float(sample.mean())
    if len(sample) > 1:
        low, high = stats.bootstrap(
            (sample,), np.mean, n_resamples=RESAMPLES, method="percentile", **_drawing(sample)
        ).confidence_interval
    return {"mean": mean, "low": float(low), "high": float(high)}


def paired_test(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-sided p-value that two systems score alike, by swapping their scores on each task."""
    gains = np.subtract(first, second, dtype=float).round(9)
    if len(gains) < 2:
        return 1.0
    result = stats.permutation_test(
        (gains,), _total, permutation_type="samples", n_resamples=SWAPS, **_drawing(gains)
    )
    return float(result.pvalue)


def _total(gains: np.ndarray, axis: int) -> np.ndarray:
    return gains.sum(axis).round(6)  # so that sums which tie do so in any order


def _drawing(sample: np.ndarray) -> dict:
    return {"batch": 1 + _VALUES_AT_ONCE // len(sample), "random_state": np.random.default_rng(0)}
