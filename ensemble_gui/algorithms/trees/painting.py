"""Regions painted from leaves: on a grid, each leaf of a tree is a rectangle."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Floats, Ints
from .forest import Forest, forests
from .tree import Tree


@dataclass(frozen=True, eq=False)
class Grid:
    """Points xs by ys, both ascending, in the plane of `axes`; every other feature is held at `at`."""

    xs: Floats
    ys: Floats
    axes: tuple[int, ...]  # one feature, or two
    at: Floats

    def points(self) -> Floats:
        """[feature, point], row after row."""
        points = self.at[:, None].astype(np.float64).repeat(len(self.xs) * len(self.ys), axis=1)
        for feature, coordinates in zip(self.axes, np.meshgrid(self.xs, self.ys), strict=False):
            points[feature] = coordinates.ravel()
        return points

    def same_as(self, other: "Grid") -> bool:
        pairs = ((self.xs, other.xs), (self.ys, other.ys), (self.at, other.at))
        return self.axes == other.axes and all(np.array_equal(a, b, equal_nan=True) for a, b in pairs)


@dataclass(frozen=True, eq=False)
class Boxes:
    """The leaves of one tree that hold a grid point."""

    leaf: Ints
    edges: Ints  # [4, leaf]: first column, first row, and one past the last column and row


@dataclass(frozen=True, eq=False)
class Patchwork:
    """A map stored once for each run of grid rows and columns that no edge divides."""

    cells: Array  # [..., cell row, cell column]
    row_of: Ints  # the cell row of each grid row
    column_of: Ints

    def with_cells(self, cells: Array) -> "Patchwork":
        return Patchwork(cells, self.row_of, self.column_of)

    def expanded(self, axis: int = -2) -> Array:
        """One entry for each grid point; `axis` and the next are those of the cell rows and columns."""
        return self.cells.take(self.column_of, axis=axis + 1).take(self.row_of, axis=axis)


def boxes_of(trees: Sequence[Tree], grid: Grid) -> list[Boxes]:
    return [boxes for forest in forests(trees) for boxes in _forest_boxes(forest, grid)]


def _forest_boxes(forest: Forest, grid: Grid) -> list[Boxes]:
    node = forest.roots
    edges = np.array([[0], [0], [len(grid.xs)], [len(grid.ys)]]).repeat(len(node), axis=1)
    leaves, leaf_edges = [], []
    while len(node):
        is_leaf = forest.feature.take(node) < 0
        leaves.append(node[is_leaf])
        leaf_edges.append(edges.compress(is_leaf, axis=1))
        node, edges = node[~is_leaf], edges.compress(~is_leaf, axis=1)
        axis, cut = _cuts(forest, node, grid)
        count = len(node)
        each = np.arange(count)
        edges = np.concatenate([edges, edges], axis=1)
        low, high = edges[axis, each], edges[axis + 2, each]
        edges[axis + 2, each] = np.minimum(high, cut)
        edges[axis, each + count] = np.maximum(low, cut)
        has_points = np.concatenate([cut > low, cut < high])
        left = forest.left.take(node)
        node, edges = np.concatenate([left, left + 1])[has_points], edges.compress(has_points, axis=1)
    leaf = np.concatenate(leaves)
    order = leaf.argsort()
    leaf, edges = leaf.take(order), np.concatenate(leaf_edges, axis=1).take(order, axis=1).astype(np.int32)
    bounds = [*leaf.searchsorted(forest.roots).tolist(), len(leaf)]
    return [
        Boxes(leaf[start:end] - root, edges[:, start:end])
        for root, start, end in zip(forest.roots.tolist(), bounds, bounds[1:], strict=False)
    ]


def _cuts(forest: Forest, node: Ints, grid: Grid) -> tuple[Ints, Ints]:
    """The axis that each node divides, and how many grid lines go left.

    A feature that is held still sends the whole of the first axis one way.
    """
    feature, threshold = forest.feature.take(node), forest.threshold.take(node)
    held = grid.at.take(feature)
    goes_left = np.where(np.isnan(held), forest.missing_left.take(node), held <= threshold)
    cut = goes_left * len(grid.xs)
    axis = np.zeros(len(node), dtype=np.intp)
    for index, (plotted, lines) in enumerate(zip(grid.axes, (grid.xs, grid.ys), strict=False)):
        on_it = (feature == plotted).nonzero()[0]
        axis[on_it] = index
        cut[on_it] = lines.searchsorted(threshold.take(on_it), side="right")
    return axis, cut


def cells_between(edges: Ints, grid: Grid) -> Patchwork:
    """A patchwork, as yet with no layers, that is divided at all of these edges."""
    maps = []
    for used, lines in ((edges[1::2], grid.ys), (edges[0::2], grid.xs)):
        is_edge = np.zeros(len(lines) + 1, dtype=np.bool_)
        is_edge[used] = is_edge[0] = True
        maps.append(is_edge[:-1].cumsum() - 1)
    return Patchwork(np.empty((0, maps[0][-1] + 1, maps[1][-1] + 1)), *maps)


def paint(edges: Ints, values: Floats, frame: Patchwork) -> Floats:
    """[layer, cell row, cell column]: the sum of `values[layer, box]` over the boxes that cover each cell.

    A box adds its value at four corners, with signs, and two running sums fill it in.
    """
    height, width = (size + 1 for size in frame.cells.shape[-2:])
    x0, x1 = np.append(frame.column_of, width - 1).take(edges[0::2])
    y0, y1 = np.append(frame.row_of, height - 1).take(edges[1::2]) * width
    corners = np.concatenate([y0 + x0, y1 + x1, y0 + x1, y1 + x0])

    def filled(layer: Floats) -> Floats:
        signed = np.concatenate([layer, layer, -layer, -layer])
        sums = np.bincount(corners, signed, height * width).astype(np.float64, copy=False)
        sums = sums.reshape(height, width)
        sums.cumsum(axis=1, out=sums)
        return sums.cumsum(axis=0, out=sums)[:-1, :-1]

    painted = np.empty((len(values), height - 1, width - 1))
    for index, layer in enumerate(values):
        coarse = _exactly_summable(layer)
        painted[index] = filled(coarse)
        if (rest := layer - coarse).any():
            painted[index] += filled(rest)
    return painted


def _exactly_summable(values: Floats) -> Floats:
    """The values rounded so that any sum of them is exact; a large leaf then leaves no dust elsewhere."""
    total = 4 * float(np.abs(values).sum())
    if not total:
        return values
    unit = max(np.spacing(total) * 2, np.finfo(np.float64).tiny)
    coarse: Floats = np.rint(values / unit) * unit
    return coarse
