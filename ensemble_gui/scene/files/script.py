"""An experiment as a Python script that gives the same numbers.

The user's text enters only through `repr`, so it is never code.
"""

import textwrap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...algorithms.settings import settings_of
from ...data import SAMPLES, DataError, Recipe, Table, load_sample, with_test_rows
from ...data.reader import interpret, split
from ..experiment import Data, Experiment
from ..study import Study

_MOST_SPELLED_CELLS = 500_000
_DATA_NAMES = (
    *("Column", "ReadOptions", "Recipe", "Roles", "Table"),
    *("load_sample", "read_table", "with_test_rows"),
)
_ERRORS = """\
for name, rows in (("Training", train), ("Test", test)):
    if rows.any():
        print(f"{{name}} error:", np.mean({loss}))
if run.oob_error is not None:
    print("Out-of-bag error:", run.oob_error)
"""
_LOSSES = {
    "classification": "run.predict(X[rows]) != y[rows]",
    "regression": "(run.predict(X[rows]) - y[rows]) ** 2",
}
_SCORES = 'print("Highest outlier score:", run.predict(X[train]).max())\n'


def script(experiment: Experiment) -> Iterator[str]:
    data, method = experiment.data, experiment.method
    dataset = data.dataset()
    study, kind = Study(dataset, method), type(method).__name__
    source = _source(data)
    settings = "".join(f"    {name}={getattr(method, name)!r},\n" for name in settings_of(method))
    choices = "".join(
        f"    {entry.name}={_spelled(getattr(data, entry.name))},\n" for entry in fields(data)[1:]
    )
    names = [name for name in _DATA_NAMES if name == "Roles" or f"{name}(" in source]
    adds_target = len(study.dataset.features) > len(dataset.features)
    categorical = [bool(column.categories) for column in study.dataset.features]
    yield f'''\
"""Repeats an experiment made in Ensemble Explorer, which must be installed."""

import numpy as np

from ensemble_gui.algorithms import {kind}
from ensemble_gui.data import {", ".join(names)}
from ensemble_gui.scene.experiment import Data

{source}
dataset = Data(
    source,
{choices}).dataset()
X, y = {"np.column_stack([dataset.X, dataset.y])" if adds_target else "dataset.X"}, dataset.y
train, test = ~dataset.is_test, dataset.is_test

method = {kind}(
{settings})
run = method.fit(X[train], y[train], dataset.task{f", categorical={categorical}" if any(categorical) else ""})

print("Members:", len(run))
{_ERRORS.format(loss=_LOSSES[dataset.task]) if study.is_labelled else _SCORES}'''


def _source(data: Data) -> str:
    """By name where that gives the very same cells, and otherwise spelled out."""
    table = data.source
    if isinstance(table, Recipe):
        return f"source = {table!r}"
    if table.name in SAMPLES and load_sample(table.name).has_same_cells(table):
        return f"source = load_sample({table.name!r})"
    with suppress(DataError):  # the file may have gone or changed
        if reading := _reading(table):
            return reading
    if len(table.columns) * len(table.row_numbers) > _MOST_SPELLED_CELLS:
        raise DataError(
            f"A script holds at most {_MOST_SPELLED_CELLS:,} cells, and no file gives these data; "
            "export them as CSV and open that first."
        )
    bare = replace(table, notes=(), reading=None, sheets=(), origin=None, columns=())
    columns = "".join(f"    {_spelled(column)},\n" for column in table.columns)
    return f"columns = (\n{columns})\nsource = {_spelled(bare, columns='columns')}"


def _reading(table: Table) -> str | None:
    origin = table.origin
    if origin is None or not isinstance(origin.source, Path):
        return None
    again = interpret(split(origin))
    lines = f"source = read_table({str(origin.source)!r}, {_spelled(origin.options)})"
    if origin.test and isinstance(origin.test.source, Path):
        again = with_test_rows(again, interpret(split(origin.test), again))
        lines += (
            f"\nheld_out = read_table({str(origin.test.source)!r}, {_spelled(origin.test.options)}, source)"
        )
        lines += "\nsource = with_test_rows(source, held_out)"
    return lines if again.has_same_cells(table) else None


def _spelled(value: Any, **given: str) -> str:
    if isinstance(value, np.ndarray):
        items = repr(value.tolist()).replace("nan", "np.nan")
        return f"np.array({textwrap.fill(items, 100, subsequent_indent=' ' * 8)})"
    if not is_dataclass(value):
        with np.printoptions(legacy="1.25"):  # numpy's numbers as bare numbers
            return repr(value)
    arguments = []
    for entry in fields(value):
        own = getattr(value, entry.name)
        if entry.default is MISSING or isinstance(own, np.ndarray) or own != entry.default:
            arguments.append(f"{entry.name}={given.get(entry.name) or _spelled(own)}")
    return f"{type(value).__name__}({', '.join(arguments)})"
