"""Efron's bootstrap: a statistic's spread, from resamples of one sample."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints

# Each reduces the last axis.
STATISTICS: dict[str, Callable[[Floats], Floats]] = {
    "mean": lambda values: np.mean(values, axis=-1),
    "median": lambda values: np.median(values, axis=-1),
    "sd": lambda values: np.std(values, axis=-1, ddof=1),
}


class Spread(NamedTuple):
    mean: float
    standard_error: float  # NaN for one resample
    low: float  # this and `high` hold the middle 95 %
    high: float


def spread_of(statistics: Floats) -> Spread:
    low, high = np.quantile(statistics, [0.025, 0.975]).tolist()
    error = float(statistics.std(ddof=1)) if len(statistics) > 1 else math.nan
    return Spread(float(statistics.mean()), error, low, high)


def expected_distinct_share(size: int) -> float:
    """1 − (1 − 1/n)ⁿ."""
    return 1.0 if size == 1 else -math.expm1(size * math.log1p(-1 / size))


def times_drawn(draws: Ints) -> Ints:
    """[resample, value], from the positions `draws[resample, draw]`."""
    resamples, size = draws.shape
    flat = (draws + size * np.arange(resamples)[:, None]).ravel()
    return np.bincount(flat, minlength=draws.size).reshape(draws.shape)
