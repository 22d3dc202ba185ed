"""What every method is: a frozen set of settings with a generator of rounds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints, Task
from .combining import Combiner
from .limits import MAX_MEMBERS, MAX_ROWS
from .record import Record
from .run import Run
from .settings import Choice, Number, Option, Setting, Whole, settings_of
from .training import Training
from .trees.criteria import Criterion, Entropy, Gini, Misclassification, SquaredError
from .trees.grower import Growth
from .trees.level import Sample

if TYPE_CHECKING:
    from .run import Round


class Family(Enum):
    """What a method varies to make its members differ."""

    SINGLE = "One model"
    ROWS_PARALLEL = "Vary the rows, in parallel"
    ROWS_SEQUENCE = "Vary the rows, in sequence"
    FEATURES = "Vary the features"
    TARGETS = "Vary the targets"
    LEARNER = "Vary the learner"
    CHANCE = "Chance inside the learner"


SEED = Setting("Seed", "The same seed gives the same run.", Whole(0, 2**63 - 1, 9999))
MEMBERS = Setting("Members", "How many members the ensemble has.", Whole(1, MAX_MEMBERS, 200), order=2)
LEARNING_RATE = Setting(
    "Learning rate",
    "Scales each member's say. Lower rates learn more slowly and need more members.",
    Number(0, 100, (0.01, 1.0, 0.01), excludes_low=True),
    order=3,
)
MAX_DEPTH = Setting(
    "Tree depth",
    "The most questions on a path from root to leaf. Depth 1 is a stump.",
    Whole(1, MAX_ROWS, 12, unlimited="full"),
    order=1,
)
MAX_LEAF_NODES = Setting(
    "Most leaves",
    "Grow the most useful split first, and stop at this many leaves.",
    Whole(2, MAX_ROWS, 64, unlimited="no limit"),
)
MIN_SAMPLES_LEAF = Setting(
    "Smallest leaf", "The fewest distinct rows that a leaf may hold.", Whole(1, MAX_ROWS, 50)
)
CRITERION = Setting(
    "Split by",
    "The measure of impurity that each split lowers as far as it can.",
    Choice(
        (
            Option("gini", "Gini", "classification"),
            Option("entropy", "Entropy", "classification"),
            Option("error", "Error", "classification"),
            Option("squared_error", "Squared error", "regression", aliases=("squared",)),
        ),
        by_task=True,
    ),
)


@dataclass(frozen=True, kw_only=True)
class Method:
    name: ClassVar[str]  # on the command line
    title: ClassVar[str]
    summary: ClassVar[str]
    family: ClassVar[Family]

    random_state: int = SEED.field(0)

    def __post_init__(self) -> None:
        for name, setting in settings_of(self).items():
            object.__setattr__(self, name, setting.accept(name, getattr(self, name)))

    def fit(self, X: ArrayLike, y: ArrayLike | None = None, task: str | None = None) -> Run:
        """A float `y` means regression and any other classification, unless `task` says otherwise."""
        run = Run(self, Training.of(X, y, task))
        for _ in run.train():
            pass
        return run

    def changed(self, values: Mapping[str, Any]) -> Self:
        known = settings_of(self)
        for name in values:
            if name not in known:
                raise ValueError(f"{self.name} has no setting {name!r}; it has {', '.join(known)}.")
        return replace(self, **values)

    def choice(self, name: str, task: Task) -> str:
        """The option in force for a setting whose default depends on the task."""
        kind = settings_of(self)[name].kind
        assert isinstance(kind, Choice)
        value: str | None = getattr(self, name)
        return value or kind.suiting(task)[0].value

    def misfits(self, data: Training) -> dict[str, str]:
        """The settings whose values do not suit these data, each with the reason."""
        reasons = {}
        for name, setting in settings_of(self).items():
            if isinstance(setting.kind, Choice):
                allowed = [option.value for option in setting.kind.suiting(data.task)]
                if getattr(self, name) not in (None, *allowed):
                    reasons[name] = (
                        f"{name}={getattr(self, name)} does not apply to {data.task}; use {' or '.join(allowed)}."
                    )
        return reasons

    def check(self, data: Training) -> None:
        """Raise ValueError if the method cannot learn from these data."""
        for reason in self.misfits(data).values():
            raise ValueError(reason)

    def stream(self, index: int, purpose: int = 0) -> np.random.Generator:
        """A round's own random numbers, which do not depend on how many rounds there are."""
        return np.random.default_rng((self.random_state, index, purpose))

    @property
    def members(self) -> int:
        """How many members a run has if nothing ends it early."""
        return int(getattr(self, "n_estimators", 1))

    @property
    def has_out_of_bag(self) -> bool:
        return False

    def rounds(self, data: Training) -> Iterator[Record]:
        """Yield each member as it is trained; raise Stop to end early."""
        raise NotImplementedError

    def combiner(self, data: Training) -> Combiner:
        raise NotImplementedError

    def phases(self, data: Training) -> tuple[str, ...]:
        """The steps of a round, named from the vocabulary that the scene can draw."""
        raise NotImplementedError

    def growth(self, data: Training) -> Growth:
        raise NotImplementedError

    # A record leaves out facts about single rows. These work them out again for a finished round.

    def samples_of(self, round_: "Round") -> list[Sample]:
        raise NotImplementedError

    def draws_of(self, round_: "Round") -> Ints | None:
        return None

    def residuals_of(self, round_: "Round") -> Floats | None:
        return None

    def first_row_state(self, data: Training) -> Floats | None:
        """What the method remembers about each row between rounds, if anything."""
        return None

    def next_row_state(self, state: Floats, round_: "Round") -> Floats:
        raise NotImplementedError

    def row_weights(self, state: Floats) -> Floats:
        return state


@dataclass(frozen=True, kw_only=True)
class TreeMethod(Method):
    """A method whose members are trees fitted to the labels."""

    max_depth: int | None = MAX_DEPTH.field(None)
    criterion: str | None = CRITERION.field(None)
    max_leaf_nodes: int | None = MAX_LEAF_NODES.field(None)
    min_samples_leaf: int = MIN_SAMPLES_LEAF.field(1)

    def growth(self, data: Training) -> Growth:
        criteria: dict[str, Criterion] = {
            "gini": Gini(data.width),
            "entropy": Entropy(data.width),
            "error": Misclassification(data.width),
            "squared_error": SquaredError(),
        }
        criterion = criteria[self.choice("criterion", data.task)]
        return Growth(criterion, self.max_depth, self.max_leaf_nodes, self.min_samples_leaf)
