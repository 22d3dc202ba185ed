"""Grows many trees together, one level at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Array, Bools, Floats, Ints, Seeds
from .best_first import Contenders, keep_best_splits
from .chance import child_seeds, draw_features
from .columns import Columns
from .criteria import Criterion, Summary
from .level import Level, Sample, joined
from .search import Splits, best_splits
from .tree import Tree

# Rows grown together: enough to hide the cost of a numpy call, few enough to stay in cache.
_BATCH_ROWS = 30_000


@dataclass(frozen=True)
class Growth:
    """The rules that a tree grows by."""

    criterion: Criterion
    max_depth: int | None = None
    max_leaf_nodes: int | None = None
    min_samples_leaf: int = 1
    max_features: int | None = None  # drawn afresh at each node; None offers all

    def choose(self, columns: Columns, level: Level, summary: Summary, seeds: Seeds) -> Splits:
        """A split for each node of the level."""
        if self.max_features is None:
            return self.search(columns, level, summary, np.arange(columns.count))
        splits = self.search(columns, level, summary, draw_features(seeds, columns.count, self.max_features))
        is_stuck = splits.gain == -np.inf
        if is_stuck.any():
            self._draw_further(columns, level.only(is_stuck), summary.only(is_stuck), seeds, splits)
        return splits

    def search(self, columns: Columns, level: Level, summary: Summary, features: Ints) -> Splits:
        return best_splits(columns, level, summary, self.criterion, features, self.min_samples_leaf)

    def _draw_further(
        self, columns: Columns, level: Level, summary: Summary, seeds: Seeds, splits: Splits
    ) -> None:
        """Offer one more feature at a time to the nodes that those offered so far cannot split."""
        stuck = (splits.gain == -np.inf).nonzero()[0]
        for_stuck = draw_features(seeds[stuck], columns.count, columns.count)[self.max_features :]
        while len(stuck) and len(for_stuck):
            found = self.search(columns, level, summary, for_stuck[:1])
            splits.put(stuck, found)
            still = found.gain == -np.inf
            stuck, for_stuck = stuck[still], for_stuck[1:, still]
            level, summary = level.only(still), summary.only(still)


def grow(columns: Columns, samples: Iterable[Sample], growth: Growth) -> Iterator[Tree]:
    """A tree for each sample, in order."""
    batch: list[Sample] = []
    rows = 0
    for sample in samples:
        batch.append(sample)
        rows += len(sample.target)
        if rows + len(sample.target) > _BATCH_ROWS:
            yield from _grow_batch(columns, batch, growth)
            batch, rows = [], 0
    if batch:
        yield from _grow_batch(columns, batch, growth)


@dataclass(eq=False, slots=True)
class _Layer:
    """The nodes at one depth, and the splits made of some of them."""

    tree: Ints
    summary: Summary
    sizes: Ints
    divided: Ints | None = None
    splits: Splits | None = None
    met_gaps: Bools | None = None


def _grow_batch(columns: Columns, samples: Sequence[Sample], growth: Growth) -> list[Tree]:
    level = Level.of_roots(samples, columns.length)
    tree = np.arange(len(samples))
    seeds = np.array([sample.seed for sample in samples], dtype=np.uint64)
    max_splits = growth.max_leaf_nodes and growth.max_leaf_nodes - 1
    contenders = Contenders(len(samples), max_splits) if max_splits else None
    priority: Floats = np.full(len(samples), np.inf)
    layers: list[_Layer] = []
    while True:
        summary = growth.criterion.summarise(level)
        layer = _Layer(tree, summary, level.sizes)
        layers.append(layer)
        if len(layers) - 1 in (growth.max_depth, max_splits):
            break
        is_open = (summary.impurity > 0) & (level.sizes >= 2 * growth.min_samples_leaf)
        nodes = is_open.nonzero()[0]
        if not len(nodes):
            break
        level = level.only(is_open)
        splits = growth.choose(columns, level, summary.only(is_open), seeds.take(nodes, mode="clip"))
        is_made = splits.gain > -np.inf
        if contenders:
            priority = np.minimum(priority[nodes], splits.gain)
            is_made &= contenders.admit(tree[nodes], np.maximum(priority, 0.0))
            priority = priority[is_made].repeat(2)
        if not is_made.all():
            nodes, level, splits = nodes[is_made], level.only(is_made), splits.only(is_made)
            if not len(nodes):
                break
        layer.divided, layer.splits = nodes, splits
        goes_right, layer.met_gaps = _route(columns, level, splits)
        level = level.children(goes_right)
        tree = tree.take(nodes).repeat(2)
        if growth.max_features is not None:
            seeds = child_seeds(seeds.take(nodes))
    trees = _assemble(layers, samples)
    return [keep_best_splits(one, max_splits) for one in trees] if max_splits else trees


def _route(columns: Columns, level: Level, splits: Splits) -> tuple[Bools, Bools | None]:
    """Which entries go right, and which nodes met a gap in the feature that they split on."""
    values = columns.values.take((splits.feature * columns.length).take(level.node) + level.rows)
    goes_right = values > splits.threshold.take(level.node)
    if not len(columns.with_gaps):
        return goes_right, None
    is_gap = np.isnan(values)
    goes_right |= is_gap & ~splits.missing_left.take(level.node)
    return goes_right, level.total(is_gap) > 0


def _assemble(layers: list[_Layer], samples: Sequence[Sample]) -> list[Tree]:
    """Gather each tree's nodes out of the layers."""
    weight = joined([layer.summary.weight for layer in layers])
    size = len(weight)
    feature = np.full(size, -1, dtype=np.int16)
    threshold = np.full(size, np.inf)
    missing_left = np.ones(size, dtype=np.bool_)
    gain = np.zeros(size)
    first = 0
    for layer, below in pairwise(layers):
        assert layer.splits is not None
        assert layer.divided is not None
        at = layer.divided + first
        feature[at], threshold[at], gain[at] = layer.splits.feature, layer.splits.threshold, layer.splits.gain
        # A gap that training never met goes to the heavier side.
        side = below.summary.weight[0::2] > below.summary.weight[1::2]
        if layer.met_gaps is not None:
            side = np.where(layer.met_gaps, layer.splits.missing_left, side)
        missing_left[at] = side
        first += len(layer.tree)
    value = joined([layer.summary.value for layer in layers], axis=1)
    rows = joined([layer.sizes for layer in layers]).astype(np.int32)
    arrays: list[Array] = [feature, threshold, missing_left, value, weight, rows, np.maximum(gain, 0.0)]
    if len(samples) == 1:
        return [Tree(*arrays, _left_children(feature), len(layers) - 1, samples[0].seed)]  # type: ignore[call-arg, arg-type]
    owner = joined([layer.tree for layer in layers])
    order = owner.astype(np.uint16).argsort(kind="stable")
    arrays = [array.take(order, axis=-1) for array in arrays]
    ends = np.bincount(owner).cumsum()
    depth = np.arange(len(layers)).repeat([len(layer.tree) for layer in layers])[order[ends - 1]]
    trees = []
    for sample, start, end, deepest in zip(samples, [0, *ends[:-1]], ends, depth.tolist(), strict=True):
        parts = [array[..., start:end] for array in arrays]
        trees.append(Tree(*parts, _left_children(parts[0]), deepest, sample.seed))  # type: ignore[call-arg, arg-type]
    return trees


def _left_children(feature: Ints) -> Ints:
    """In level order, the k-th node to be split has children 2k + 1 and 2k + 2."""
    left = np.arange(len(feature), dtype=np.int32)
    left[feature >= 0] = left[1::2].copy()
    return left
