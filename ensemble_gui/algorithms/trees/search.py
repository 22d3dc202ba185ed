"""The best split of every node of a level, found for all of them at once."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .bins import Bins, bins_needed
from .columns import Columns
from .criteria import Criterion, Scorer, Summary
from .level import Level, every, first_true
from .sides import Sides
from .sweep import Sweep

# Gains within this share of the node's impurity are equal but for rounding.
TIE = 1e-12
# Candidates scored in one go: few enough to stay in the processor's cache.
_CHUNK = 65_536
_THIS_AND_NEXT = np.array([[0], [1]])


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
        if count := bins_needed(columns, level, offer, has_gaps):
            bins = Bins(level, summary.weight, columns, offer, count, has_gaps)
            found = _best_between_bins(columns, bins, offer, score, min_rows, tolerance)
        else:
            sweep.sort(columns, offer, has_gaps)
            found = _best_in_sweep(columns, sweep, offer, score, min_rows, tolerance)
        found.slot = slots.take(found.slot)
        best = better_of(best, found, tolerance)
    assert best is not None
    return best


def _best_between_bins(
    columns: Columns, bins: Bins, offer: Ints, score: Scorer, min_rows: int, tolerance: Floats
) -> Splits:
    sides = allowed(score, bins, min_rows).reshape(bins.shape)
    gain = sides[0] if len(sides) == 1 else np.maximum(*sides)
    of_slots = np.maximum.reduce(gain)
    top = np.maximum.reduce(of_slots)
    enough = top - tolerance
    winner = first_true(of_slots >= enough)
    in_winner = winner * len(top) + np.arange(len(top))

    def by_bin(table: Array) -> Array:
        """[bin, node] out of `table[bin, slot, node]`, in the winning slots."""
        return table.reshape(len(table), -1).take(in_winner, axis=1)

    cut = first_true(by_bin(gain) >= enough)
    following = (by_bin(bins.is_filled) & (np.arange(len(gain) + 1)[:, None] > cut)).argmax(axis=0)
    feature = of_winners(offer, winner)
    low, high = columns.ranking.lowest[feature, [cut, following]]
    missing_left = of_winners(by_bin(sides[0]), cut) < enough
    return Splits(top, feature, _between(columns, low, high), missing_left, winner)


def _best_in_sweep(
    columns: Columns, sweep: Sweep, offer: Ints, score: Scorer, min_rows: int, tolerance: Floats
) -> Splits:
    level = sweep.level
    gain = with_gaps_right = allowed(score, sweep, min_rows)
    if sweep.gaps is not None:
        turned, source = sweep.with_gaps_first()
        gain = np.empty_like(gain)
        gain.ravel()[source] = allowed(score, turned, min_rows)
        np.maximum(gain, with_gaps_right, out=gain)
    top, first = _first_best(gain, level, tolerance)
    winner = first // len(level.rows)
    feature = of_winners(offer, winner)
    entries = sweep.order.take(first + _THIS_AND_NEXT, mode="clip")
    low, high = columns.values.take(feature * columns.length + level.rows.take(entries))
    missing_left = with_gaps_right.take(first) < top - tolerance
    return Splits(top, feature, _between(columns, low, high), missing_left, winner)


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


def allowed(score: Scorer, sides: Sides, min_rows: int) -> Floats:
    """The gain of each candidate, or −inf where no split may be made."""
    gain = score(sides)
    np.putmask(gain, sides.barred(min_rows), -np.inf)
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


def _between(columns: Columns, low: Floats, high: Floats) -> Floats:
    """The midpoint of the values either side of a cut, or the lower if the midpoint rounds up."""
    middle = low / 2 + high / 2
    threshold: Floats = np.where(middle < high, middle, low)
    if len(columns.with_gaps):
        threshold[np.isnan(high)] = np.inf
    return threshold


def better_of(best: Splits | None, found: Splits, tolerance: Floats) -> Splits:
    """For each node, the split that gains more; of equals, the first slot and then the lower threshold."""
    if best is None:
        return found
    is_earlier = (found.slot < best.slot) | ((found.slot == best.slot) & (found.threshold < best.threshold))
    is_tied = (found.gain >= best.gain - tolerance) & (found.gain > -np.inf)
    wins = (found.gain > best.gain + tolerance) | (is_tied & is_earlier)
    return Splits(*(np.where(wins, getattr(found, name), getattr(best, name)) for name in Splits.__slots__))
