"""Trees laid end to end, so that rows descend all of them in the same numpy calls."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Ints
from .level import joined

if TYPE_CHECKING:
    from .tree import Tree

# Descents, or nodes, handled in one go.
_CHUNK = 32_768
# Dropping the rows that have reached a leaf costs about as much as a step.
_STEPS_BETWEEN_DROPS = 4


class Forest:
    def __init__(self, trees: Sequence[Tree]) -> None:
        sizes = np.array([tree.size for tree in trees])
        self.trees = trees
        self.roots: Ints = sizes.cumsum() - sizes
        self.feature: Ints = joined([tree.feature for tree in trees]).astype(np.intp)
        self.threshold: Floats = joined([tree.threshold for tree in trees])
        self.missing_left = joined([tree.missing_left for tree in trees])
        self.left: Ints = joined([tree.left for tree in trees]) + self.roots.repeat(sizes)
        self.depth = max(tree.depth for tree in trees)

    def leaves(self, values: Floats) -> Ints:
        """[tree, row]: the leaf, in that tree's own numbering, reached by each row of `values[feature]`."""
        step = max(1, _CHUNK // len(self.roots))
        parts = [
            self._descend(np.ascontiguousarray(values[:, first : first + step]))
            for first in range(0, max(1, values.shape[1]), step)
        ]
        return joined(parts, axis=1) - self.roots[:, None]

    def _descend(self, values: Floats) -> Ints:
        length = values.shape[1]
        has_gaps = bool(np.isnan(values).any())

        def step(node: Ints, x: Floats) -> Ints:
            goes_right = x > self.threshold.take(node)
            if has_gaps:
                goes_right |= np.isnan(x) & ~self.missing_left.take(node)
            return self.left.take(node) + goes_right

        reached = step(self.roots[:, None], values[self.feature.take(self.roots)])
        if self.depth <= 1:
            return reached
        offset = self.feature * length
        node, row = reached.ravel(), np.tile(np.arange(length), len(self.roots))
        leaves, moving = node, None
        for depth in range(2, self.depth + 1):
            node = step(node, values.take(offset.take(node) + row))
            if depth % _STEPS_BETWEEN_DROPS and depth < self.depth:
                continue
            if moving is None:
                leaves = node
            else:
                leaves[moving] = node
            inside = (self.feature.take(node) >= 0).nonzero()[0] if depth < self.depth else ()
            if not len(inside):
                break
            node, row = node.take(inside), row.take(inside)
            moving = np.asarray(inside) if moving is None else moving.take(inside)
        return leaves.reshape(reached.shape)


def forests(trees: Sequence[Tree], rows: int = 1) -> Iterator[Forest]:
    """The trees in order, in groups of a size that suits this many rows."""
    group: list[Tree] = []
    load = 0
    for tree in trees:
        group.append(tree)
        load += max(rows, tree.size // 4)
        if load >= _CHUNK:
            yield Forest(group)
            group, load = [], 0
    if group:
        yield Forest(group)


def leaves_of(tree: Tree, values: Floats) -> Ints:
    """The leaf that each row reaches."""
    leaves: Ints = Forest([tree]).leaves(values)[0]
    return leaves
