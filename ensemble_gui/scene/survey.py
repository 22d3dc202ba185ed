"""A map's numbers across a picture: exact for trees, and sampled and smoothed where that would be slow."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..algorithms.arrays import Floats
from ..algorithms.trees.painting import Grid, Patchwork
from .maps import EnsembleMap, Field, JoinedMap, Map
from .plane import Box, Plane

# Grid lines each way, for a map that costs a prediction at every point; with one feature, every pixel.
_SAMPLED_LINES = 128
_SAMPLED_NUMBERS = 12_000_000  # that an ensemble's members may keep between them
# Work past these takes longer than a frame.
_QUICK_NODES = 200_000
_QUICK_MEDIAN_NODES = 600

IsWanted = Callable[[], bool]


class Abandoned(Exception):
    """Nobody wants the map any more."""


def always() -> bool:
    return True


def is_slow(map_: Map, plane: Plane) -> bool:
    if isinstance(map_, JoinedMap):
        return any(is_slow(one, plane) for one in map_.maps)
    if not map_.is_of_leaves or plane.backgrounds is not None:
        return True
    if not isinstance(map_, EnsembleMap) or not map_.run.records:
        return False
    # The same for every round, so that the run's canvas stays with one thread.
    nodes = map_.run.planned_members * sum(tree.size for tree in map_.run.records[0].trees)
    return nodes > (_QUICK_NODES if map_.run.combiner.is_sum else _QUICK_MEDIAN_NODES)


def survey(map_: Map, plane: Plane, box: Box, size: tuple[int, int], is_wanted: IsWanted = always) -> Field:
    """With a row for each pixel from the bottom up, or a single row if one feature is plotted."""
    if isinstance(map_, JoinedMap):
        return map_.join([survey(one, plane, box, size, is_wanted) for one in map_.maps])
    grid = plane.grid(box, *size)
    if map_.is_of_leaves and plane.backgrounds is None:
        return map_.field(grid)
    lines = _SAMPLED_LINES if max(size) > _SAMPLED_LINES else max(size) // 2
    if isinstance(map_, EnsembleMap):
        affordable = _SAMPLED_NUMBERS / (map_.run.planned_members * map_.run.data.width)
        lines = min(lines, max(32, int(affordable**0.5)))
    coarse = plane.grid(box, lines, lines) if len(grid.ys) > 1 else grid
    if plane.backgrounds is None:
        values = _sampled(map_, coarse, is_wanted)
    else:
        rows = plane.backgrounds[: max(4, max(size) // 8)]
        values = np.mean([_sampled(map_, replace(coarse, at=at), is_wanted) for at in rows], axis=0)
    if coarse is not grid:
        values = _stretch(_stretch(values, len(grid.xs), axis=2), len(grid.ys), axis=1)
    return Field(Patchwork(values, np.arange(len(grid.ys)), np.arange(len(grid.xs))))


def _sampled(map_: Map, grid: Grid, is_wanted: IsWanted) -> Floats:
    if isinstance(map_, EnsembleMap) and not map_.is_of_leaves:
        canvas = map_.run.canvas(grid)
        while is_wanted() and canvas.keep_next_ballot(map_.members):
            pass
    if not is_wanted():
        raise Abandoned
    values: Floats = map_.field(grid).values.expanded()
    return values


def _stretch(values: Floats, length: int, axis: int) -> Floats:
    """Straight lines between the samples, which lie at the centres of equal cells."""
    known = values.shape[axis]
    place = (np.arange(length) + 0.5) * (known / length) - 0.5
    below = np.clip(np.floor(place), 0, known - 2).astype(np.intp)
    share = np.expand_dims(place - below, tuple(range(1, values.ndim - axis)))
    low = values.take(below, axis=axis)
    stretched: Floats = low + share * (values.take(below + 1, axis=axis) - low)
    return stretched
