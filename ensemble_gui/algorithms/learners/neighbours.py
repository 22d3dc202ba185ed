"""k nearest neighbours, by Euclidean distance on standardised features.

Rows that tie for the last place share it, so the order of the rows never matters.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..trees.level import Sample
from .scaling import Scaler, prepared

# Queries that lie close together share one short list of the rows that can be their neighbours.
_TILE = 36
# Distances handled in one go.
_CHUNK = 65_536
# Squared distances this close, beside the squares that they were worked out from, are equal.
_TIE = 1e-13


@dataclass(frozen=True, eq=False)
class Neighbours:
    scaler: Scaler
    points: Floats  # [row, feature + 1]: −2x and then ‖x‖², so that a product with (q, 1) is ‖x − q‖² − ‖q‖²
    votes: Floats  # [row, width + 1]: the row's weighted vote and then its weight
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
        return Neighbours(scaler, points, votes, min(k, len(x)), anchor)

    @property
    def title(self) -> str:
        return "Nearest neighbour" if self.k == 1 else f"{self.k} nearest neighbours"

    @property
    def nbytes(self) -> int:
        return self.points.nbytes + self.votes.nbytes

    def output(self, values: Floats) -> Floats:
        x = self.scaler.filled(values)
        totals = np.empty((x.shape[1], self.votes.shape[1]))
        if len(totals):
            tiles = _tiles(x)
            queries = np.vstack([x, np.ones(len(totals))]).take(tiles, axis=1)
            for chosen, rows in self._shortlists(queries):
                totals[tiles[chosen]] = self._poll(queries.take(chosen, axis=1), rows)
        output: Floats = self.anchor + np.ascontiguousarray(totals.T[:-1]) / totals.T[-1]
        return output

    def _shortlists(self, queries: Floats) -> Iterator[tuple[Ints, Ints]]:
        """Groups of tiles, with [tile, place] rows that include the neighbours of all of a tile's queries.

        Those lie within the centre's k-th distance plus twice the tile's radius.
        """
        centres = (queries.min(axis=2) + queries.max(axis=2)) / 2
        radius = np.sqrt(((queries - centres[:, :, None]) ** 2).sum(axis=0).max(axis=1))
        step = max(1, 8 * _CHUNK // len(self.points))
        for first in range(0, len(radius), step):
            centre = centres[:, first : first + step]
            square = (centre[:-1] ** 2).sum(axis=0)
            distances = centre.T @ self.points.T + square[:, None]
            kth = np.partition(distances, self.k - 1, axis=1)[:, self.k - 1]
            reach = np.sqrt(kth + 1e-9 * (square + abs(kth))) + 2 * radius[first : first + step]
            is_far = distances > (1 + 1e-9) * reach[:, None] ** 2
            near_first = is_far.argsort(axis=1, kind="stable")
            lengths = len(self.points) - np.count_nonzero(is_far, axis=1)
            waiting = (-lengths).argsort()
            while len(waiting):
                longest = lengths[waiting[0]]
                group, waiting = np.split(waiting, [max(1, _CHUNK // (_TILE * longest))])
                yield first + group, near_first[group, :longest]

    def _poll(self, queries: Floats, rows: Ints) -> Floats:
        """[tile, query, width + 1]: the summed votes of the k nearest among each tile's rows."""
        distances = queries.transpose(1, 2, 0) @ self.points.take(rows, axis=0).transpose(0, 2, 1)
        in_order = np.sort(distances, axis=2)
        kth = in_order[:, :, self.k - 1]
        slack = _TIE * ((queries[:-1] ** 2).sum(axis=0) + abs(kth))
        share = (distances <= (kth + slack)[:, :, None]).astype(np.float64)
        if rows.shape[1] > self.k and (is_crowded := in_order[:, :, self.k] <= kth + slack).any():
            is_nearer = distances[is_crowded] < (kth - slack)[is_crowded, None]
            tied = share[is_crowded] - is_nearer
            places = self.k - np.count_nonzero(is_nearer, axis=1)
            share[is_crowded] = is_nearer + tied * (places / tied.sum(axis=1))[:, None]
        totals: Floats = share @ self.votes.take(rows, axis=0)
        return totals


def _tiles(x: Floats) -> Ints:
    """[tile, place]: the queries, in slabs along their widest feature, each sorted along the next widest."""
    side = int(np.ceil(np.sqrt(x.shape[1] / _TILE)))
    widest = (-np.ptp(x, axis=1)).argsort()[:2]
    order = x[widest[0]].argsort() if len(widest) else np.arange(x.shape[1])
    slabs = np.pad(order, (0, side * side * _TILE - len(order)), mode="edge").reshape(side, -1)
    if len(widest) == 2:
        slabs = np.take_along_axis(slabs, x[widest[1]].take(slabs).argsort(axis=1), axis=1)
    return slabs.reshape(-1, _TILE)
