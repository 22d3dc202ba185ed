"""The losses that gradient boosting descends. F is the model's tally, [width, row]."""

from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from .arrays import Array, Floats, Ints
from .combining import Combiner, LogOdds, OneClass, Sum, probabilities
from .trees.tree import Tree


class Loss(Protocol):
    label: ClassVar[str]

    def combiner(self, y: Array) -> Combiner:
        """Starts from the best constant."""
        ...

    def residuals(self, y: Array, F: Floats) -> Floats:
        """[width, row]: the negative gradient."""
        ...

    def leaf_values(self, tree: Tree, leaves: Ints, y: Array, F: Floats, residuals: Floats) -> Floats:
        """The step to take in each node, given the rows' leaves and one layer of F and the residuals."""
        ...


class SquaredLoss:
    """½(y − F)², whose negative gradient is the plain residual."""

    label: ClassVar[str] = "squared error"

    def combiner(self, y: Array) -> Combiner:
        return Sum(np.array([y[0] + (y - y[0]).mean()]))

    def residuals(self, y: Array, F: Floats) -> Floats:
        residuals: Floats = y - F
        return residuals

    def leaf_values(self, tree: Tree, leaves: Ints, y: Array, F: Floats, residuals: Floats) -> Floats:
        means: Floats = tree.value[0]
        return means


@dataclass(frozen=True)
class LogLoss:
    """−ln p of the true class. Its negative gradient is 1 for that class, and 0 for the others, less p."""

    classes: int
    label: ClassVar[str] = "log loss"

    def combiner(self, y: Array) -> Combiner:
        if self.classes == 1:
            return OneClass(np.zeros(1))
        counts = np.bincount(y, minlength=self.classes)
        return LogOdds(np.log(counts[1:] / counts[0] if self.classes == 2 else counts / len(y)))

    def residuals(self, y: Array, F: Floats) -> Floats:
        if self.classes == 1:
            return np.zeros_like(F)
        if self.classes == 2:
            # ± the probability of the wrong class, which keeps its digits as p nears 0 or 1.
            sign = 2.0 * y - 1
            residuals: Floats = sign / (1 + np.exp(np.minimum(sign * F, 700.0)))
            return residuals
        return (y == np.arange(self.classes)[:, None]) - probabilities(F)

    def leaf_values(self, tree: Tree, leaves: Ints, y: Array, F: Floats, residuals: Floats) -> Floats:
        """One Newton step, Σ(y − p) / Σp(1 − p), times (K − 1)/K for more than two classes."""
        size = np.abs(residuals)
        curvature = node_totals(tree, leaves, size * (1 - size))
        factor = (self.classes - 1) / self.classes if self.classes > 2 else 1.0
        # The floor keeps the step finite where every probability has reached 0 or 1.
        return factor * node_totals(tree, leaves, residuals) / np.maximum(curvature, 1e-12)


def node_totals(tree: Tree, leaves: Ints, values: Floats) -> Floats:
    """The sum of `values` over the rows that pass through each node."""
    totals = np.bincount(leaves, values, tree.size).tolist()
    for node, left in reversed(list(enumerate(tree.left.tolist()))):
        if left != node:
            totals[node] = totals[left] + totals[left + 1]
    return np.array(totals)
