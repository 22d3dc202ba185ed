"""The losses that gradient boosting descends. F is the model's tally, [width, row]."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from .arrays import Array, Bools, Floats, Ints
from .combining import Combiner, LogOdds, OneClass, Sum
from .odds import log_losses, probabilities
from .trees.node_statistics import node_medians, node_totals, passages
from .trees.tree import Tree


class Loss:
    label: ClassVar[str]

    def combiner(self, y: Array) -> Combiner:
        """Starts from the best constant."""
        raise NotImplementedError

    def tuned(self, y: Array, F: Floats) -> Self:
        """The loss as it stands for these rows, if it depends on how far out they are."""
        return self

    def of_rows(self, y: Array, F: Floats) -> Floats:
        raise NotImplementedError

    def residuals(self, y: Array, F: Floats) -> Floats:
        """[width, row]: the negative gradient."""
        raise NotImplementedError

    def curvatures(self, residuals: Floats) -> Floats | None:
        """The second derivative, from one layer of the residuals; None where it is 1 throughout."""
        return None

    def leaf_values(self, tree: Tree, leaves: Ints, y: Array, F: Floats, residuals: Floats) -> Floats:
        """The step to take in each node, given the rows' leaves and one layer of F and the residuals."""
        raise NotImplementedError


class SquaredLoss(Loss):
    """½(y − F)², whose negative gradient is the plain residual."""

    label: ClassVar[str] = "squared error"

    def combiner(self, y: Array) -> Combiner:
        return Sum(np.array([y[0] + (y - y[0]).mean()]))

    def of_rows(self, y: Array, F: Floats) -> Floats:
        losses: Floats = (y - F[0]) ** 2 / 2
        return losses

    def residuals(self, y: Array, F: Floats) -> Floats:
        residuals: Floats = y - F
        return residuals

    def leaf_values(self, tree: Tree, leaves: Ints, y: Array, F: Floats, residuals: Floats) -> Floats:
        means: Floats = tree.value[0]
        return means


class AbsoluteLoss(Loss):
    """|y − F|, whose negative gradient is the residual's sign, and whose best step is its median."""

    label: ClassVar[str] = "absolute error"

    def combiner(self, y: Array) -> Combiner:
        return Sum(np.array([np.median(y)]))

    def of_rows(self, y: Array, F: Floats) -> Floats:
        losses: Floats = np.abs(y - F[0])
        return losses

    def residuals(self, y: Array, F: Floats) -> Floats:
        signs: Floats = np.sign(y - F)
        return signs

    def leaf_values(self, tree: Tree, leaves: Ints, y: Array, F: Floats, residuals: Floats) -> Floats:
        return node_medians(*passages(tree, leaves, y - F))


@dataclass(frozen=True)
class HuberLoss(AbsoluteLoss):
    """Squared within δ of the target and absolute beyond, where δ is the `alpha` quantile of the misses."""

    alpha: float
    delta: float = np.inf

    label: ClassVar[str] = "Huber loss"

    def tuned(self, y: Array, F: Floats) -> Self:
        misses = np.abs(y - F[0])
        place = max(0, int(np.ceil(self.alpha * len(misses) - 1e-9)) - 1)
        return replace(self, delta=float(np.partition(misses, place)[place]))

    def of_rows(self, y: Array, F: Floats) -> Floats:
        misses = np.abs(y - F[0])
        within = np.minimum(misses, self.delta)
        losses: Floats = within * (misses - within / 2)
        return losses

    def residuals(self, y: Array, F: Floats) -> Floats:
        clipped: Floats = np.clip(y - F, -self.delta, self.delta)
        return clipped

    def leaf_values(self, tree: Tree, leaves: Ints, y: Array, F: Floats, residuals: Floats) -> Floats:
        """Friedman's one step from the median: add the mean of the clipped differences from it."""
        node, misses = passages(tree, leaves, y - F)
        medians = node_medians(node, misses)
        clipped = np.clip(misses - medians.take(node), -self.delta, self.delta)
        return medians + np.bincount(node, clipped) / tree.rows


@dataclass(frozen=True)
class LogLoss(Loss):
    """−ln p of the true class. Its negative gradient is 1 for that class, and 0 for the others, less p."""

    classes: int
    label: ClassVar[str] = "log loss"

    def combiner(self, y: Array) -> Combiner:
        if self.classes == 1:
            return OneClass(np.zeros(1))
        counts = np.bincount(y, minlength=self.classes)
        return LogOdds(np.log(counts[1:] / counts[0] if self.classes == 2 else counts / len(y)))

    def of_rows(self, y: Array, F: Floats) -> Floats:
        return np.zeros(len(y)) if self.classes == 1 else log_losses(F, y)

    def residuals(self, y: Array, F: Floats) -> Floats:
        if self.classes == 1:
            return np.zeros_like(F)
        if self.classes == 2:
            # ± the probability of the wrong class, which keeps its digits as p nears 0 or 1.
            sign = 2.0 * y - 1
            residuals: Floats = sign / (1 + np.exp(np.minimum(sign * F, 700.0)))
            return residuals
        is_label: Bools = y == np.arange(self.classes)[:, None]
        return is_label - probabilities(F)

    def curvatures(self, residuals: Floats) -> Floats:
        """p(1 − p)."""
        size: Floats = np.abs(residuals)
        return size * (1 - size)

    def leaf_values(self, tree: Tree, leaves: Ints, y: Array, F: Floats, residuals: Floats) -> Floats:
        """One Newton step, Σ(y − p) / Σp(1 − p), times (K − 1)/K for more than two classes."""
        curvature = node_totals(tree, leaves, self.curvatures(residuals))
        factor = (self.classes - 1) / self.classes if self.classes > 2 else 1.0
        # The floor keeps the step finite where every probability has reached 0 or 1.
        steps: Floats = factor * tree.value[0] * tree.weight / np.maximum(curvature, 1e-12)
        return steps
