"""A grown tree, as flat arrays."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools, Floats, Ints

NODE_ARRAYS = ("feature", "threshold", "missing_left", "value", "weight", "rows", "gain")


@dataclass(frozen=True, eq=False, slots=True)
class Tree:
    """Nodes are numbered as they were grown: split k, counting from 0, made nodes 2k + 1 and 2k + 2."""

    feature: Ints  # −1 at a leaf
    threshold: Floats  # x <= threshold goes left; +inf at a leaf
    missing_left: Bools  # true at a leaf
    value: Floats  # [width, node]: class shares, or one number
    weight: Floats  # draws, or boosting weight
    rows: Ints  # distinct training rows
    gain: Floats  # the fall in total impurity
    left: Ints  # the right child is left + 1; a leaf points at itself
    depth: int  # no leaf lies deeper
    seed: int = 0

    @property
    def size(self) -> int:
        return len(self.left)

    @property
    def splits(self) -> int:
        return self.size // 2

    @property
    def leaves(self) -> int:
        return self.splits + 1

    @property
    def nbytes(self) -> int:
        return self.size * (35 + 8 * len(self.value))

    def split_nodes(self) -> Ints:
        """The node that each split divided, in the order of growth."""
        inner = (self.feature >= 0).nonzero()[0]
        order = np.empty(self.splits, dtype=np.intp)
        order[self.left[inner] // 2] = inner
        return order

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        parents = self.split_nodes()
        path = [node]
        while path[-1]:
            path.append(int(parents[(path[-1] - 1) // 2]))
        return path[::-1]

    def after(self, splits: int) -> "Tree":
        """The tree as it stood after its first splits."""
        if splits >= self.splits:
            return self
        size = 2 * splits + 1
        is_leaf = (self.left[:size] >= size) | (self.feature[:size] < 0)
        return replace(
            self,
            feature=np.where(is_leaf, -1, self.feature[:size]),
            threshold=np.where(is_leaf, np.inf, self.threshold[:size]),
            missing_left=is_leaf | self.missing_left[:size],
            value=self.value[:, :size],
            weight=self.weight[:size],
            rows=self.rows[:size],
            gain=np.where(is_leaf, 0.0, self.gain[:size]),
            left=np.where(is_leaf, np.arange(size), self.left[:size]),
            depth=min(self.depth, splits),
        )

    def importances(self, features: int) -> Floats:
        """The impurity that each feature's splits removed."""
        return np.bincount(self.feature + 1, self.gain, features + 1)[1:].astype(np.float64)
