"""What each editing tool does to the experiment, given places on a plane."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from ..algorithms.arrays import Floats, Ints
from . import drawing
from .axis import Axis
from .experiment import Experiment
from .plane import Layout, Plane


class Tool(Enum):
    ADD = "Add"
    SPRAY = "Spray"
    MOVE = "Move"
    RELABEL = "Relabel"
    ERASE = "Erase"


@dataclass(frozen=True)
class Sheet:
    """A plane as it lies on the screen. Places are in plot units, and distances in pixels.

    Only training rows can be reached: the test rows stay as they were, to score every edit alike.
    """

    plane: Plane
    pixel: tuple[float, float]  # one pixel's width and height
    margins: tuple[float, float]  # where points with a gap are drawn

    def distances(self, start: tuple[float, float], end: tuple[float, float]) -> Floats:
        """From each training point to the stretch that the pointer has just crossed."""
        x, y = (
            (np.nan_to_num(places[: self.plane.study.rows], nan=margin) - origin) / pixel
            for places, margin, origin, pixel in zip(
                (self.plane.x, self.plane.y), self.margins, start, self.pixel, strict=True
            )
        )
        across, up = (end[0] - start[0]) / self.pixel[0], (end[1] - start[1]) / self.pixel[1]
        along = np.clip((x * across + y * up) / (across**2 + up**2 or 1.0), 0, 1)
        distances: Floats = np.hypot(x - along * across, y - along * up)
        return distances

    def add(self, experiment: Experiment, xs: Floats, ys: Floats, label: str | float) -> Experiment:
        """The model's other columns get the values of the slice, so the points lie in the map shown."""
        plane, dataset = self.plane, self.plane.study.dataset
        values = {
            **{dataset.features[index].name: plane.at[index] for index in plane.held},
            dataset.target.name: label,
            **self._values(xs, ys),
        }
        return drawing.with_points(experiment, dataset, values, len(xs))

    def move(self, experiment: Experiment, row: int, x: float, y: float) -> Experiment:
        study = self.plane.study
        values = self._values(np.array([x]), np.array([y]))
        return drawing.with_values(experiment, study.dataset, study.order[[row]], values)

    def relabel(self, experiment: Experiment, rows: Ints, label: str | float) -> Experiment:
        dataset, rows = self.plane.study.dataset, self.plane.study.order[rows]
        labels = np.array(dataset.classes)[dataset.y[rows]] if dataset.classes else dataset.y[rows]
        if not len(rows) or (labels == label).all():
            return experiment
        return drawing.with_values(experiment, dataset, rows, {dataset.target.name: label})

    def erase(self, experiment: Experiment, rows: Ints) -> Experiment:
        study = self.plane.study
        return (
            drawing.without_points(experiment, study.dataset, study.order[rows]) if len(rows) else experiment
        )

    def _values(self, xs: Floats, ys: Floats) -> dict[str, list[float]]:
        """The roundest values within a pixel, so that a hand calculation can use what the table shows."""
        axes: list[tuple[Axis, Floats, float]] = [(self.plane.x_axis, xs, self.pixel[0])]
        if self.plane.layout is not Layout.LANES:
            axes.append((self.plane.y_axis, ys, self.pixel[1]))
        return {axis.title: [axis.snapped(at, pixel) for at in places] for axis, places, pixel in axes}


def differences(shown: Plane, now: Plane) -> tuple[Ints, Ints]:
    """The training rows of `shown` that have gone or changed, and those of `now` that are new or changed."""
    before, after = (plane.study.order[: plane.study.rows] for plane in (shown, now))
    old, new = shown.study.dataset, now.study.dataset
    _, olds, news = np.intersect1d(old.row_numbers[before], new.row_numbers[after], return_indices=True)
    is_same = np.ones(len(olds), dtype=np.bool_)
    for was, has in zip(_plotted(shown), _plotted(now), strict=True):
        is_same &= (was[olds] == has[news]) | (np.isnan(was[olds]) & np.isnan(has[news]))
    return np.delete(np.arange(len(before)), olds[is_same]), np.delete(np.arange(len(after)), news[is_same])


def _plotted(plane: Plane) -> list[Floats]:
    """The values across, up and of the target, whether or not the method takes the target for a feature."""
    dataset = plane.study.dataset
    across, up = [*(dataset.features[index] for index in plane.plotted), dataset.target][:2]
    return [column.values[plane.study.order] for column in (across, up, dataset.target)]
