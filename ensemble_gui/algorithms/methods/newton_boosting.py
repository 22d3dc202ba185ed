"""Newton boosting, as in XGBoost's exact method (Chen and Guestrin, 2016)."""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats
from ..bases.additive import Additive
from ..bases.shared_settings import LEARNING_RATE
from ..losses import LogLoss, Loss
from ..round import Round
from ..settings import Number, Setting
from ..training import Training
from ..trees.growth import Growth
from ..trees.newton import GainfulGrowth, SecondOrder, pruned, weak_splits
from ..trees.tree import Tree

REG_LAMBDA = Setting(
    "Leaf penalty λ",
    "Added to each leaf's curvature, which pulls the steps of small leaves towards zero.",
    Number(0, 1e12, (0.0, 20.0, 0.1)),
    order=4,
)
GAMMA = Setting(
    "Least gain γ",
    "After a tree has grown, splits that gain less than this are pruned, from the leaves up.",
    Number(0, math.inf, (0.0, 10.0, 0.05)),
    order=5,
)
MIN_CHILD_WEIGHT = Setting(
    "Least curvature",
    "The smallest summed curvature H that a leaf may have; for regression, its number of rows.",
    Number(0, 1e12, (0.0, 20.0, 0.1)),
)


@dataclass(frozen=True, kw_only=True)
class NewtonBoosting(Additive):
    name = "newton-boosting"
    title = "Newton boosting"
    summary = "Gradient boosting as XGBoost does it: with curvature, a penalty on leaves, and pruning."

    learning_rate: float = LEARNING_RATE.field(0.3)
    reg_lambda: float = REG_LAMBDA.field(1.0)
    gamma: float = GAMMA.field(0.0)
    min_child_weight: float = MIN_CHILD_WEIGHT.field(1.0)

    def growth(self, data: Training) -> Growth:
        criterion = SecondOrder(self.reg_lambda, self.min_child_weight)
        return GainfulGrowth(criterion, self.max_depth, self.max_leaf_nodes, self.min_samples_leaf)

    def row_curvatures(self, loss: Loss, residuals: Floats) -> Floats | None:
        curvatures = loss.curvatures(residuals)
        if curvatures is None:
            return None
        # Each class's tree steps as if the others stood still; doubling h makes up for their moving too.
        factor = 2.0 if isinstance(loss, LogLoss) and loss.classes > 2 else 1.0
        return np.maximum(factor * curvatures, 1e-16)

    @property
    def prunes(self) -> bool:
        return True

    def prune(self, tree: Tree) -> Tree:
        return pruned(tree, self.gamma)

    def pruned_of(self, round_: Round) -> list[Bools]:
        return [weak_splits(tree, self.gamma) for tree in round_.unpruned]

    def node_sums(self, tree: Tree) -> tuple[Floats, Floats]:
        return -tree.value[0] * (tree.weight + self.reg_lambda), tree.weight
