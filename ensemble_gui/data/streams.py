"""Seeded random streams."""

import numpy as np

from .errors import DataError


def stream(seed: int, *purpose: int) -> np.random.Generator:
    """An independent stream for each purpose, so that drawing more from one moves no other."""
    if seed < 0:
        raise DataError(f"The seed must be 0 or more, not {seed}.")
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=purpose))
