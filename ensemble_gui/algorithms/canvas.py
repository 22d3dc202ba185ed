"""An ensemble's predictions on one grid, after any number of its members."""

from collections.abc import Sequence

import numpy as np

from .arrays import Floats
from .combining import Combiner, WeightedMedian, total_say
from .record import Record
from .trees.painting import Boxes, Grid, Patchwork, boxes_of, cells_between, paint
from .trees.tree import Tree


class Canvas:
    """Keeps each member's rectangles, so that another round on the same grid costs only the painting."""

    def __init__(self, records: Sequence[Record], combiner: Combiner, grid: Grid) -> None:
        self.grid = grid
        self._records = records
        self._combiner = combiner
        self._boxes: list[Boxes] = []  # for each model of each member in turn
        self._ballots: list[Floats] = []

    def outcome(self, members: int) -> Patchwork:
        records = self._records[:members]
        models = self._prepare(records)
        edges = [boxes.edges for boxes in self._boxes[:models]]
        frame = cells_between(np.concatenate([np.zeros((4, 0), dtype=np.int32), *edges], axis=1), self.grid)
        shape = frame.cells.shape[1:]
        if isinstance(self._combiner, WeightedMedian):
            return frame.with_cells(
                self._combiner.combine(records, _points(frame, self.grid)).reshape(1, *shape)
            )
        tally = self._combiner.empty_tally(shape[0] * shape[1])
        if records:
            parts = models // members
            layers = [
                paint(
                    np.concatenate(edges[part::parts], axis=1),
                    np.concatenate(self._ballots[part:models:parts], axis=1),
                    frame,
                )
                for part in range(parts)
            ]
            tally += np.concatenate(layers).reshape(tally.shape)
        return frame.with_cells(self._combiner.outcome(tally, total_say(records)).reshape(-1, *shape))

    def _prepare(self, records: Sequence[Record]) -> int:
        pairs = [(tree, record) for record in records for tree in record.models]
        new = pairs[len(self._boxes) :]
        for (tree, record), boxes in zip(new, boxes_of([tree for tree, _ in new], self.grid), strict=True):
            self._boxes.append(boxes)
            self._ballots.append(self._combiner.ballot(tree.value.take(boxes.leaf, axis=1), record))
        return len(pairs)


def _points(frame: Patchwork, grid: Grid) -> Floats:
    """[feature, cell]: a grid point in each cell."""
    height, width = frame.cells.shape[1:]
    points = grid.at[:, None].repeat(height * width, axis=1)
    xs = grid.xs[frame.column_of.searchsorted(np.arange(width))]
    ys = grid.ys[frame.row_of.searchsorted(np.arange(height))]
    for feature, coordinates in zip(grid.axes, np.meshgrid(xs, ys), strict=False):
        points[feature] = coordinates.ravel()
    return points


def leaf_map(tree: Tree, grid: Grid) -> Patchwork:
    """The leaf that each grid point reaches."""
    (boxes,) = boxes_of([tree], grid)
    frame = cells_between(boxes.edges, grid)
    return frame.with_cells(paint(boxes.edges, boxes.leaf[None].astype(np.float64), frame)[0].astype(np.intp))
