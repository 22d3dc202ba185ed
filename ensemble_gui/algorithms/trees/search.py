"""The best split of every node of a level, found for all of them at once."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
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
    for slots, has_gaps in passes(columns, features, len(level.rows)):
        offer = features.take(slots, axis=0)
        sweep.sort(columns, offer, has_gaps)
        gain = with_gaps_right = _allowed(score(sweep), sweep, min_rows)
        if has_gaps:
            turned, source = sweep.with_gaps_first()
            gain = np.empty_like(gain)
            gain.ravel()[source] = _allowed(score(turned), turned, min_rows)
            np.maximum(gain, with_gaps_right, out=gain)
        top, first = _first_best(gain, level, tolerance)
        winner = first // len(level.rows)
        feature = of_winners(offer, winner)
        threshold = _thresholds(columns, sweep, feature, first)
        missing_left = with_gaps_right.take(first) < top - tolerance
        best = better_of(best, Splits(top, feature, threshold, missing_left, slots.take(winner)), tolerance)
    assert best is not None
    return best


def passes(columns: Columns, features: Ints, entries: int) -> list[tuple[Ints, bool]]:
    """Groups of slots to search together, and whether their features have gaps, to be tried on each side."""
    step = max(1, _CHUNK // entries)
    slots = np.arange(len(features))
    kinds = [(slots, False)]
    if len(columns.with_gaps):
        has_gaps = columns.has_gaps.take(features).reshape(len(slots), -1).any(axis=1)
        kinds = [(slots[~has_gaps], False), (slots[has_gaps], True)]
    return [(kind[first : first + step], gaps) for kind, gaps in kinds for first in range(0, len(kind), step)]


def of_winners(per_slot: Array, winner: Ints) -> Array:
    """Each node's entry of `per_slot[slot]`, or of `per_slot[slot, node]`, in its winning slot."""
    return per_slot.take(winner if per_slot.ndim == 1 else winner * len(winner) + np.arange(len(winner)))


def _allowed(gain: Floats, sweep: Sweep, min_rows: int) -> Floats:
    """With −inf where no split may be made."""
    np.putmask(gain, sweep.is_barred, -np.inf)
    if min_rows > 1:
        left = sweep.rows_left()
        np.copyto(gain, -np.inf, where=np.minimum(left, sweep.spread(sweep.level.sizes) - left) < min_rows)
    return gain


def _first_best(gain: Floats, level: Level, tolerance: Floats) -> tuple[Floats, Ints]:
    """Each node's top gain, and the flat index in `gain[slot, place]` of the first to tie with it."""
    if len(tolerance) == 1:
        top = np.maximum.reduce(gain.ravel(), keepdims=True)
        return top, (gain.ravel() >= top - tolerance).argmax(axis=0, keepdims=True)
    top = np.maximum.reduceat(gain[0] if len(gain) == 1 else np.maximum.reduce(gain), level.starts)
    tied = (gain >= level.each(top - tolerance)).ravel().nonzero()[0]
    first = tied[-1:].repeat(len(top))
    np.minimum.at(first, level.node.take(tied, mode="wrap"), tied)
    return top, first


def _thresholds(columns: Columns, sweep: Sweep, feature: Ints, flat_place: Ints) -> Floats:
    """The midpoint of the values either side of each place, or the lower if the midpoint rounds up."""
    entries = sweep.order.take(flat_place + _THIS_AND_NEXT, mode="clip")
    low, high = columns.values.take(feature * columns.length + sweep.level.rows.take(entries))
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
