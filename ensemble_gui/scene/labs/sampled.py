"""Maps and boundaries made from values on one fixed grid over a plane."""

from dataclasses import dataclass

import numpy as np

from ...algorithms.arrays import Array, Floats, Ints
from ...algorithms.trees.painting import Grid, Patchwork
from ..axis import HOME
from ..maps import Field, Look
from ..plane import Plane

_CURVE_POINTS = 400


def grid_over(plane: Plane, side: int) -> Grid:
    return plane.grid((*HOME, *HOME), side if len(plane.plotted) == 2 else _CURVE_POINTS, side)


@dataclass(frozen=True, eq=False)
class SampledMap:
    """Each pixel takes the value of the nearest grid point."""

    cells: Floats  # [width, grid row, grid column]
    sampled_on: Grid
    look: Look

    is_of_leaves = True  # as quick to paint at any size

    def field(self, grid: Grid) -> Field:
        own = self.sampled_on
        return Field(Patchwork(self.cells, _nearest(own.ys, grid.ys), _nearest(own.xs, grid.xs)))


def _nearest(lines: Floats, places: Floats) -> Ints:
    middles: Floats = lines[:-1] / 2 + lines[1:] / 2
    return middles.searchsorted(places)


def boundaries(labels: Array, plane: Plane) -> Floats:
    """[4, line]: the ends of the lines between cells that differ, in each of `labels[map, row, column]`."""
    _, rows, columns = labels.shape
    xs = plane.x_axis.from_unit(np.linspace(*HOME, columns + 1))
    ys = plane.y_axis.from_unit(np.linspace(*HOME, rows + 1))
    edge, first, last = _runs(np.swapaxes(labels[:, :, 1:] != labels[:, :, :-1], 1, 2))
    upright = [xs[edge], ys[first], xs[edge], ys[last]]
    edge, first, last = _runs(labels[:, 1:] != labels[:, :-1])
    return np.hstack([upright, [xs[first], ys[edge], xs[last], ys[edge]]])


def _runs(differs: Array) -> tuple[Ints, Ints, Ints]:
    """Each unbroken run in `differs[map, edge, cell]`: its edge, its first cell and the cell after it."""
    changes = np.diff(differs.astype(np.int8), prepend=0, append=0)
    _, edge, first = (changes == 1).nonzero()
    return edge + 1, first, (changes == -1).nonzero()[2]
