"""Random decision trees (Fan, Wang, Yu and Ma, 2003): cut at random, and only then look at the labels."""

from dataclasses import dataclass, replace

import numpy as np

from ..bases.learning import plain_vote
from ..bases.parallel import Parallel
from ..bases.shared_settings import MAX_DEPTH
from ..combining import Combiner
from ..method import Family
from ..settings import Flag, Setting
from ..training import Training
from ..trees.criteria import Gini, SquaredError
from ..trees.growth import Growth
from ..trees.random_cuts import BlindGrowth

CLASSIC_DEPTH = Setting(
    "Classic depth",
    "Stop at a depth equal to the number of features, which is very shallow for two of them.",
    Flag(),
)
FREE_DEPTH = replace(MAX_DEPTH, when=lambda method, _: not method.classic_depth)


@dataclass(frozen=True, kw_only=True)
class RandomDecisionTrees(Parallel):
    name = "random-trees"
    title = "Random decision trees"
    summary = "The trees are cut at random, without the labels, which only fill in the leaves."
    family = Family.CHANCE

    max_depth: int | None = FREE_DEPTH.field(8)
    classic_depth: bool = CLASSIC_DEPTH.field(False)

    def growth(self, data: Training) -> Growth:
        return BlindGrowth(
            Gini(data.width) if data.task == "classification" else SquaredError(),
            data.features if self.classic_depth else self.max_depth,
            largest_leaf=3,
            used_once=() if data.categorical is None else tuple(np.flatnonzero(data.categorical).tolist()),
        )

    def combiner(self, data: Training) -> Combiner:
        return plain_vote(data, "soft")

    def phases(self, data: Training) -> tuple[str, ...]:
        return ("cut", "fill", "vote")
