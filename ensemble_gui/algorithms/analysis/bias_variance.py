"""The error of fits to many training sets, split into its causes. Predictions are [training set, point]."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Floats, Ints


class Split(NamedTuple):
    """At each point, error = bias + variance − relief + noise. The error is measured, not summed."""

    error: Floats
    bias: Floats  # squared, for squared loss; it includes the noise where that cannot be told apart
    variance: Floats  # for 0/1 loss, on unbiased points alone
    relief: Floats  # for 0/1 loss: variance on biased points, where straying from the usual answer helps
    noise: Floats

    def means(self) -> Floats:
        return np.array([part.mean() for part in self])


def split_squared(predictions: Floats, y: Floats, truth: Floats | None = None) -> Split:
    """With the `truth`, each point is judged with its noise and with the opposite noise.

    The two are equally likely, and together they cancel the cross term that a finite test set would leave.
    """
    none = np.zeros(len(y))
    error = ((predictions - y) ** 2).mean(axis=0)
    average, variance = predictions.mean(axis=0), predictions.var(axis=0)
    if truth is None:
        return Split(error, (average - y) ** 2, variance, none, none)
    mirrored = ((predictions - (2 * truth - y)) ** 2).mean(axis=0)
    return Split((error + mirrored) / 2, (average - truth) ** 2, variance, none, (y - truth) ** 2)


def class_shares(predictions: Array, classes: int) -> Floats:
    """[class, ...]: the share of the fits that predict each class."""
    return np.array([(predictions == code).mean(axis=0) for code in range(classes)])


def split_zero_one(predictions: Ints, y: Ints, classes: int) -> Split:
    """Domingos (2000). With more than two classes, only straying to the right class is a relief."""
    shares = class_shares(predictions, classes)
    is_biased = shares.argmax(axis=0) != y
    return Split(
        error=(predictions != y).mean(axis=0),
        bias=is_biased.astype(np.float64),
        variance=np.where(is_biased, 0.0, 1 - shares.max(axis=0)),
        relief=np.where(is_biased, shares[y, np.arange(len(y))], 0.0),
        noise=np.zeros(len(y)),
    )


def likeliest_classes(points: Floats, labels: Ints, noise: float, xs: Floats, ys: Floats) -> Ints:
    """[len(ys), len(xs)]: Bayes' rule, for classes that are `points[point, 2]` blurred by Gaussian noise."""

    def cells_and_blur(lines: Floats, values: Floats) -> tuple[Ints, Floats]:
        step = lines[1] - lines[0]
        cells = np.clip(np.rint((values - lines[0]) / step), 0, len(lines) - 1).astype(np.intp)
        distance = ((lines[:, None] - lines) / max(noise, step)) ** 2
        # The faint long tail decides far from every point, where a Gaussian would underflow.
        return cells, np.exp(-np.minimum(distance, 600) / 2) + 1e-100 / (1 + distance) ** 4

    (column, across), (row, down) = cells_and_blur(xs, points[:, 0]), cells_and_blur(ys, points[:, 1])
    counts = np.zeros((labels.max() + 1, len(ys), len(xs)))
    np.add.at(counts, (labels, row, column), 1)
    return np.asarray((down @ counts @ across).argmax(axis=0))
