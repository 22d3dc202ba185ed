"""Training features, ranked once so that every later sort is a sort of integers."""

from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from .level import Level

# A sort key packs (node, rank, position) into 63 bits, this many each.
KEY_BITS = 21


class Columns:
    """`values[feature, row]`, and the same shape of ranks, shifted to their place in a sort key."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        self.count: int = values.shape[0]
        self.length: int = values.shape[1]
        self.with_gaps: Ints = np.flatnonzero(np.isnan(values).any(axis=1))
        # Boosting sorts the same root for every tree, so the search leaves that sort here.
        self.root_sorts: dict[tuple[int, bytes, bool], tuple[Ints, Bools]] = {}

    def pick(self, feature: Ints, level: Level) -> Floats:
        """Each entry's value of `feature[node]`."""
        if len(feature) == 1:
            column: Floats = self.values[feature[0]]
            return column if level.is_whole_root else column.take(level.rows)
        return self.values.take(level.each(feature * self.length) + level.rows, mode="wrap")

    @cached_property
    def ranks(self) -> Ints:
        """Equal values share a rank, and missing values come last."""
        ranks = np.stack([np.unique(column, return_inverse=True)[1] for column in self.values])
        return (ranks.astype(np.int64) + 1) << KEY_BITS

    @cached_property
    def ranks_missing_first(self) -> Ints:
        return np.where(np.isnan(self.values), 0, self.ranks)
