"""Each node's entries counted into a bin for each value, which needs no sort where the values are few."""

from itertools import pairwise

import numpy as np

from ..arrays import Bools, Floats, Ints
from .columns import FEW_VALUES, KEY_BITS, Columns, offered
from .level import Level
from .sides import Sides

# Setting bins up costs more than they save on fewer entries than this, counting each once for each slot.
_FEWEST_ENTRIES = 8_000


class Bins(Sides):
    """`count` bins for each slot and node: one for each rank, and a last one for gaps if there are any.

    A candidate lies after each bin but the last. Tables are [side, bin, slot, node], with the first three
    axes as one; only with gaps is there a second side, on which they go left.
    """

    def __init__(
        self, level: Level, node_weights: Floats, columns: Columns, features: Ints, count: int, has_gaps: bool
    ) -> None:
        super().__init__(level, node_weights)
        slots, nodes = len(features), len(level.sizes)
        self.shape = (1 + has_gaps, count - 1, slots, nodes)
        cells = offered(columns.ranking.ranks, features, level)
        cells >>= KEY_BITS
        if has_gaps:
            np.minimum(cells, count - 1, out=cells)
        cells *= slots * nodes
        cells += level.node
        cells += np.arange(0, slots * nodes, nodes)[:, None]
        self._cells: Ints = cells  # [slot, entry]: its flat place in [bin, slot, node]
        rows = self._sums(1)
        self.is_filled: Bools = rows > 0
        self._rows_left = self._running(rows).astype(np.float64)

    def whole_left(self, numbers: Ints) -> Ints:
        return self._running(self._sums(numbers))

    def rows_left(self) -> Floats:
        return self._rows_left

    def barred(self, min_rows: int) -> Bools:
        is_barred = super().barred(min_rows)
        is_barred.reshape(self.shape)[...] |= ~self.is_filled[:-1]
        return is_barred

    def _sums(self, numbers: Ints | int) -> Ints:
        """[bin, slot, node]."""
        _, cuts, slots, nodes = self.shape
        sums = np.zeros((cuts + 1) * slots * nodes, dtype=np.int64)
        for cells in self._cells:
            np.add.at(sums, cells, numbers)
        return sums.reshape(-1, slots, nodes)

    def _running(self, sums: Ints) -> Ints:
        """From the sum in each bin, the sum to the left of each candidate."""
        left, gaps = sums[:-1], sums[-1]
        for below, above in pairwise(left):  # far quicker than a cumsum down the columns
            above += below
        if self.shape[0] == 2:
            left = np.concatenate([left, left + gaps])
        return left.reshape(-1, self.shape[-1])


def bins_needed(columns: Columns, level: Level, features: Ints, has_gaps: bool) -> int:
    """How many bins these features need, or 0 if it is quicker to sort: most bins would be empty."""
    if len(features) * len(level.rows) < _FEWEST_ENTRIES:
        return 0
    values = int(columns.ranking.distinct.take(features).max())
    is_worth_it = values <= min(FEW_VALUES, len(level.rows) // len(level.sizes))
    # Never a lone candidate, whose classes numpy would add up in another order and round differently.
    return max(3, values + has_gaps) if is_worth_it else 0
