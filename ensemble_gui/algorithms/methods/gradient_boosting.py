"""Gradient boosting (Friedman, 2001): each tree corrects a little of what the model still gets wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..arrays import Floats
from ..combining import Combiner
from ..losses import LogLoss, Loss, SquaredLoss
from ..method import LEARNING_RATE, MAX_DEPTH, MAX_LEAF_NODES, MEMBERS, MIN_SAMPLES_LEAF, Family, Method
from ..record import Record, Stop
from ..run import Round
from ..settings import Choice, Option, Setting
from ..training import Training
from ..trees.criteria import SquaredError
from ..trees.forest import leaves_of
from ..trees.grower import Growth, grow
from ..trees.level import Sample

LOSS = Setting(
    "Loss",
    "What the model minimises. Each tree is fitted to its negative gradient.",
    Choice(
        (
            Option("log_loss", "Log loss", "classification", aliases=("log",)),
            Option("squared_error", "Squared error", "regression", aliases=("squared",)),
        ),
        by_task=True,
    ),
)
# A rate above 2 overshoots further every round; past this the squares overflow.
_RUNAWAY = 1e130


@dataclass(frozen=True, kw_only=True)
class GradientBoosting(Method):
    name = "gradient-boosting"
    title = "Gradient boosting"
    summary = "Each tree corrects a little of what the model still gets wrong."
    family = Family.TARGETS

    max_depth: int | None = MAX_DEPTH.field(3)
    n_estimators: int = MEMBERS.field(100)
    learning_rate: float = LEARNING_RATE.field(0.1)
    loss: str | None = LOSS.field(None)
    max_leaf_nodes: int | None = MAX_LEAF_NODES.field(None)
    min_samples_leaf: int = MIN_SAMPLES_LEAF.field(1)

    def rounds(self, data: Training) -> Iterator[Record]:
        loss, growth = self.loss_for(data), self.growth(data)
        F = self.combiner(data).empty_tally(data.rows)
        for number in range(1, self.n_estimators + 1):
            residuals = loss.residuals(data.y, F)
            trees = []
            for layer, tree in enumerate(grow(data.columns, [Sample(r) for r in residuals], growth)):
                leaves = leaves_of(tree, data.values)
                steps = loss.leaf_values(tree, leaves, data.y, F[layer], residuals[layer])
                F[layer] += (self.learning_rate * steps).take(leaves)
                trees.append(replace(tree, value=steps[None]))
            yield Record(tuple(trees), say=self.learning_rate)
            if self.learning_rate > 2 and abs(F).max() > _RUNAWAY:
                raise Stop(f"The predictions have run away by member {number}; lower the learning rate.")

    def loss_for(self, data: Training) -> Loss:
        return LogLoss(data.width) if data.task == "classification" else SquaredLoss()

    def growth(self, data: Training) -> Growth:
        return Growth(SquaredError(), self.max_depth, self.max_leaf_nodes, self.min_samples_leaf)

    def combiner(self, data: Training) -> Combiner:
        return self.loss_for(data).combiner(data.y)

    def phases(self, data: Training) -> tuple[str, ...]:
        return ("start", "residuals", "fit-residuals", "shrink", "add")

    def residuals_of(self, round_: Round) -> Floats:
        data = round_.run.data
        residuals = self.loss_for(data).residuals(data.y, round_.run.tally(round_.index)[:, : data.rows])
        return residuals[0] if len(residuals) == 1 else residuals

    def samples_of(self, round_: Round) -> list[Sample]:
        return [Sample(r) for r in self.residuals_of(round_).reshape(-1, round_.run.data.rows)]
