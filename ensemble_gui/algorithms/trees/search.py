"""The best split of every node of a level, found for all of them at once."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from .columns import Columns
from .criteria import Criterion, Summary
from .level import Level, every
from .sweep import Sweep

# Gains within this share of the node's impurity are equal but for rounding.
TIE = 1e-12
# Candidates scored in one go: few enough to stay in the processor's cache.
_CHUNK = 65_536


@dataclass(eq=False, slots=True)
class Splits:
    """One entry for each node. A node that cannot be split has a gain of −inf."""

    gain: Floats
    feature: Ints
    threshold: Floats  # +inf parts the present values from the missing ones
    missing_left: Bools
    slot: Ints  # the feature's place among those offered

    def only(self, nodes: Bools) -> "Splits":
        if every(nodes):
            return self
        return Splits(*(getattr(self, name)[nodes] for name in self.__slots__))

    def put(self, nodes: Bools | Ints, others: "Splits") -> None:
        for name in self.__slots__:
            getattr(self, name)[nodes] = getattr(others, name)


def best_splits(
    columns: Columns, level: Level, summary: Summary, criterion: Criterion, features: Ints, min_rows: int
) -> Splits:
    """Search `features[slot]`, or `features[slot, node]`. Ties go to the first slot, then the lowest cut."""
    sweep = Sweep(level, summary.weight)
    score = criterion.scorer(level, summary)
    tolerance = TIE * summary.impurity
    best: Splits | None = None
    for slots, missing_first in _passes(columns, features, len(level.rows)):
        sweep.sort(columns, features[slots], missing_first)
        gain = score(sweep)
        np.putmask(gain, sweep.is_barred, -np.inf)
        if min_rows > 1:
            left = sweep.rows_left()
            np.copyto(gain, -np.inf, where=np.minimum(left, sweep.spread(level.sizes) - left) < min_rows)
        top, winner, place = _first_best(gain, sweep, tolerance)
        slot = slots.take(winner)
        feature = features.take(slot) if features.ndim == 1 else features[slot, np.arange(len(slot))]
        threshold = _thresholds(columns, sweep, feature, place)
        found = Splits(top, feature, threshold, np.array([missing_first]).repeat(len(top)), slot)
        best = better_of(best, found, tolerance)
    assert best is not None
    return best


def _passes(columns: Columns, features: Ints, entries: int) -> list[tuple[Ints, bool]]:
    """Groups of slots to sort. Features with gaps are sorted again, with the gaps on the left."""
    step = max(1, _CHUNK // entries)
    slots = np.arange(len(features))
    passes: list[tuple[Ints, bool]] = [
        (slots[first : first + step], False) for first in range(0, len(slots), step)
    ]
    if len(columns.with_gaps):
        slots = slots[np.isin(features, columns.with_gaps).reshape(len(slots), -1).any(axis=1)]
        passes += [(slots[first : first + step], True) for first in range(0, len(slots), step)]
    return passes


def _first_best(gain: Floats, sweep: Sweep, tolerance: Floats) -> tuple[Floats, Ints, Ints]:
    """Each node's top gain, the first row of `gain` to tie with it, and the flat index of the first tie."""
    places = gain.shape[1]
    if len(tolerance) == 1:
        top = np.maximum.reduce(gain.ravel(), keepdims=True)
        first = (gain.ravel() >= top - tolerance).argmax(axis=0, keepdims=True)
        return top, first // places, first
    per_slot = np.maximum.reduceat(gain, sweep.starts, axis=1)
    top = np.maximum.reduce(per_slot)
    enough = top - tolerance
    winner = (per_slot >= enough).argmax(axis=0)
    along_winner = gain[0] if len(gain) == 1 else gain.take(sweep.spread(winner * places) + np.arange(places))
    tied = (along_winner >= sweep.spread(enough)).nonzero()[0]
    return top, winner, winner * places + tied.take(tied.searchsorted(sweep.starts))


def _thresholds(columns: Columns, sweep: Sweep, feature: Ints, flat_place: Ints) -> Floats:
    """The midpoint of the values either side of each place, or the lower if the midpoint rounds up."""
    entries = sweep.order.take(flat_place + _THIS_AND_NEXT, mode="clip")
    low, high = columns.values[feature, sweep.level.rows.take(entries)]
    middle = low / 2 + high / 2
    threshold: Floats = np.where(middle < high, middle, low)
    if len(columns.with_gaps):
        threshold[np.isnan(high)] = np.inf
    return threshold


_THIS_AND_NEXT = np.array([[0], [1]])


def better_of(best: Splits | None, found: Splits, tolerance: Floats) -> Splits:
    """For each node, the split that gains more; of equals, the first slot and then the lower threshold."""
    if best is None:
        return found
    is_earlier = (found.slot < best.slot) | ((found.slot == best.slot) & (found.threshold < best.threshold))
    is_tied = (found.gain >= best.gain - tolerance) & (found.gain > -np.inf)
    wins = (found.gain > best.gain + tolerance) | (is_tied & is_earlier)
    return Splits(*(np.where(wins, getattr(found, name), getattr(best, name)) for name in Splits.__slots__))
