"""MultiBoost (Webb, 2000): AdaBoost committees, each restarted from random weights as in bagging."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat

from ..arrays import Floats
from ..bases.reweighting import normalised
from ..limits import MAX_MEMBERS
from ..settings import Setting, Whole
from ..training import Training
from .adaboost import AdaBoost

COMMITTEE_SIZE = Setting(
    "Committee size",
    "How many members there are between restarts. Growing restarts after 4, 9, 16, 25 and so on, "
    "so that T members always make about √T committees.",
    Whole(1, MAX_MEMBERS, 30, unlimited="growing"),
    order=4,
)


@dataclass(frozen=True, kw_only=True)
class MultiBoost(AdaBoost):
    name = "multiboost"
    title = "MultiBoost"
    summary = "Boosting plus bagging: AdaBoost restarts now and then from random weights."
    showcase = "diagonal"
    showcase_options = {"flipped": 0.2}  # noqa: RUF012

    committee_size: int | None = COMMITTEE_SIZE.field(None)

    def restarts(self, index: int) -> Iterator[bool]:
        """A new committee restarts, and so does the attempt after a member no better than chance."""
        if self.committee_size is None:
            begins_committee = index > 1 and math.isqrt(index) ** 2 == index
        else:
            begins_committee = index > 0 and index % self.committee_size == 0
        return chain([begins_committee], repeat(True))

    def restart_state(self, data: Training, ticket: int) -> Floats:
        """Exp(1) weights are the continuous form of a bootstrap's counts."""
        return normalised(self.stream(ticket, purpose=1).standard_exponential(data.rows))

    @property
    def is_random(self) -> bool:
        return True

    def phases(self, data: Training) -> tuple[str, ...]:
        steps = super().phases(data)
        if "restart" in steps:
            return steps
        return ("restart", *steps[:-3], "accept", *steps[-3:])
