"""Each node's rows in the order of a feature, and running sums along that order."""

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .addends import Addends
from .columns import KEY_BITS, Columns
from .level import Level

_POSITION = (1 << KEY_BITS) - 1


class Sweep:
    """Places 0..m-1 run through the nodes in turn; a candidate split lies after each place.

    `order[slot, place]` is the entry of the level at that place, when sorted by the slot's feature.
    """

    def __init__(self, level: Level, node_weights: Floats) -> None:
        self.level = level
        self.starts = level.starts
        self._weights = None if level.weights is None else Addends(level, level.weights, node_weights)
        self._rows_left: Floats | None = None
        self.order: Ints
        self.is_barred: Bools  # no split can follow: the next value is the same, or the node ends

    def spread(self, per_node: Array) -> Array:
        """A value for each node, as a value for each place."""
        return self.level.each(per_node)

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
        self.is_barred[:, self.starts - 1] = True
        if missing_first:
            # A cut just after the leading gaps has no threshold, and repeats the cut before trailing ones.
            self.is_barred |= keys & _POSITION == 0
        if is_shared:
            columns.root_sorts[name] = self.order, self.is_barred

    def _keys(self, ranks: Ints, features: Ints) -> Ints:
        level = self.level
        offsets = features * ranks.shape[1]
        offsets = offsets[:, None] if features.ndim == 1 else level.each(offsets)
        keys: Ints = ranks.take(offsets + level.rows, mode="wrap")
        keys |= level.each(np.arange(len(level.sizes)) << 2 * KEY_BITS) | np.arange(len(level.rows))
        return keys

    def left(self, addends: Addends) -> Floats:
        """For each candidate, the sum over the entries of its node that go left."""
        sums = addends.whole.take(self.order, mode="wrap")
        if len(self.starts) > 1:
            # One running sum crosses every node, so each begins by taking away the one before.
            sums[:, self.starts[1:]] -= np.add.reduceat(sums[0], self.starts)[:-1]
        left = np.add.accumulate(sums, axis=1, out=sums).astype(np.float64)
        if addends.unit is not None:
            left *= self.spread(addends.unit)
        return left

    def rows_left(self) -> Floats:
        if self._rows_left is None:
            self._rows_left = np.arange(1.0, len(self.level.rows) + 1)
            if len(self.starts) > 1:
                self._rows_left -= self.spread(self.starts.astype(np.float64))
        return self._rows_left

    def weight_left(self) -> Floats:
        return self.rows_left() if self._weights is None else self.left(self._weights)
