"""An ensemble's predictions on one grid, after any number of its members."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats
from .combining import Combiner, total_say
from .model import Model
from .record import Record, are_trees
from .training import Training
from .trees.level import joined
from .trees.painting import Boxes, Grid, Patchwork, boxes_of, cells_between, paint
from .trees.tree import Tree

# Numbers that a canvas may keep of the ballots of members that are not trees.
_BUDGET = 16_000_000


class Canvas:
    """Keeps each member's rectangles, or its ballots, so that another round on the same grid costs little."""

    def __init__(self, records: Sequence[Record], combiner: Combiner, grid: Grid) -> None:
        self.grid = grid
        self._records = records
        self._combiner = combiner
        self._boxes: list[Boxes] = []  # for each tree of each member in turn
        self._ballots: list[Floats] = []
        self._point_ballots: list[Floats] = []

    def outcome(self, members: int) -> Patchwork:
        records = self._records[:members]
        if not are_trees(records):
            merged = self._combiner.merge(self._ballots_at_points(records), records, self._points.shape[1])
            return _pointwise(merged, self.grid)
        models = self._prepare(records)
        edges = [boxes.edges for boxes in self._boxes[:models]]
        frame = cells_between(np.concatenate([np.zeros((4, 0), dtype=np.int32), *edges], axis=1), self.grid)
        shape = frame.cells.shape[1:]
        if not self._combiner.is_sum:
            outcome = self._combiner.combine(records, _corners(frame, self.grid).points())
            return frame.with_cells(outcome.reshape(-1, *shape))
        tally = self._combiner.empty_tally(1)
        if records:
            parts = models // members
            layers = [
                paint(
                    np.concatenate(edges[part::parts], axis=1),
                    np.concatenate(self._ballots[part:models:parts], axis=1),
                    frame,
                    overlap=members,
                )
                for part in range(parts)
            ]
            painted = joined(layers).reshape(len(tally), -1)
            tally = np.add(painted, tally, out=painted)  # fresh memory costs as much as the painting
        return frame.with_cells(self._combiner.outcome(tally, total_say(records)).reshape(-1, *shape))

    def keep_next_ballot(self, members: int) -> bool:
        """One member's share of the work of `outcome`, where members are not trees. False once none is left."""
        kept = len(self._point_ballots)
        if kept < members:
            list(self._ballots_at_points(self._records[: kept + 1]))
        return len(self._point_ballots) > kept

    def _prepare(self, records: Sequence[Record]) -> int:
        pairs = [(tree, record) for record in records for tree in record.trees]
        new = pairs[len(self._boxes) :]
        for (tree, record), boxes in zip(new, boxes_of([tree for tree, _ in new], self.grid), strict=True):
            self._boxes.append(boxes)
            self._ballots.append(self._combiner.ballot(tree.value.take(boxes.leaf, axis=1), record))
        return len(pairs)

    @cached_property
    def _points(self) -> Floats:
        return self.grid.points()

    def _ballots_at_points(self, records: Sequence[Record]) -> Iterator[Floats]:
        kept = self._point_ballots[: len(records)]
        yield from kept
        for count, ballot in enumerate(self._combiner.ballots(records[len(kept) :], self._points), len(kept)):
            if count * ballot.size < _BUDGET:
                self._point_ballots.append(ballot)
            yield ballot


def checked_grid(
    data: Training, xs: ArrayLike, ys: ArrayLike, axes: tuple[int, ...], at: ArrayLike | None
) -> Grid:
    features = data.features
    axes = tuple(axes[:features])
    if len(axes) != len(set(axes) & set(range(features))) or len(axes) != min(2, features):
        raise ValueError(f"axes must be two different features from 0 to {features - 1}, not {axes}.")
    if at is None:
        at = data.medians if features > 2 else np.zeros(features)
    held = np.array(at, dtype=np.float64)
    if held.shape != (features,):
        raise ValueError(f"at must hold one value for each of the {features} features.")
    return Grid(_grid_lines(xs, "xs"), _grid_lines(ys, "ys"), axes, held)


def _grid_lines(lines: ArrayLike, name: str) -> Floats:
    values = np.array(lines, dtype=np.float64)
    if values.ndim != 1 or not len(values) or np.isnan(values).any() or (values[1:] < values[:-1]).any():
        raise ValueError(f"{name} must be a list of ascending numbers.")
    return values


def _corners(frame: Patchwork, grid: Grid) -> Grid:
    """A grid with one point in each cell."""
    height, width = frame.cells.shape[1:]
    xs = grid.xs[frame.column_of.searchsorted(np.arange(width))]
    return replace(grid, xs=xs, ys=grid.ys[frame.row_of.searchsorted(np.arange(height))])


def _pointwise(values: Floats, grid: Grid) -> Patchwork:
    height, width = len(grid.ys), len(grid.xs)
    return Patchwork(values.reshape(-1, height, width), np.arange(height), np.arange(width))


def leaf_map(tree: Tree, grid: Grid) -> Patchwork:
    """The leaf that each grid point reaches."""
    (boxes,) = boxes_of([tree], grid)
    frame = cells_between(boxes.edges, grid)
    return frame.with_cells(paint(boxes.edges, boxes.leaf[None].astype(np.float64), frame)[0].astype(np.intp))


def model_map(model: Model, grid: Grid) -> Patchwork:
    """One model's output, as [width, cell row, cell column]."""
    if not isinstance(model, Tree):
        return _pointwise(model.output(grid.points()), grid)
    leaves = leaf_map(model, grid)
    return leaves.with_cells(model.value.take(leaves.cells, axis=1))
