"""Each node's rows in the order of a feature, and running sums along that order."""

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .columns import KEY_BITS, Columns
from .level import Level

_POSITION = (1 << KEY_BITS) - 1


class Sweep:
    """Places 0..m-1 run through the nodes in turn; a candidate split lies after each place.

    `order[slot, place]` is the entry of the level at that place, when sorted by the slot's feature.
    """

    def __init__(self, level: Level, node_weights: Floats) -> None:
        self.level = level
        self.node_weights = node_weights
        self.ends: Ints = level.sizes.cumsum()
        self.starts: Ints = self.ends - level.sizes
        self._rows_left: Floats | None = None
        self.order: Ints
        self.is_barred: Bools  # no split can follow: the next value is the same, or the node ends

    def spread(self, per_node: Array) -> Array:
        """A value for each node, as a value for each place."""
        return per_node if per_node.shape[-1] == 1 else per_node.repeat(self.level.sizes, axis=-1)

    def sort(self, columns: Columns, features: Ints, missing_first: bool) -> None:
        """Order by `features[slot]`, or by `features[slot, node]` where nodes are offered their own."""
        level = self.level
        is_shared = level.is_whole_root and features.ndim == 1
        name = (len(level.sizes), features.tobytes() if is_shared else b"", missing_first)
        if is_shared and name in columns.root_sorts:
            self.order, self.is_barred = columns.root_sorts[name]
            return
        keys = self._keys(columns.ranks_missing_first if missing_first else columns.ranks, features)
        keys.sort(axis=1)
        self.order = keys & _POSITION
        keys >>= KEY_BITS
        self.is_barred = np.empty(keys.shape, dtype=np.bool_)
        np.equal(keys[:, :-1], keys[:, 1:], out=self.is_barred[:, :-1])
        self.is_barred[:, self.ends - 1] = True
        if missing_first:
            # A cut just after the leading gaps has no threshold, and repeats the cut before trailing ones.
            self.is_barred |= keys & _POSITION == 0
        if is_shared:
            columns.root_sorts[name] = self.order, self.is_barred

    def _keys(self, ranks: Ints, features: Ints) -> Ints:
        level = self.level
        offsets = features * ranks.shape[1]
        offsets = offsets[:, None] if features.ndim == 1 else offsets.take(level.node, axis=1)
        keys: Ints = ranks.take(offsets + level.rows)
        keys |= (level.node << 2 * KEY_BITS) | np.arange(len(level.node))
        return keys

    def left(self, values: Array) -> Floats:
        """For each candidate, the sum of `values` over the entries of its node that go left."""
        level = self.level
        if len(level.sizes) == 1:
            alone: Floats = values.take(self.order).cumsum(axis=1, dtype=np.float64)
            return alone
        # One running sum crosses every node, so a light node must not drown in a heavy one's rounding.
        is_uneven = level.weights is not None and level.weights.dtype.kind == "f"
        if is_uneven:
            values = values / self.node_weights.take(level.node)
        sums: Floats = values.take(self.order).cumsum(axis=1, dtype=np.float64)
        before = sums.take(self.starts - 1, axis=1)
        before[:, 0] = 0.0
        sums -= self.spread(before)
        if is_uneven:
            sums *= self.spread(self.node_weights)
        return sums

    def rows_left(self) -> Floats:
        if self._rows_left is None:
            self._rows_left = np.arange(1.0, len(self.level.node) + 1) - self.spread(self.starts)
        return self._rows_left

    def weight_left(self) -> Floats:
        return self.rows_left() if self.level.weights is None else self.left(self.level.weights)
