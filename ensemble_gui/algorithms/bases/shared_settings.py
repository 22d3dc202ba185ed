"""Settings that several methods have."""

import math
from collections.abc import Callable
from typing import Any

from ..arrays import Task
from ..limits import MAX_MEMBERS, MAX_ROWS
from ..settings import Amount, Choice, Number, Option, Setting, Whole
from ..training import Training


def uses(learner: str) -> Callable[[Any, Task], bool]:
    return lambda method, task: learner in method.learner_names(task)


MEMBERS = Setting("Members", "How many members the ensemble has.", Whole(1, MAX_MEMBERS, 200), order=2)
LEARNING_RATE = Setting(
    "Learning rate",
    "Scales each member's say. Lower rates learn more slowly and need more members.",
    Number(1e-9, 100, (0.01, 1.0, 0.01)),
    order=3,
)
VOTING = Setting(
    "Voting",
    "Hard: each member votes for one class. Soft: the members' class shares are averaged.",
    Choice((Option("hard", "Hard"), Option("soft", "Soft"))),
    task="classification",
)
MAX_DEPTH = Setting(
    "Tree depth",
    "The most questions on a path from root to leaf. Depth 1 is a stump.",
    Whole(1, MAX_ROWS, 12, unlimited="full"),
    order=1,
    when=uses("tree"),
)
MAX_LEAF_NODES = Setting(
    "Most leaves",
    "Grow the most useful split first, and stop at this many leaves.",
    Whole(2, MAX_ROWS, 64, unlimited="no limit"),
    when=uses("tree"),
)
MIN_SAMPLES_LEAF = Setting(
    "Smallest leaf",
    "The fewest distinct rows that a leaf may hold.",
    Whole(1, MAX_ROWS, 50),
    when=uses("tree"),
)
CRITERION = Setting(
    "Split by",
    "The measure of impurity that each split lowers as far as it can.",
    Choice(
        (
            Option("gini", "Gini", "classification"),
            Option("entropy", "Entropy", "classification", aliases=("log_loss",)),
            Option("error", "Error", "classification"),
            Option("squared_error", "Squared error", "regression", aliases=("squared",)),
        ),
        by_task=True,
    ),
    task="classification",
    when=uses("tree"),
)
MAX_FEATURES = Setting(
    "Features per split",
    "How many features are drawn at each node. Auto is the square root of their number for classes, "
    "and a third for regression.",
    Amount("features", rules=("auto", "sqrt", "log2")),
    order=3,
)


def feature_count(amount: int | float | str | None, data: Training) -> int:
    if isinstance(amount, int):
        return amount
    if amount == "auto":
        amount = "sqrt" if data.task == "classification" else 1 / 3
    if isinstance(amount, str):
        return max(1, int(math.sqrt(data.features) if amount == "sqrt" else math.log2(data.features)))
    # The nudge keeps 0.29 of 100 from rounding down to 28.
    return max(1, int((amount or 1.0) * data.features + 1e-9))


def features_per_split(amount: int | float | str | None, data: Training) -> int | None:
    """None if that is all of them, so that none need be drawn."""
    count = feature_count(amount, data)
    return count if count < data.features else None


def row_count(amount: int | float | None, data: Training) -> int:
    return amount if isinstance(amount, int) else max(1, round((amount or 1.0) * data.rows))
