"""Which column is predicted, from which others, and as what kind of task."""

from dataclasses import dataclass

import numpy as np

from ensemble_gui.algorithms.arrays import Floats, Task
from ensemble_gui.algorithms.limits import MAX_CLASSES

from .errors import DataError
from .names import folded
from .table import Column, Table
from .wording import quoted

# In order of how surely the name means "predict this".
_TARGET_NAMES = (
    *("target", "label", "labels", "outcome", "survived", "class", "species", "diagnosis", "response"),
    *("y", "churn", "salary", "price"),
)
_MOST_NUMBERED_CLASSES = 20


@dataclass(frozen=True)
class Roles:
    """None chooses the default. Names match in any letter case."""

    target: str | None = None
    features: tuple[str, ...] | None = None
    task: Task | None = None


def choose_target(table: Table, roles: Roles) -> Column:
    if roles.target is not None:
        return table.column(roles.target)
    taken = [table.column(name) for name in roles.features or ()]
    if table.target is not None and table.column(table.target) not in taken:
        return table.column(table.target)
    free = [column for column in table.columns if column not in taken and column.left_out != "empty"]
    if not free:
        raise DataError("No column is left to be the target.")
    return _named_like_a_target(free) or max(reversed(free), key=_fitness_as_target)


def choose_features(table: Table, roles: Roles, target: Column) -> tuple[Column, ...]:
    if roles.features is not None:
        chosen = tuple(dict.fromkeys(table.column(name) for name in roles.features))
        if target in chosen:
            raise DataError(f"{quoted(target.name)} is the target, so it cannot also be a feature.")
        if not chosen:
            raise DataError("At least one feature is needed.")
        return chosen
    others = [column for column in table.columns if column is not target]
    # With nothing better, a counter or a constant still gives a model to look at.
    for allowed in (None, "row number", "constant"):
        if chosen := tuple(column for column in others if column.left_out == allowed):
            return chosen
    raise DataError(f"There is no usable column from which to predict {quoted(target.name)}.")


def choose_task(roles: Roles, target: Column, known: Floats) -> Task:
    """`known` holds the target's values without its gaps."""
    if roles.task not in (None, "classification", "regression"):
        raise DataError(f"The task must be classification or regression, not {quoted(str(roles.task))}.")
    if roles.task == "regression" and target.categories:
        raise DataError(
            f"Regression needs a target of numbers, but {quoted(target.name)} holds names "
            f"such as {quoted(target.categories[0])}."
        )
    if roles.task is not None:
        return roles.task
    if target.categories or (target.kind == "number" and _are_class_numbers(known)):
        return "classification"
    return "regression"


def _are_class_numbers(values: Floats) -> bool:
    if not np.array_equal(values, np.round(values)):
        return False
    distinct = np.unique(values)
    if len(distinct) > _MOST_NUMBERED_CLASSES:
        return False
    # Six different weights among six people are measurements: labels repeat, or count up from 0 or 1.
    count_up = distinct[0] in (0, 1) and distinct[-1] - distinct[0] == len(distinct) - 1
    return len(distinct) <= max(2, len(values) // 2) or bool(count_up and len(distinct) < len(values))


def _named_like_a_target(columns: list[Column]) -> Column | None:
    by_name = {folded(column.name): column for column in columns if len(column.categories) <= MAX_CLASSES}
    if "x" in by_name and sum(column.left_out is None for column in columns) > 2:
        by_name.pop("y", None)  # beside x and a third column, y is a coordinate
    return next((by_name[name] for name in _TARGET_NAMES if name in by_name), None)


def _fitness_as_target(column: Column) -> tuple[bool, bool]:
    return column.left_out is None, column.kind != "date" and len(column.categories) <= MAX_CLASSES
