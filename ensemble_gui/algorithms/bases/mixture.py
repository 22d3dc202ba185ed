"""Methods with one member for each of several learners."""

from dataclasses import dataclass

from ..arrays import Task
from ..method import Family
from ..settings import Setting, Several
from ..training import Training
from .learning import LEARNER_OPTIONS, AnyLearners
from .shared_settings import MAX_DEPTH

LEARNERS = Setting("Learners", "The kinds of model in the mix.", Several(LEARNER_OPTIONS), order=0)


@dataclass(frozen=True, kw_only=True)
class Mixture(AnyLearners):
    family = Family.LEARNER

    learners: tuple[str, ...] | None = LEARNERS.field(None)
    max_depth: int | None = MAX_DEPTH.field(4)

    def learner_names(self, task: Task) -> tuple[str, ...]:
        return self.choices("learners", task)

    @property
    def members(self) -> int:
        return len(self.learner_names("classification"))

    def planned_members(self, data: Training) -> int:
        return len(self.learner_names(data.task))
