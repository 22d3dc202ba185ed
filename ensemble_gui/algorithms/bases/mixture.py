"""Methods with one member for each of several learners."""

from dataclasses import dataclass, replace
from typing import Self

from ..arrays import Task
from ..method import Family
from ..settings import Setting, Several
from ..training import Training
from .learning import LEARNER_OPTIONS, AnyLearners, too_many_for_neighbours
from .shared_settings import MAX_DEPTH

LEARNERS = Setting("Learners", "The kinds of model in the mix.", Several(LEARNER_OPTIONS), order=0)


@dataclass(frozen=True, kw_only=True)
class Mixture(AnyLearners):
    family = Family.LEARNER

    learners: tuple[str, ...] | None = LEARNERS.field(None)
    max_depth: int | None = MAX_DEPTH.field(4)

    def learner_names(self, task: Task) -> tuple[str, ...]:
        return self.choices("learners", task)

    def misfits(self, data: Training) -> dict[str, str]:
        reasons = super().misfits(data)
        if "knn" in (self.learners or ()) and (limit := too_many_for_neighbours(data)):
            reasons.setdefault("learners", f"{limit}; leave them out of the learners.")
        return reasons

    def notes(self, data: Training) -> tuple[str, ...]:
        limit = self.learners is None and too_many_for_neighbours(data)
        return (f"{limit}, so they are left out.",) if limit else ()

    def settled(self, data: Training) -> Self:
        if self.learners is None and too_many_for_neighbours(data):
            return replace(self, learners=tuple(one for one in self.learner_names(data.task) if one != "knn"))
        return self

    @property
    def members(self) -> int:
        return len(self.learner_names("classification"))

    def planned_members(self, data: Training) -> int:
        return len(self.settled(data).learner_names(data.task))
