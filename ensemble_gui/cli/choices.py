"""The experiment that the arguments describe. Those that are given override a saved file's."""

from argparse import Namespace
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from ..algorithms import METHODS, Method
from ..algorithms.settings import parse_value
from ..data import Origin, ReadOptions, Recipe, Roles
from ..data.names import matching_name
from ..scene.experiment import Data, Experiment, open_source
from ..scene.files.opening import with_test_file
from ..scene.files.saved import is_saved_file, load

_RECIPE_FLAGS = {
    "size": "points",
    "noise": "noise",
    "flipped": "flipped",
    "classes": "classes",
    "rotation": "rotation",
}


def saved_path(arguments: Namespace) -> Path | None:
    path = Path(arguments.data or "")
    return path.absolute() if is_saved_file(path) else None


def experiment_from(arguments: Namespace, narrows: bool = True) -> Experiment:
    """With `narrows`, as in the window, a table learns from its two plotted columns unless told otherwise."""
    return overridden(arguments, saved_experiment(arguments), narrows)


def saved_experiment(arguments: Namespace) -> Experiment | None:
    path = saved_path(arguments)
    return load(path) if path else None


def overridden(arguments: Namespace, saved: Experiment | None, narrows: bool) -> Experiment:
    method = method_from(arguments, saved)
    data, experiment = data_from(arguments, saved), replace(saved or Experiment(), method=method)
    if saved and data == saved.data:
        return experiment
    if saved and data.roles == saved.data.roles:
        axes = saved.view.axes if isinstance(data.source, Recipe) else saved.view.axes or data.source.axes
        return replace(experiment, data=data, view=replace(saved.view, axes=axes, row=None))
    experiment = experiment.with_data(data)
    return experiment if narrows else replace(experiment, data=data)


def method_from(arguments: Namespace, saved: Experiment | None) -> Method:
    method = (saved or Experiment()).method
    values: dict[str, object] = {
        "random_state": method.random_state if arguments.seed is None else arguments.seed
    }
    name = method.name if arguments.method is None else arguments.method.lower().replace("_", "-")
    if name not in METHODS:
        raise ValueError(f"There is no method {arguments.method!r}; choose from {', '.join(METHODS)}.")
    for pair in arguments.set:
        key, equals, value = pair.partition("=")
        if not equals:
            raise ValueError(f"--set takes KEY=VALUE, not {pair!r}.")
        values[key.strip().lower().replace("-", "_")] = parse_value(value)
    return (method if name == method.name else METHODS[name]()).changed(values)


def data_from(arguments: Namespace, saved: Experiment | None) -> Data:
    options = reading_from(arguments)
    data = saved.data if saved else Data(open_source(arguments.data or "moons", options))
    is_read = not isinstance(data.source, Recipe) and data.source.origin is not None
    if options != ReadOptions() and not (is_read or arguments.test or getattr(arguments, "score", None)):
        raise ValueError("The options for reading a file apply to a table, which DATA is not.")
    shape = _given(arguments, _RECIPE_FLAGS)
    if isinstance(data.source, Recipe):
        data = replace(data, source=replace(data.source, **shape))
    elif shape:
        raise ValueError(f"--{_RECIPE_FLAGS[next(iter(shape))]} applies to generators, not to a table.")
    given = _given(arguments, {name: name for name in ("test_share", "seed", "noise_columns")})
    data = replace(data, roles=_roles(arguments, data), **given)
    if arguments.test is None:
        return data
    if arguments.test_share is not None:
        raise ValueError("Give either --test or --test-share, not both.")
    return with_test_file(data, second_origin(arguments.test, arguments))


def reading_from(arguments: Namespace) -> ReadOptions:
    kinds = []
    for pair in arguments.type:
        name, equals, kind = pair.rpartition("=")
        if not equals:
            raise ValueError(f"--type takes COLUMN=TYPE, not {pair!r}.")
        kinds.append((name.strip(), kind.strip().lower()))
    detected = {one.name: one.name for one in fields(ReadOptions) if one.name not in ("kinds", "missing")}
    return ReadOptions(**_given(arguments, detected), missing=tuple(arguments.missing), kinds=tuple(kinds))


def second_origin(name: str, arguments: Namespace) -> Origin:
    """A test file or a table to score is read with the same options, but on its own first sheet."""
    return Origin(Path(name).absolute(), replace(reading_from(arguments), sheet=None))


def _roles(arguments: Namespace, data: Data) -> Roles:
    roles = data.roles
    if arguments.target is not None and not matching_name(arguments.target, [roles.target or ""]):
        roles = Roles(arguments.target)
    if arguments.features is not None:
        features = _column_names(arguments.features, [column.name for column in data.table().columns])
        roles = replace(roles, features=features)
    return replace(roles, task=arguments.task or roles.task)


def _column_names(text: str, known: list[str]) -> tuple[str, ...]:
    """Split at commas, except those within the name of a column."""
    parts, names = text.split(","), []
    while parts:
        ends = range(len(parts), 1, -1) if any("," in name for name in known) else ()
        end = next((end for end in ends if matching_name(",".join(parts[:end]), known)), 1)
        names.append(",".join(parts[:end]).strip())
        del parts[:end]
    return tuple(filter(None, names))


def _given(arguments: Namespace, flags: dict[str, str]) -> dict[str, Any]:
    return {key: value for key, flag in flags.items() if (value := getattr(arguments, flag)) is not None}
