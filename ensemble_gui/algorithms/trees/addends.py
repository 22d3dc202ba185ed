"""Numbers to be summed within each node, in fixed point.

numpy runs a sum along integers many times faster than along floats. Each node has its own unit, so a light
node keeps its digits beside a heavy one, and its sums are the same in any order.
"""

from functools import cached_property

import numpy as np

from ..arrays import Array, Floats, Ints
from .level import Level

_UNIT = 2.0**-61
_SMALLEST_UNIT = 1e-300


class Addends:
    """`values[entry]`, whose magnitudes add up to no more than `bound[node]` in any node."""

    def __init__(self, level: Level, values: Array, bound: Floats) -> None:
        self.values = values
        self.unit = np.maximum(bound * _UNIT, _SMALLEST_UNIT) if values.dtype.kind == "f" else None
        in_units = values if self.unit is None else values / level.each(self.unit)
        self.whole: Ints = in_units.astype(np.int64, copy=False)  # counts are whole already


class ClassCounts:
    """Entries whose weights are whole, in groups of one class and one node; `totals[class, node]`."""

    def __init__(self, level: Level, totals: Floats) -> None:
        self.shape = totals.shape
        self.group: Ints = level.target * len(level.sizes) + level.node
        self.weights: Ints = np.ones_like(self.group) if level.weights is None else level.weights
        self.totals: Ints = totals.astype(np.int64).ravel()
        self._level = level

    @cached_property
    def labels(self) -> Ints:
        """As bytes, which numpy sorts by counting."""
        return self._level.target.astype(np.uint8)

    @cached_property
    def weight_before_group(self) -> Ints:
        """With the entries sorted by group, the weight of all groups before each one's own."""
        sizes = (
            self.totals if self._level.weights is None else np.bincount(self.group, None, len(self.totals))
        )
        filled = (sizes > 0).nonzero()[0]
        totals = self.totals.take(filled)
        before: Ints = (totals.cumsum() - totals).repeat(sizes.take(filled))
        return before
