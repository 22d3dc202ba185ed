"""Bagging (Breiman, 1996): each tree learns from its own bootstrap sample, and all get one vote."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Ints
from ..combining import Combiner, HardVote, Mean, SoftVote
from ..method import MEMBERS, Family, TreeMethod
from ..record import Record
from ..run import Round
from ..settings import Amount, Choice, Option, Setting
from ..training import Training
from ..trees.grower import grow
from ..trees.level import Sample

MAX_SAMPLES = Setting(
    "Sample size", "How many rows are drawn for each member, with replacement.", Amount("rows"), order=4
)
VOTING = Setting(
    "Voting",
    "Hard: each member votes for one class. Soft: the members' class shares are averaged.",
    Choice((Option("hard", "Hard"), Option("soft", "Soft"))),
    task="classification",
)


@dataclass(frozen=True, kw_only=True)
class Bagging(TreeMethod):
    name = "bagging"
    title = "Bagging"
    summary = "Each tree sees its own resample of the data; all get one vote."
    family = Family.ROWS_PARALLEL

    n_estimators: int = MEMBERS.field(100)
    max_samples: int | float | None = MAX_SAMPLES.field(1.0)
    voting: str = VOTING.field("hard")

    def rounds(self, data: Training) -> Iterator[Record]:
        samples = (self._sample(data, index) for index in range(self.n_estimators))
        for tree in grow(data.columns, samples, self.growth(data)):
            yield Record((tree,))

    def _draw(self, data: Training, index: int) -> tuple[Ints, int]:
        """A round's rows, and the seed of its tree."""
        random = self.stream(index)
        return random.integers(data.rows, size=self._sample_size(data)), random.bit_generator.random_raw()

    def _sample(self, data: Training, index: int) -> Sample:
        draws, seed = self._draw(data, index)
        counts = np.bincount(draws)
        rows = (counts > 0).nonzero()[0]
        return Sample(data.y.take(rows), rows, counts.take(rows), seed)

    def _sample_size(self, data: Training) -> int:
        if isinstance(self.max_samples, int):
            return self.max_samples
        return max(1, round((self.max_samples or 1.0) * data.rows))

    def misfits(self, data: Training) -> dict[str, str]:
        reasons = super().misfits(data)
        if self._sample_size(data) > data.rows:
            reasons["max_samples"] = f"max_samples is {self.max_samples:,}, but there are {data.rows:,} rows."
        return reasons

    def combiner(self, data: Training) -> Combiner:
        if data.task == "regression":
            return Mean(np.zeros(1))
        return (HardVote if self.voting == "hard" else SoftVote)(np.zeros(data.width))

    def phases(self, data: Training) -> tuple[str, ...]:
        return ("draw", "grow", "vote")

    @property
    def has_out_of_bag(self) -> bool:
        return True

    def draws_of(self, round_: Round) -> Ints:
        return self._draw(round_.run.data, round_.index)[0]

    def samples_of(self, round_: Round) -> list[Sample]:
        return [self._sample(round_.run.data, round_.index)]
