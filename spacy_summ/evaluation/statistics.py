"""How sure a mean over tasks is."""

from collections.abc import Sequence

import numpy as np

RESAMPLES = 1000


def bootstrap(values: Sequence[float]) -> dict[str, float]:
    """The mean, with its seeded 95% bootstrap interval."""
    sample = np.asarray(values, dtype=float)
    rng = np.random.default_rng(0)
    means = [rng.choice(sample, len(sample)).mean() for _ in range(RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5])
    return {"mean": float(sample.mean()), "low": float(low), "high": float(high)}
