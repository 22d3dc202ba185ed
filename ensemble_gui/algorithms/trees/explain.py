"""Why a node was split as it was, worked out again from the sample that its tree learned from."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..arrays import Floats, Ints
from .chance import child_seeds, draw_features
from .columns import Columns
from .grower import Growth
from .level import Level, Sample
from .tree import Tree


@dataclass(frozen=True)
class Candidate:
    """One feature's best split of a node."""

    feature: int
    threshold: float
    score: float | None  # the weighted mean impurity of its two sides; None if the feature cannot split


@dataclass(frozen=True, eq=False)
class Explanation:
    rows: Ints  # the training rows that reach the node
    impurity: float  # per unit of weight
    candidates: tuple[Candidate, ...]  # of the features offered, in the order drawn


def explain(tree: Tree, node: int, columns: Columns, sample: Sample, growth: Growth) -> Explanation:
    level = Level.of_roots([sample], columns.length)
    seeds = np.array([tree.seed], dtype=np.uint64)
    path = tree.path(node)
    for parent, child in pairwise(path):
        x = columns.values[tree.feature[parent]].take(level.rows)
        goes_right = np.where(np.isnan(x), not tree.missing_left[parent], x > tree.threshold[parent])
        is_child = np.arange(2) == child - tree.left[parent]
        level, seeds = level.children(goes_right).only(is_child), child_seeds(seeds)[is_child]
    summary = growth.criterion.summarise(level)
    impurity, weight = float(summary.impurity[0]), float(summary.weight[0])
    candidates = []
    if tree.feature[node] >= 0:
        for feature in _offered(int(tree.feature[node]), seeds, columns.count, growth):
            split = growth.search(columns, level, summary, np.array([feature]))
            score = _remaining(impurity, float(split.gain[0])) / weight if split.gain[0] > -np.inf else None
            candidates.append(Candidate(feature, float(split.threshold[0]), score))
    return Explanation(level.rows, impurity / weight, tuple(candidates))


def _remaining(impurity: float, gain: float) -> float:
    return 0.0 if gain > impurity * (1 - 1e-12) else impurity - gain


def _offered(chosen: int, seeds: Ints, features: int, growth: Growth) -> list[int]:
    if growth.max_features is None:
        return list(range(features))
    drawn: list[int] = draw_features(seeds, features, features)[:, 0].tolist()
    return drawn[: max(growth.max_features, drawn.index(chosen) + 1)]


def bounds(tree: Tree, node: int, features: int) -> Floats:
    """[feature, 2]: the interval (low, high] of each feature that leads to the node."""
    box = np.tile([-np.inf, np.inf], (features, 1))
    path = tree.path(node)
    for parent, child in pairwise(path):
        interval, threshold = box[tree.feature[parent]], tree.threshold[parent]
        if child == tree.left[parent]:
            interval[1] = min(interval[1], threshold)
        else:
            interval[0] = max(interval[0], threshold)
    return box
