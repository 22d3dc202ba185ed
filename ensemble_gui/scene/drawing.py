"""Drawing and editing points. Each edit makes a new table, so the source is never touched."""

import string
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from ..algorithms.arrays import Array, Floats, Ints
from ..algorithms.limits import MAX_CLASSES
from ..data import Column, Dataset, Roles, Table
from .axis import Axis
from .experiment import Data, Experiment, View

DRAWING = "drawing"
EDITED = " (edited)"
BLANKS = {"classes": "Classes", "curve": "A curve", "surface": "A surface"}
_BLANK_SPAN = (0.0, 10.0)

# By column name: numbers, one for all the rows or one for each; or a class's name, for the target.
Values = Mapping[str, ArrayLike | str]


def on_blank(experiment: Experiment, kind: str = "classes") -> Experiment:
    """No points yet; `kind` is one of BLANKS."""
    axes = ("x₁",) if kind == "curve" else ("x₁", "x₂")
    nothing = np.empty(0)
    features = [Column(name, "number", nothing, span=_BLANK_SPAN) for name in axes]
    if kind == "classes":
        target = Column("class", "category", nothing, ("A",), span=(0.0, 1.0))
    else:
        target = Column("y", "number", nothing, span=_BLANK_SPAN)
    rows = np.empty(0, dtype=np.int64)
    table = Table(DRAWING, (*features, target), rows, held_out=rows > 0, target=target.name, axes=axes)
    roles = Roles(target.name, None, "classification" if kind == "classes" else "regression")
    return replace(experiment, data=Data(table, roles, seed=experiment.data.seed), view=View(axes))


def blank_kind(dataset: Dataset, axes: Sequence[str]) -> str:
    return "classes" if dataset.task == "classification" else "curve" if len(axes) == 1 else "surface"


def next_class_name(taken: Sequence[str]) -> str:
    letters = string.ascii_uppercase
    return next(name for name in (*letters, *map("".join, product(letters, repeat=2))) if name not in taken)


def with_points(experiment: Experiment, dataset: Dataset, values: Values, count: int) -> Experiment:
    """More training rows, with a gap in each column that `values` leaves out."""

    def add(table: Table, _: Ints) -> Table:
        assert table.held_out is not None
        rows = len(table.row_numbers)
        longer = replace(
            table,
            columns=tuple(
                replace(one, values=np.append(one.values, np.full(count, np.nan))) for one in table.columns
            ),
            row_numbers=np.append(table.row_numbers, table.row_numbers.max(initial=0) + 1 + np.arange(count)),
            held_out=np.append(table.held_out, np.zeros(count, dtype=np.bool_)),
        )
        return _written(longer, rows + np.arange(count), values)

    return _edited(experiment, dataset, add, keeps_rows=False)


def with_values(experiment: Experiment, dataset: Dataset, rows: Ints, values: Values) -> Experiment:
    """Here and below, `rows` are positions in the dataset."""
    return _edited(experiment, dataset, lambda table, at: _written(table, at[rows], values), keeps_rows=True)


def without_points(experiment: Experiment, dataset: Dataset, rows: Ints) -> Experiment:
    def erase(table: Table, at: Ints) -> Table:
        assert table.held_out is not None
        return replace(
            table,
            columns=tuple(replace(one, values=np.delete(one.values, at[rows])) for one in table.columns),
            row_numbers=np.delete(table.row_numbers, at[rows]),
            held_out=np.delete(table.held_out, at[rows]),
        )

    return _edited(experiment, dataset, erase, keeps_rows=False)


def with_room_for_all(experiment: Experiment) -> Experiment:
    """Widen the fixed axes to reach any point that was put beyond them."""
    table = experiment.data.source
    if not isinstance(table, Table) or not experiment.data.is_drawn:
        return experiment
    columns = tuple(_widened(column) for column in table.columns)
    if columns == table.columns:
        return experiment
    return replace(experiment, data=replace(experiment.data, source=replace(table, columns=columns)))


def _widened(column: Column) -> Column:
    if column.span is None or column.categories or (ends := _ends(column.values)) is None:
        return column
    low, high = column.span
    margin = (high - low) / 20  # a plot shows this much more on each side
    if low - margin <= ends[0] and ends[1] <= high + margin:
        return column
    return replace(column, span=(min(low, ends[0]), max(high, ends[1])))


def _edited(
    experiment: Experiment, dataset: Dataset, edit: Callable[[Table, Ints], Table], keeps_rows: bool
) -> Experiment:
    """`edit` is given the table, and where each of the dataset's rows is in it."""
    data, view = experiment.data, experiment.view
    table = data.table()
    at = np.flatnonzero(~np.isnan(table.column(dataset.target.name).values))
    table = edit(_pinned(table, dataset, at), at)
    if dataset.task == "classification":
        table = _without_unused_classes(table, dataset.target.name)
    roles = replace(data.roles, target=dataset.target.name, task=dataset.task)
    return replace(
        experiment,
        data=replace(data, source=table, roles=roles, test_share=None),
        view=replace(view, axes=view.axes or table.axes, row=view.row if keeps_rows else None),
    )


def _pinned(table: Table, dataset: Dataset, at: Ints) -> Table:
    """A copy whose split and axes stay as they now are, and whose classes are names."""
    held_out = np.zeros(len(table.row_numbers), dtype=np.bool_)
    held_out[at] = dataset.is_test
    columns = []
    for column in table.columns:
        if column.name == dataset.target.name and dataset.task == "classification" and not column.categories:
            codes = np.full(len(column.values), np.nan)
            codes[at] = dataset.y
            column = Column(column.name, "category", codes, dataset.classes)
        columns.append(replace(column, span=column.span or _span(column, at, dataset.target.name)))
    name = table.name if table.name == DRAWING else table.name.removesuffix(EDITED) + EDITED
    return replace(table, name=name, columns=tuple(columns), held_out=held_out, reading=None, origin=None)


def _span(column: Column, at: Ints, target_name: str) -> tuple[float, float] | None:
    """What its axis now shows, which for a single value is some room on each side."""
    ends = _ends(column.values[at])
    if ends and ends[0] < ends[1]:
        return ends
    if column.categories and column.name != target_name:
        return None
    axis = Axis.of(replace(column, values=column.values[at]))
    return axis.centre - axis.reach, axis.centre + axis.reach


def _ends(values: Floats) -> tuple[float, float] | None:
    present = values[~np.isnan(values)]
    return (float(present.min()), float(present.max())) if len(present) else None


def _written(table: Table, rows: Ints, values: Values) -> Table:
    def write(column: Column) -> Column:
        value, names = values[column.name], column.categories
        if isinstance(value, str):
            names = names if value in names else (*names, value)
            if len(names) > MAX_CLASSES:
                raise ValueError(f"At most {MAX_CLASSES} classes can be told apart.")
            value = names.index(value)
        cells: Array = column.values.copy()
        cells[rows] = value
        return replace(column, values=cells, categories=names)

    return replace(table, columns=tuple(write(one) if one.name in values else one for one in table.columns))


def _without_unused_classes(table: Table, target_name: str) -> Table:
    """So that a class drawn later always comes last, and takes the next free colour."""
    target = table.column(target_name)
    used = np.unique(target.values[~np.isnan(target.values)])
    if len(used) in (0, len(target.categories)):
        return table
    codes = np.where(np.isnan(target.values), np.nan, np.searchsorted(used, target.values))
    names = tuple(target.categories[int(code)] for code in used)
    dense = replace(target, values=codes, categories=names, span=(0.0, max(1.0, len(used) - 1.0)))
    return replace(table, columns=tuple(dense if one is target else one for one in table.columns))
