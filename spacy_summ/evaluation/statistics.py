"""How sure a mean over tasks is."""

from collections.abc import Sequence

import numpy as np

RESAMPLES = 1000
SWAPS = 10_000


def bootstrap(values: Sequence[float]) -> dict[str, float]:
    """The mean, with its seeded 95% bootstrap interval."""
    sample = np.asarray(values, dtype=float)
    rng = np.random.default_rng(0)
    means = [rng.choice(sample, len(sample)).mean() for _ in range(RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5])
    return {"mean": float(sample.mean()), "low": float(low), "high": float(high)}


def paired_test(first: Sequence[float], second: Sequence[float]) -> float:
    """The two-sided p-value that two systems score alike, by swapping their scores on each task."""
    differences = np.subtract(first, second, dtype=float)
    count = len(differences)
    observed = abs(differences.sum()) - 1e-9
    if 2**count <= SWAPS:
        signs = 1 - 2 * (np.arange(2**count)[:, None] >> np.arange(count) & 1)
        return float((np.abs(signs @ differences) >= observed).mean())
    rng = np.random.default_rng(0)
    sums = (differences @ (1 - 2 * rng.integers(2, size=count)) for _ in range(SWAPS))
    return (1 + sum(bool(abs(total) >= observed) for total in sums)) / (1 + SWAPS)
