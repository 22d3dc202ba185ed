"""Growth by thresholds drawn at random between a node's lowest and highest value, which needs no sort."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .addends import Addends
from .chance import uniform
from .columns import Columns
from .criteria import Summary
from .growth import Growth, Lineage
from .level import Level, Sample
from .search import TIE, Splits, better_of


class Cut:
    """The two sides of one candidate in each node, offering a criterion the sums that a sweep does."""

    def __init__(self, level: Level, goes_right: Bools) -> None:
        self._level = level
        self._goes_left = (~goes_right).astype(np.float64)
        self._rows_left = level.total(self._goes_left)

    def spread(self, per_node: Array) -> Array:
        return per_node

    def left(self, addends: Addends) -> Floats:
        return self._level.total(addends.values * self._goes_left)[None]

    def weight_left(self) -> Floats:
        level = self._level
        return (self._rows_left if level.weights is None else level.total(level.weigh(self._goes_left)))[None]

    def smaller_side(self) -> Floats:
        smaller: Floats = np.minimum(self._rows_left, self._level.sizes - self._rows_left)
        return smaller


@dataclass(frozen=True, eq=False)
class _Offer:
    """One feature for each node, and the threshold drawn for it."""

    feature: Ints
    values: Floats  # of each entry of the level
    threshold: Floats  # +inf where the values that are present are all equal

    @staticmethod
    def drawn(columns: Columns, level: Level, feature: Ints, lineage: Lineage) -> "_Offer":
        feature = feature if np.ndim(feature) else np.full(len(level.sizes), feature)
        values = columns.pick(feature, level)
        low, high = level.span(values, has_gaps=bool(len(columns.with_gaps)))
        # A node's first draws go to shuffling the features.
        share = uniform(lineage.seeds, columns.count + feature)
        with np.errstate(over="ignore"):
            between = low * (1 - share) + high * share
        between = np.where((low < between) & (between < high), between, low)
        return _Offer(feature, values, np.where(low < high, between, np.inf))

    def goes_right(self, level: Level, missing_left: Bools, has_gaps: bool) -> Bools:
        goes_right = self.values > level.each(self.threshold)
        if has_gaps:
            goes_right |= np.isnan(self.values) & ~level.each(missing_left)
        return goes_right


class ExtraGrowth(Growth):
    """One random threshold for each feature offered; the best of them is kept."""

    has_random_thresholds: ClassVar[bool] = True

    def search(
        self, columns: Columns, level: Level, summary: Summary, features: Ints, lineage: Lineage
    ) -> Splits:
        score = self.criterion.scorer(level, summary)
        nodes, has_gaps = len(level.sizes), bool(len(columns.with_gaps))
        best: Splits | None = None
        for slot, feature in enumerate(features):
            offer = _Offer.drawn(columns, level, feature, lineage)
            for side in (False, True) if has_gaps else (False,):
                missing_left = np.full(nodes, side)
                cut = Cut(level, offer.goes_right(level, missing_left, has_gaps))
                gain = np.where(cut.smaller_side() >= self.min_samples_leaf, score(cut)[0], -np.inf)
                found = Splits(gain, offer.feature, offer.threshold, missing_left, np.full(nodes, slot))
                best = better_of(best, found, TIE * summary.impurity)
        assert best is not None
        return best


@dataclass(frozen=True)
class BlindGrowth(Growth):
    """A random feature and a random threshold, with no look at the labels."""

    max_features: int | None = 1
    largest_leaf: int = 1  # a node with this many rows, or fewer, is not cut
    used_once: tuple[int, ...] = ()  # features that may be cut only once on a path

    is_scored: ClassVar[bool] = False
    has_random_thresholds: ClassVar[bool] = True

    def roots(self, columns: Columns, samples: Sequence[Sample]) -> Lineage:
        """Hands down which of `used_once` are spent."""
        spent = np.zeros((len(self.used_once), len(samples)), dtype=np.bool_)
        return Lineage(super().roots(columns, samples).seeds, spent if self.used_once else None)

    def children(self, lineage: Lineage, feature: Ints) -> Lineage:
        if lineage.features is not None:
            lineage = Lineage(lineage.seeds, lineage.features | self._which_used_once(feature))
        return super().children(lineage, feature)

    def is_open(self, level: Level, summary: Summary) -> Bools:
        return level.sizes > self.largest_leaf

    def search(
        self, columns: Columns, level: Level, summary: Summary, features: Ints, lineage: Lineage
    ) -> Splits:
        (feature,) = features
        offer = _Offer.drawn(columns, level, feature, lineage)
        can_cut = offer.threshold < np.inf
        missing_left = np.zeros_like(can_cut)
        if len(columns.with_gaps):
            missing_left = can_cut & (uniform(lineage.seeds, 2 * columns.count) < 0.5)
            gaps = level.total(np.isnan(offer.values))
            can_cut |= (gaps > 0) & (gaps < level.sizes)
        if lineage.features is not None:
            can_cut &= ~(lineage.features & self._which_used_once(offer.feature)).any(axis=0)
        gain = np.where(can_cut, 0.0, -np.inf)
        return Splits(gain, offer.feature, offer.threshold, missing_left, np.zeros_like(offer.feature))

    def _which_used_once(self, feature: Ints) -> Bools:
        matches: Bools = np.array(self.used_once)[:, None] == feature
        return matches
