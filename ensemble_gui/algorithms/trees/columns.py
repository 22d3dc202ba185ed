"""Training features, ranked once so that every later sort is a sort of integers."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .level import Level

# A sort key packs (node, rank, position) into 63 bits, this many each.
KEY_BITS = 21
GAP_RANK = (1 << KEY_BITS) - 1
# A feature with no more different values than this may be counted into bins instead of sorted.
FEW_VALUES = 64


class Ranking(NamedTuple):
    """Equal values share a rank, and missing values come last."""

    ranks: Ints  # [feature, row], shifted to their place in a sort key
    distinct: Ints  # how many different values each feature takes
    lowest: Floats  # [feature, rank]: the first few of them, and then NaN


class Columns:
    """`values[feature, row]`, which are ranked when a search first needs it."""

    def __init__(self, values: Floats) -> None:
        self.values = values
        self.count: int = values.shape[0]
        self.length: int = values.shape[1]
        self.has_gaps: Bools = np.logical_or.reduce(np.isnan(values), axis=1)
        self.with_gaps: Ints = np.flatnonzero(self.has_gaps)
        # Boosting sorts the same root for every tree, so the search leaves that sort here.
        self.root_sorts: dict[tuple[int, bytes], tuple[Ints, Bools, Ints | None]] = {}

    def pick(self, feature: Ints, level: Level) -> Floats:
        """Each entry's value of `feature[node]`."""
        if len(feature) == 1:
            column: Floats = self.values[feature[0]]
            return column if level.is_whole_root else column.take(level.rows)
        return self.values.take(level.each(feature * self.length) + level.rows, mode="wrap")

    @cached_property
    def ranking(self) -> Ranking:
        ranks = np.full(self.values.shape, GAP_RANK, dtype=np.int64)
        distinct = np.empty(self.count, dtype=np.intp)
        lowest = np.full((self.count, FEW_VALUES + 1), np.nan)
        for feature, column in enumerate(self.values):
            present = (~np.isnan(column)).nonzero()[0]  # numpy sorts far more slowly with a NaN in sight
            values, ranks[feature][present] = np.unique(column.take(present), return_inverse=True)
            distinct[feature] = len(values)
            lowest[feature, : min(len(values), FEW_VALUES)] = values[:FEW_VALUES]
        ranks <<= KEY_BITS
        return Ranking(ranks, distinct, lowest)


def offered(table: Array, features: Ints, level: Level) -> Array:
    """[slot, entry] out of `table[feature, row]`, for `features[slot]` or `features[slot, node]`."""
    if features.ndim == 1 and len(features) == 1:
        column: Array = table[features[0]]
        return column.take(level.rows, mode="wrap")[None]
    offsets = features * table.shape[1]
    offsets = offsets[:, None] if features.ndim == 1 else level.each(offsets)
    return table.take(offsets + level.rows, mode="wrap")
