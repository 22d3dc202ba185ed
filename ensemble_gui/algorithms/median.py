"""The weighted median of the members' predictions, which is how boosted regressors vote."""

import numpy as np

from .arrays import Floats, Ints

# Half of the say, but for rounding.
_HALF = 0.5 - 1e-12


def medians_since(done: int, predictions: Floats, says: Floats) -> Floats:
    """[round, row], from `predictions[member, row]`.

    Each row is sorted once. Members then leave from the last back, and the median moves a few places.
    """
    members, rows = predictions.shape
    # Two more members, with no say, stand at the ends of every row, so that its list is never left.
    by_row = np.empty((rows, members + 2))
    by_row[:, :members], by_row[:, members:] = predictions.T, (-np.inf, np.inf)
    order = by_row.argsort(axis=1)
    starts = np.arange(rows) * (members + 2)
    say_at = np.append(says, (0.0, 0.0)).take(order)
    say_so_far = say_at.cumsum(axis=1)
    halves = _HALF * says.cumsum()
    middles = [starts + (say_so_far >= halves[-1]).argmax(axis=1)]
    if done < members - 1:
        queue = _Queue(say_at.ravel(), middles[0].copy(), say_so_far.take(middles[0]))
        place_of = np.empty((members + 2, rows), dtype=np.intp)
        place_of[order, np.arange(rows)[:, None]] = np.arange(order.size).reshape(order.shape)
        for member in range(members - 1, done, -1):
            queue.remove(place_of[member], halves[member - 1])
            middles.append(queue.middle.copy())
    medians: Floats = by_row.take(order.take(np.stack(middles[::-1])) + starts)
    return medians


class _Queue:
    """Each row's sorted predictions as a linked list, with the say up to and including its middle."""

    def __init__(self, say_at: Floats, middle: Ints, say_so_far: Floats) -> None:
        self.middle = middle
        self._say_at = say_at
        self._say_so_far = say_so_far
        self._above = np.arange(1, len(say_at) + 1)
        self._below = np.arange(-1, len(say_at) - 1)

    def remove(self, places: Ints, half: float) -> None:
        """Take one place out of each row, and move its middle to where the say reaches `half`."""
        middle, so_far, say_at = self.middle, self._say_so_far, self._say_at
        so_far -= say_at.take(places) * (places <= middle)
        below, above = self._below.take(places), self._above.take(places)
        np.copyto(middle, below, where=places == middle)
        self._above[below], self._below[above] = above, below
        rows = (so_far < half).nonzero()[0]
        while len(rows):
            middle[rows] = self._above.take(middle.take(rows))
            so_far[rows] += say_at.take(middle.take(rows))
            rows = rows[so_far.take(rows) < half]
        rows = np.arange(len(middle))
        while len(rows := rows[so_far.take(rows) - say_at.take(middle.take(rows)) >= half]):
            so_far[rows] -= say_at.take(middle.take(rows))
            middle[rows] = self._below.take(middle.take(rows))
