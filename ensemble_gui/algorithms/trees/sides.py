"""What a criterion may ask about candidate splits, however they were laid out."""

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .addends import Addends, ClassCounts
from .level import Level


class Sides:
    """The two sides of some candidates. Answers are tables, with a column for each node or for each place."""

    def __init__(self, level: Level, node_weights: Floats) -> None:
        self.level = level
        self._node_weights = node_weights
        self._weights: Addends | None = None

    def whole_left(self, numbers: Ints) -> Ints:
        """The sum of `numbers[entry]` over the entries that go left."""
        raise NotImplementedError

    def rows_left(self) -> Floats:
        raise NotImplementedError

    def spread(self, per_node: Array) -> Array:
        """A value for each node, as a value for each column."""
        return per_node

    def barred(self, min_rows: int) -> Bools:
        """The candidates that leave too few rows on a side, or repeat another."""
        left = self.rows_left()
        is_barred: Bools = np.minimum(left, self.spread(self.level.sizes) - left) < min_rows
        return is_barred

    def left(self, addends: Addends) -> Floats:
        """The sum over the entries that go left."""
        left = self.whole_left(addends.whole).astype(np.float64)
        if addends.unit is not None:
            left *= self.spread(addends.unit)
        return left

    def weight_left(self) -> Floats:
        if self.level.weights is None:
            return self.rows_left()
        self._weights = self._weights or Addends(self.level, self.level.weights, self._node_weights)
        return self.left(self._weights)

    def class_sums(self, counts: ClassCounts) -> tuple[Floats, Floats, Floats]:
        """ΣL, ΣL² and ΣLT over the classes, where L of a class's total weight T goes left."""
        left = counts.unpacked([self.whole_left(word) for word in counts.packed])
        overlap = np.einsum("kij,kj->ij", left, self.spread(counts.totals))
        return np.add.reduce(left), np.einsum("kij,kij->ij", left, left), overlap
