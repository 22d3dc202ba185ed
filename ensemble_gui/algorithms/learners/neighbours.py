"""k nearest neighbours, by Euclidean distance on standardised features.

Rows that tie for the last place share it, so the order of the rows never matters.
"""

import math
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Bools, Floats, Ints
from ..trees.level import Sample
from .scaling import Scaler, prepared

# Queries that lie close together make a tile, and share one short list of the rows that can be their
# neighbours. More tiles have shorter lists, but each costs a pass over all of the rows.
_TILES = 400
_TILE_SIZES = (16, 256)
# Distances handled in one go.
_CHUNK = 65_536
# Squared distances this close, beside the squares that they were worked out from, are equal.
_TIE = 1e-13


@dataclass(frozen=True, eq=False)
class Neighbours:
    scaler: Scaler
    points: Floats  # [row, feature + 1]: −2x and then ‖x‖², so that a product with (q, 1) is ‖x − q‖² − ‖q‖²
    votes: Floats  # [row, width + 1]: the row's weighted vote and then its weight
    target: Array
    k: int
    anchor: float  # regression is measured from one of the targets, which keeps a constant exact

    @staticmethod
    def fit(values: Floats, sample: Sample, classes: int | None, k: int) -> "Neighbours":
        """A row drawn twice is two neighbours; a boosting weight scales a neighbour's vote."""
        scaler, own, weights = prepared(values, sample)
        x, target = scaler.filled(own).T, sample.target
        if sample.weights is not None and sample.weights.dtype.kind != "f":
            copies = np.minimum(sample.weights, k)
            x, target, weights = x.repeat(copies, axis=0), target.repeat(copies), np.ones(copies.sum())
        anchor = 0.0 if classes else float(target[0])
        votes = target[:, None] == np.arange(classes) if classes else target - anchor
        votes = np.column_stack([votes, np.ones(len(x))]) * weights[:, None]
        points = np.column_stack([-2 * x, (x * x).sum(axis=1)])
        return Neighbours(scaler, points, votes, target, min(k, len(x)), anchor)

    @property
    def title(self) -> str:
        return "Nearest neighbour" if self.k == 1 else f"{self.k} nearest neighbours"

    @property
    def nbytes(self) -> int:
        return self.points.nbytes + self.votes.nbytes

    def output(self, values: Floats) -> Floats:
        x = self.scaler.filled(values)
        if not x.shape[1]:
            return np.empty((self.votes.shape[1] - 1, 0))
        tiles = _tiles(x)
        queries = x.take(tiles, axis=1, mode="wrap")
        totals = np.empty((self.votes.shape[1], *tiles.shape))
        step = max(1, 4 * _CHUNK // len(self.points))
        for first in range(0, len(tiles), step):
            self._fill(totals[:, first : first + step], queries[:, first : first + step])
        place = np.empty(x.shape[1], dtype=np.intp)
        place[tiles.ravel()] = np.arange(tiles.size)
        output: Floats = (self.anchor + totals[:-1] / totals[-1]).reshape(-1, tiles.size).take(place, axis=1)
        return output

    def _fill(self, totals: Floats, queries: Floats) -> None:
        """`totals[width + 1, tile, query]`, for `queries[feature, tile, query]`."""
        tile, rows = np.divmod(self._is_in_reach(queries).ravel().nonzero()[0], len(self.points))
        starts = tile.searchsorted(np.arange(queries.shape[1]))
        lengths = np.diff(starts, append=len(rows))
        # Where the whole of a short list agrees, it does not matter which of it are nearest.
        totals[:] = self.votes.take(rows.take(starts), axis=0).T[:, :, None]
        targets = self.target.take(rows)
        waiting = (np.minimum.reduceat(targets, starts) < np.maximum.reduceat(targets, starts)).nonzero()[0]
        waiting = waiting.take((-lengths.take(waiting)).argsort())
        while len(waiting):
            places = np.arange(lengths[waiting[0]])
            size = max(1, _CHUNK // (queries.shape[2] * len(places)))
            group, waiting = waiting[:size], waiting[size:]
            listed = rows.take(starts[group, None] + places, mode="clip")
            is_padding = places >= lengths[group, None]
            totals[:, group] = self._poll(queries.take(group, axis=1), listed, is_padding).transpose(2, 0, 1)

    def _is_in_reach(self, queries: Floats) -> Bools:
        """[tile, row]. A tile's neighbours lie within its centre's k-th distance plus twice its radius."""
        low, high = queries.min(axis=2), queries.max(axis=2)
        centre = (low + high) / 2
        square = (centre**2).sum(axis=0)
        distances = _with_ones(centre).T @ self.points.T
        kth = np.partition(distances, self.k - 1, axis=1)[:, self.k - 1]
        slack = 1e-9 * (square + abs(kth))
        reach = np.sqrt(kth + square + slack) + np.sqrt(((high - low) ** 2).sum(axis=0))
        is_in_reach: Bools = distances <= (reach**2 - square + slack)[:, None]
        return is_in_reach

    def _poll(self, queries: Floats, rows: Ints, is_padding: Bools) -> Floats:
        """[tile, query, width + 1]: the summed votes of the k nearest among each tile's rows."""
        points = self.points.take(rows, axis=0)
        points[is_padding, -1] = 1e300
        distances = _with_ones(queries).transpose(1, 2, 0) @ points.transpose(0, 2, 1)
        in_order = np.sort(distances, axis=2)
        kth = in_order[:, :, self.k - 1]
        slack = _TIE * ((queries**2).sum(axis=0) + abs(kth))
        share = (distances <= (kth + slack)[:, :, None]).astype(np.float64)
        if rows.shape[1] > self.k and (is_crowded := in_order[:, :, self.k] <= kth + slack).any():
            is_nearer = distances[is_crowded] < (kth - slack)[is_crowded, None]
            tied = share[is_crowded] - is_nearer
            places = self.k - np.count_nonzero(is_nearer, axis=1)
            share[is_crowded] = is_nearer + tied * (places / tied.sum(axis=1))[:, None]
        totals: Floats = share @ self.votes.take(rows, axis=0)
        return totals


def _with_ones(x: Floats) -> Floats:
    return np.concatenate([x, np.ones((1, *x.shape[1:]))])


def _tiles(x: Floats) -> Ints:
    """[tile, place]: the queries, in slabs along their widest feature, each sorted along the next widest."""
    count = x.shape[1]
    side = math.isqrt(count // min(max(count // _TILES, _TILE_SIZES[0]), _TILE_SIZES[1])) or 1
    size = -(-count // side**2)
    # A grid comes row after row, so starting with the later feature finds it already in order.
    widest = np.sort((-np.ptp(x, axis=1)).argsort()[:2])[::-1]
    order = x[widest[0]].argsort() if len(widest) else np.arange(count)
    slabs = order.take(np.arange(side * side * size), mode="clip").reshape(side, -1)
    if len(widest) == 2:
        slabs = slabs.take(x[widest[1]].take(slabs).argsort(axis=1) + np.arange(side)[:, None] * side * size)
    return slabs.reshape(-1, size)
