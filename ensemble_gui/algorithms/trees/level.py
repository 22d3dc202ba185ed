"""The rows being grown on, and the node that each has reached."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Sample:
    """What one model learns from. `target` and `weights` hold one entry for each of `rows`."""

    target: Array
    rows: Ints | None = None  # None: every row, in order
    weights: Array | None = None  # integers are draws, floats are boosting weights
    seed: int = 0
    features: Ints | None = None  # None: every feature

    @staticmethod
    def of_counts(y: Array, counts: Ints, seed: int = 0) -> "Sample":
        """The rows that were drawn, with their draws as weights."""
        rows = (counts > 0).nonzero()[0]
        return Sample(y.take(rows), rows, counts.take(rows), seed)


@dataclass(eq=False, slots=True)
class Level:
    """One depth of several trees. All but `sizes` hold an entry for each row of each sample."""

    rows: Ints
    target: Array
    weights: Array | None
    node: Ints
    sizes: Ints  # distinct rows in each node
    depth: int = 0
    is_whole_root: bool = False

    @staticmethod
    def of_roots(samples: Sequence[Sample], length: int) -> "Level":
        rows = [np.arange(length) if sample.rows is None else sample.rows for sample in samples]
        sizes = np.array([len(part) for part in rows])
        weights = [sample.weights for sample in samples if sample.weights is not None]
        return Level(
            rows=joined(rows),
            target=joined([sample.target for sample in samples]),
            weights=joined(weights) if weights else None,
            node=np.arange(len(samples)).repeat(sizes),
            sizes=sizes,
            is_whole_root=all(sample.rows is None for sample in samples),
        )

    def total(self, values: Array | None) -> Floats:
        """The sum in each node; no values means a count."""
        if values is None:
            return self.sizes.astype(np.float64)
        return np.bincount(self.node, values, len(self.sizes)).astype(np.float64, copy=False)

    def span(self, values: Floats, has_gaps: bool) -> tuple[Floats, Floats]:
        """The lowest and highest value in each node, of those that are present; NaN if none is."""
        low = np.empty(len(self.sizes))
        low[self.node] = values
        high = low.copy()
        (np.fmin if has_gaps else np.minimum).at(low, self.node, values)
        (np.fmax if has_gaps else np.maximum).at(high, self.node, values)
        return low, high

    def weigh(self, values: Floats) -> Floats:
        return values if self.weights is None else values * self.weights

    def only(self, nodes: Bools) -> "Level":
        """These nodes alone, numbered afresh."""
        if nodes.all():
            return self
        kept = nodes.take(self.node).nonzero()[0]
        return Level(
            rows=self.rows.take(kept),
            target=self.target.take(kept),
            weights=None if self.weights is None else self.weights.take(kept),
            node=(nodes.cumsum() - 1).take(self.node.take(kept)),
            sizes=self.sizes[nodes],
            depth=self.depth,
        )

    def children(self, goes_right: Bools) -> "Level":
        """Node k becomes nodes 2k and 2k + 1."""
        node = self.node + self.node
        node += goes_right
        sizes = np.bincount(node, minlength=2 * len(self.sizes))
        return Level(self.rows, self.target, self.weights, node, sizes, self.depth + 1)


def joined(parts: Sequence[Array], axis: int = 0) -> Array:
    return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=axis)
