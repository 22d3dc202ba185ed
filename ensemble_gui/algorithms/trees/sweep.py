"""Each node's rows in the order of a feature, and running sums along that order."""

from copy import copy

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .addends import ClassCounts
from .columns import GAP_RANK, KEY_BITS, Columns, offered
from .level import Level
from .sides import Sides

_POSITION = (1 << KEY_BITS) - 1
# With more classes than this, a sort by class is quicker than a running sum of each.
_FEW_CLASSES = 6


class Sweep(Sides):
    """Places 0..m-1 run through the nodes in turn; a candidate split lies after each place.

    `order[slot, place]` is the entry of the level at that place, when sorted by the slot's feature.
    """

    def __init__(self, level: Level, node_weights: Floats) -> None:
        super().__init__(level, node_weights)
        self.starts = level.starts
        self._rows_left: Floats | None = None
        self._is_last = np.zeros(len(level.rows), dtype=np.bool_)
        self._is_last[level.ends - 1] = True
        self.order: Ints
        self.is_barred: Bools  # no split can follow: the next value is the same, or the node ends
        self.gaps: Ints | None  # [slot, node]: how many values are missing; they come last

    def spread(self, per_node: Array) -> Array:
        return self.level.each(per_node)

    def sort(self, columns: Columns, features: Ints, has_gaps: bool) -> None:
        """Order by `features[slot]`, or by `features[slot, node]` where nodes are offered their own."""
        level = self.level
        is_shared = level.is_whole_root and features.ndim == 1
        name = (len(level.sizes), features.tobytes() if is_shared else b"")
        if is_shared and name in columns.root_sorts:
            self.order, self.is_barred, self.gaps = columns.root_sorts[name]
            return
        keys = offered(columns.ranking.ranks, features, level)
        self.gaps = level.total(keys == GAP_RANK << KEY_BITS).astype(np.intp) if has_gaps else None
        keys |= level.node << 2 * KEY_BITS | np.arange(len(level.rows))
        keys.sort(axis=1)
        self.order = keys & _POSITION
        keys >>= KEY_BITS
        self.is_barred = np.empty(keys.shape, dtype=np.bool_)
        np.equal(keys[:, :-1], keys[:, 1:], out=self.is_barred[:, :-1])
        self.is_barred |= self._is_last
        if is_shared:
            columns.root_sorts[name] = self.order, self.is_barred, self.gaps

    def with_gaps_first(self) -> tuple["Sweep", Ints]:
        """Each node's gaps moved to its front, and the flat index here of each of the new places."""
        assert self.gaps is not None
        level, slots = self.level, len(self.order)
        runs, moves = np.empty((2, slots, len(self.starts), 2), dtype=np.intp)
        runs[..., 0], runs[..., 1] = self.gaps, level.sizes - self.gaps
        moves[..., 0], moves[..., 1] = runs[..., 1], -self.gaps
        source: Ints = moves.repeat(runs.ravel()).reshape(slots, -1)
        source += np.arange(source.size).reshape(source.shape)
        turned = copy(self)
        turned.order = self.order.take(source, mode="wrap")
        turned.is_barred = self.is_barred.take(source, mode="wrap") | self._is_last
        return turned, source

    def whole_left(self, numbers: Ints) -> Ints:
        return self._running(numbers.take(self.order, mode="wrap"))

    def barred(self, min_rows: int) -> Bools:
        return self.is_barred if min_rows == 1 else self.is_barred | super().barred(min_rows)

    def class_sums(self, counts: ClassCounts) -> tuple[Floats, Floats, Floats]:
        if len(counts.totals) <= _FEW_CLASSES:
            return super().class_sums(counts)
        overlap = self.whole_left(counts.overlaps).astype(np.float64)
        return self.weight_left(), self._squares_left(counts), overlap

    def _squares_left(self, counts: ClassCounts) -> Floats:
        """Σ L² over the classes. An entry of weight w, which brings its class up to L, adds w(2L − w)."""
        by_class = counts.labels.take(self.order, mode="wrap").argsort(axis=1, kind="stable")
        by_class += np.arange(0, by_class.size, by_class.shape[1])[:, None]
        weights = counts.weights.take(self.order, mode="wrap").take(by_class, mode="wrap")
        rises = weights.cumsum(axis=1)
        rises -= counts.weight_before_group
        rises *= 2
        rises -= weights
        rises *= weights
        in_place = np.empty_like(rises)
        in_place.ravel()[by_class] = rises
        return self._running(in_place).astype(np.float64)

    def _running(self, sums: Ints) -> Ints:
        """Running sums within each node, of numbers whose total in a node is the same for every slot."""
        np.add.accumulate(sums, axis=1, out=sums)
        if len(self.starts) > 1:
            # One running sum crosses every node; if it wraps around, the difference is still right.
            before = sums[0].take(self.starts - 1, mode="wrap")
            before[0] = 0
            sums -= self.level.each(before)
        return sums

    def rows_left(self) -> Floats:
        if self._rows_left is None:
            self._rows_left = np.arange(1.0, len(self.level.rows) + 1)
            if len(self.starts) > 1:
                self._rows_left -= self.spread(self.starts.astype(np.float64))
        return self._rows_left
