"""Choosing the columns that a model learns from, and saying what was chosen."""

from dataclasses import replace

import numpy as np

from ..data import Dataset, informative_axes
from ..data.wording import quoted
from .experiment import Experiment
from .words import clipped, counted, listed

_GIVEAWAY = "gives the target away"


def with_columns(experiment: Experiment, features: tuple[str, ...] | None) -> Experiment:
    """None is every usable column. An axis that is no longer among them gives way to a telling one."""
    experiment = experiment.with_features(features)
    data, view = experiment.data, experiment.view
    table = data.table()
    kept = tuple(
        name for name in view.axes if (name in features if features else not table.column(name).left_out)
    )
    if kept == view.axes:
        return experiment
    spare = informative_axes(table, data.roles, data.test_share, data.seed)
    axes = tuple(dict.fromkeys((*kept, *spare)))[: len(view.axes)]
    return replace(experiment, view=replace(view, axes=axes, probe=None))


def without_column(experiment: Experiment, dataset: Dataset, name: str) -> Experiment:
    """A model of the plotted columns stays one, on the best of the others."""
    if not experiment.learns_from_axes_alone:
        return with_columns(
            experiment, tuple(one for one in own_features(experiment, dataset) if one != name)
        )
    others = dict.fromkeys((*experiment.view.axes, *usable_columns(experiment, dataset)))
    wider = with_columns(experiment, tuple(one for one in others if one != name))
    return wider.with_features(wider.view.axes)


def usable_columns(experiment: Experiment, dataset: Dataset) -> tuple[str, ...]:
    """Every column but the target and those left out by default."""
    columns = experiment.data.table().columns
    return tuple(one.name for one in columns if not one.left_out and one.name != dataset.target.name)


def own_features(experiment: Experiment, dataset: Dataset) -> tuple[str, ...]:
    """The features that are not added noise."""
    count = len(dataset.features) - experiment.data.noise_columns
    return tuple(column.name for column in dataset.features[:count])


def giveaways(dataset: Dataset) -> dict[str, str]:
    """The note on each feature that all but gives the target away, by the feature's name."""
    notes = [note for note in dataset.notes if _GIVEAWAY in note]
    return {one.name: note for note in notes for one in dataset.features if note.startswith(quoted(one.name))}


def columns_text(experiment: Experiment, dataset: Dataset, most: int = 4) -> str:
    """What the model learns from, to follow "from"."""
    names, noise = own_features(experiment, dataset), experiment.data.noise_columns
    text = listed([clipped(name, 20) for name in names], most=most)
    if len(names) > 2:
        text = f"{len(names):,} columns ({text})"
    return f"{text}, plus {counted(noise, 'noise column')}" if noise else text


def rows_summary(dataset: Dataset) -> str:
    test, gaps = int(dataset.is_test.sum()), int(np.isnan(dataset.X).any(axis=1).sum())
    parts = [counted(len(dataset.y) - test, "training row"), f"{test:,} test"]
    parts += [f"{dataset.skipped_rows:,} skipped"] * bool(dataset.skipped_rows)
    return ", ".join(parts) + f"; {gaps:,} with gaps, kept" * bool(gaps)
