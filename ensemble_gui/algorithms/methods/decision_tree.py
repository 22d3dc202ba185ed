"""CART: one unpruned tree, the member that most ensembles are made of."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..combining import Combiner, Mean, SoftVote
from ..method import Family, TreeMethod
from ..record import Record
from ..run import Round
from ..training import Training
from ..trees.grower import grow
from ..trees.level import Sample


@dataclass(frozen=True, kw_only=True)
class DecisionTree(TreeMethod):
    name = "tree"
    title = "Decision tree"
    summary = "One tree, asking the best question it can at every node."
    family = Family.SINGLE

    def rounds(self, data: Training) -> Iterator[Record]:
        yield Record(tuple(grow(data.columns, [Sample(data.y)], self.growth(data))))

    def combiner(self, data: Training) -> Combiner:
        return (Mean if data.task == "regression" else SoftVote)(np.zeros(data.width))

    def phases(self, data: Training) -> tuple[str, ...]:
        return ("search", "split")

    def samples_of(self, round_: Round) -> list[Sample]:
        return [Sample(round_.run.data.y)]
