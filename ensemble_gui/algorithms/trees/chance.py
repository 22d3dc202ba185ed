"""Randomness inside a tree.

A node's seed is a hash of its path from the root, so what it draws does not depend on the trees grown
beside it, and can be drawn again later to be shown.
"""

import numpy as np

from ..arrays import Floats, Ints, Seeds

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_SIDES = np.array([1, 2], dtype=np.uint64)


def _mix(seeds: Seeds) -> Seeds:
    """The finaliser of SplitMix64."""
    seeds = (seeds ^ (seeds >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    seeds = (seeds ^ (seeds >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return seeds ^ (seeds >> np.uint64(31))


def child_seeds(seeds: Seeds) -> Seeds:
    """The left then the right child's seed, for each parent in turn."""
    return _mix(seeds[:, None] + _SIDES).ravel()


def uniform(seeds: Seeds, draw: int | Ints) -> Floats:
    """Each node's `draw`-th number in [0, 1)."""
    step = np.array(draw + 1, dtype=np.uint64, ndmin=1) * _GOLDEN
    return (_mix(seeds + step) >> np.uint64(11)) * 2.0**-53


def draw_features(seeds: Seeds, features: int, count: int) -> Ints:
    """[count, node]: the first features of each node's own shuffle, by Fisher and Yates."""
    nodes = np.arange(len(seeds))
    deck = np.arange(features, dtype=np.int16)[:, None].repeat(len(seeds), axis=1)
    drawn = np.empty((count, len(seeds)), dtype=np.intp)
    for draw in range(count):
        pick = draw + (uniform(seeds, draw) * (features - draw)).astype(np.intp)
        drawn[draw] = deck[pick, nodes]
        deck[pick, nodes] = deck[draw]
    return drawn
