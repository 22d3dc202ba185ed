"""Grows many trees together, one level at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from .best_first import Contenders, keep_best_splits
from .columns import Columns
from .criteria import Summary
from .growth import Growth
from .level import Level, Sample, every, joined
from .search import Splits
from .tree import Tree

__all__ = ["Growth", "grow"]

# Rows grown together: enough to hide the cost of a numpy call, few enough to stay in cache.
_BATCH_ROWS = 90_000
# Rows times features searched: few enough that the first tree is not long in coming.
_BATCH_CELLS = 600_000
# Samples may be endless, and the trees of a batch that are never asked for are wasted.
_BATCH_TREES = 256


def grow(columns: Columns, samples: Iterable[Sample], growth: Growth) -> Iterator[Tree]:
    """A tree for each sample, in order."""
    batch: list[Sample] = []
    rows = 0
    cells = _BATCH_CELLS * (2 if growth.has_random_thresholds else 1)  # with no sort, each is quicker
    most_rows = min(_BATCH_ROWS, cells // (growth.max_features or columns.count))
    for sample in samples:
        batch.append(sample)
        rows += len(sample.target)
        if rows + len(sample.target) > most_rows or len(batch) == _BATCH_TREES:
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
    lineage = growth.roots(columns, samples)
    max_splits = growth.max_leaf_nodes and growth.max_leaf_nodes - 1
    contenders = Contenders(len(samples), max_splits) if max_splits else None
    priority: Floats = np.array([np.inf] * len(samples))
    layers: list[_Layer] = []
    while True:
        summary = growth.criterion.summarise(level)
        layer = _Layer(tree, summary, level.sizes)
        layers.append(layer)
        if level.depth in (growth.max_depth, max_splits):
            break
        is_open = growth.is_open(level, summary)
        nodes = is_open.nonzero()[0]
        if not len(nodes):
            break
        if len(nodes) < len(is_open):
            level, summary, lineage = level.only(is_open), summary.only(is_open), lineage.only(nodes)
        splits = growth.choose(columns, level, summary, lineage)
        is_made = splits.gain > -np.inf
        if contenders:
            priority = np.minimum(priority[nodes], splits.gain)
            is_made &= contenders.admit(tree[nodes], np.maximum(priority, 0.0))
            priority = priority[is_made].repeat(2)
        if not every(is_made):
            nodes, level, splits = nodes[is_made], level.only(is_made), splits.only(is_made)
            lineage = lineage.only(is_made)
            if not len(nodes):
                break
        layer.divided, layer.splits = nodes, splits
        goes_right, layer.met_gaps = _route(columns, level, splits)
        level = level.children(goes_right)
        tree = tree.take(nodes).repeat(2)
        lineage = growth.children(lineage, splits.feature)
    trees = _assemble(layers, samples)
    return [keep_best_splits(one, max_splits) for one in trees] if max_splits else trees


def _route(columns: Columns, level: Level, splits: Splits) -> tuple[Bools, Bools | None]:
    """Which entries go right, and which nodes met a gap in the feature that they split on."""
    values = columns.pick(splits.feature, level)
    goes_right = values > level.each(splits.threshold)
    if not len(columns.with_gaps):
        return goes_right, None
    is_gap = np.isnan(values)
    goes_right |= is_gap & ~level.each(splits.missing_left)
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
