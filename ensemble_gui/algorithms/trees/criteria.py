"""What a node predicts, how impure it is, and how much each candidate split would help.

Impurities and gains are totals: a node's weight times the figure that a textbook prints for it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from ..arrays import Bools, Floats
from .addends import Addends, ClassCounts
from .level import Level, every
from .sides import Sides

Scorer = Callable[[Sides], Floats]


@dataclass(eq=False, slots=True)
class Summary:
    value: Floats  # [width, node]: class shares, or one number
    weight: Floats
    impurity: Floats  # exactly zero in a pure node
    sums: Floats | None = None  # [..., node]: whatever else the criterion keeps for its scorer

    def only(self, nodes: Bools) -> "Summary":
        if every(nodes):
            return self
        kept = nodes.nonzero()[0]
        sums = None if self.sums is None else self.sums.take(kept, axis=1)
        return Summary(self.value.take(kept, axis=1), self.weight.take(kept), self.impurity.take(kept), sums)


class Criterion(Protocol):
    label: ClassVar[str]

    def summarise(self, level: Level) -> Summary: ...

    def scorer(self, level: Level, summary: Summary) -> Scorer:
        """A function from candidates to the fall in impurity at each."""
        ...


@dataclass(frozen=True)
class SquaredError:
    label: ClassVar[str] = "squared error"

    def summarise(self, level: Level) -> Summary:
        weight = level.total(level.weights)
        # Measuring from one of the node's own targets keeps a pure node exact, however large they are.
        anchor = level.target.take(level.starts)
        offset = level.target - level.each(anchor)
        shift = level.total(level.weigh(offset)) / weight
        offset -= level.each(shift)
        offset *= offset
        impurity = level.total(level.weigh(offset))
        return Summary((anchor + shift)[None], weight, impurity, np.array([anchor, shift]))

    def scorer(self, level: Level, summary: Summary) -> Scorer:
        assert summary.sums is not None
        # A mean near 1e9 is itself rounded, so its two parts are taken away in turn.
        deviation = level.target - level.each(summary.sums[0])
        deviation -= level.each(summary.sums[1])
        return _variance_scorer(level, summary, [deviation], 1.0)


@dataclass(frozen=True)
class _ClassCriterion:
    classes: int

    def impurity(self, totals: Floats, weight: Floats) -> Floats:
        raise NotImplementedError

    def summarise(self, level: Level) -> Summary:
        nodes = len(level.sizes)
        if self.classes == 2 and level.has_whole_weights:
            second = level.total(level.weigh(level.target))
            totals = np.array([level.total(level.weights) - second, second])
        else:
            cell = level.target if nodes == 1 else level.target * nodes + level.node
            totals = np.bincount(cell, level.weights, self.classes * nodes).astype(np.float64, copy=False)
            totals = totals.reshape(self.classes, nodes)
        weight = np.add.reduce(totals)
        return Summary(totals / weight, weight, self.impurity(totals, weight))


@dataclass(frozen=True)
class Gini(_ClassCriterion):
    """1 − Σp², which is the summed variance of the class indicators."""

    label: ClassVar[str] = "Gini"

    def impurity(self, totals: Floats, weight: Floats) -> Floats:
        impurity: Floats = np.add.reduce(totals * (weight - totals)) / weight
        return impurity

    def scorer(self, level: Level, summary: Summary) -> Scorer:
        if self.classes > 2 and level.has_whole_weights:
            return _pair_scorer(level, summary)
        # Two indicators mirror each other, so one is counted twice.
        first, factor = (1, 2.0) if self.classes == 2 else (0, 1.0)
        deviations = [
            (level.target == label) - level.each(summary.value[label]) for label in range(first, self.classes)
        ]
        return _variance_scorer(level, summary, deviations, factor)


@dataclass(frozen=True)
class _SidesCriterion(_ClassCriterion):
    """Scores a candidate from the class totals on each of its sides."""

    def scorer(self, level: Level, summary: Summary) -> Scorer:
        members = [
            Addends(level, level.weigh(level.target == label), summary.weight)
            for label in range(self.classes)
        ]
        totals = np.stack([level.total(member.values) for member in members])

        def score(sides: Sides) -> Floats:
            left = np.stack([sides.left(member) for member in members])
            right = np.maximum(sides.spread(totals)[:, None] - left, 0.0)
            remaining = self.impurity(left, left.sum(axis=0)) + self.impurity(right, right.sum(axis=0))
            gain: Floats = sides.spread(summary.impurity) - remaining
            return gain

        return score


@dataclass(frozen=True)
class Entropy(_SidesCriterion):
    """−Σ p log₂ p."""

    label: ClassVar[str] = "entropy"

    def impurity(self, totals: Floats, weight: Floats) -> Floats:
        shares = np.divide(totals, weight, out=np.ones_like(totals), where=totals > 0)
        impurity: Floats = 0.0 - (totals * np.log2(shares)).sum(axis=0)
        return impurity


@dataclass(frozen=True)
class Misclassification(_SidesCriterion):
    """1 − max p."""

    label: ClassVar[str] = "error"

    def impurity(self, totals: Floats, weight: Floats) -> Floats:
        impurity: Floats = weight - totals.max(axis=0)
        return impurity


def _pair_scorer(level: Level, summary: Summary) -> Scorer:
    """Gini is the unlike pairs on a side, W² − ΣL², over W; counted exactly, at one cost for any classes."""
    totals = np.rint(summary.value * summary.weight)
    counts, squares = ClassCounts(level, totals), np.add.reduce(totals * totals)

    def impurity(weight: Floats, squares: Floats) -> Floats:
        per_weight: Floats = (weight * weight - squares) / np.maximum(weight, 1.0)
        return per_weight

    def score(sides: Sides) -> Floats:
        weight_left, squares_left, overlap = sides.class_sums(counts)
        squares_right = sides.spread(squares) - 2 * overlap + squares_left  # Σ(T − L)²
        gain: Floats = sides.spread(summary.impurity) - impurity(weight_left, squares_left)
        gain -= impurity(sides.spread(summary.weight) - weight_left, squares_right)
        return gain

    return score


def _variance_scorer(level: Level, summary: Summary, deviations: list[Floats], factor: float) -> Scorer:
    """With S the weighted deviations from the mean that go left, gain = S² · W / (W_left · W_right)."""
    bound = np.sqrt(summary.weight) * np.sqrt(summary.impurity)  # by Cauchy and Schwarz
    first, *others = (Addends(level, level.weigh(deviation), bound) for deviation in deviations)

    def score(sides: Sides) -> Floats:
        gain = sides.left(first)
        gain *= gain
        for deviation in others:
            left = sides.left(deviation)
            left *= left
            gain += left
        weight = sides.spread(summary.weight)
        weight_left = sides.weight_left()
        balance = weight - weight_left
        balance *= weight_left
        # Keeps an empty side, or one too light to show in the sum, from dividing by zero.
        np.maximum(balance, 1e-16 * weight * weight, out=balance)
        gain *= np.divide(factor * weight, balance, out=balance)
        return gain

    return score
