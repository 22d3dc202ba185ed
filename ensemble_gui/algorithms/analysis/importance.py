"""Permutation importance (Breiman, 2001): how much worse a model does once a feature is shuffled."""

from collections.abc import Callable, Iterator

import numpy as np

from ..arrays import Array, Floats
from ..scoring import losses

_MOST_CELLS_AT_ONCE = 4_000_000


def permutation_importance(
    outcome: Callable[[Floats], Floats], values: Floats, y: Array, repeats: int = 10, seed: int = 0
) -> Iterator[Floats]:
    """For each feature of `values[feature, row]`, the rise in error under each of `repeats` shuffles.

    The rows should be ones that the model never learned from.
    """
    features, rows = values.shape
    error = losses(outcome(values), y).mean()
    at_once = max(1, _MOST_CELLS_AT_ONCE // values.size)
    for feature in range(features):
        random, rises = np.random.default_rng((seed, feature)), []
        for done in range(0, repeats, at_once):
            count = min(at_once, repeats - done)
            shuffled = np.tile(values, count)
            shuffled[feature] = np.concatenate([random.permutation(values[feature]) for _ in range(count)])
            loss = losses(outcome(shuffled), np.tile(y, count)).reshape(count, rows)
            rises += [one.mean() - error for one in loss]
        yield np.array(rises)
