"""The noiseless shapes behind the generators, each centred on the origin.

A class shape maps each point's class and two uniform numbers to a position. The shapes are sized so that
one standard deviation of noise blurs them all about equally.
"""

import numpy as np

from ensemble_gui.algorithms.arrays import Floats, Ints


def moons(labels: Ints, along: Floats, across: Floats, classes: int) -> Floats:
    spacing = 1.0 if classes == 2 else 1.3  # wider, or every second moon would touch
    side = np.where(labels % 2 == 0, 1.0, -1.0)
    centre = spacing * (labels - (classes - 1) / 2)
    return np.column_stack([centre + np.cos(np.pi * along), side * (np.sin(np.pi * along) - 0.25)])


def circles(labels: Ints, along: Floats, across: Floats, classes: int) -> Floats:
    return _polar(0.45 + 0.8 * labels.astype(np.float64), 2 * np.pi * along)


def xor(labels: Ints, along: Floats, across: Floats, classes: int) -> Floats:
    """Each class has two opposite wedges of a square; for two classes they are its quadrants."""
    half, within = np.divmod(2 * along, 1)
    turn = (half * classes + labels + within) / (2 * classes)
    corners = np.array([0, 1, 3, 5, 7, 8]) / 8
    rim = np.column_stack(
        [np.interp(turn, corners, [1, 1, -1, -1, 1, 1]), np.interp(turn, corners, [0, 1, 1, -1, -1, 0])]
    )
    points: Floats = (2 + classes / 2) * np.sqrt(across)[:, None] * rim
    return points


def spirals(labels: Ints, along: Floats, across: Floats, classes: int) -> Floats:
    gap = 1.2  # between one arm and the next, along a radius
    inner, outer = 0.25 * classes, 2.8 + 0.4 * classes
    radius = np.sqrt(inner**2 + along * (outer**2 - inner**2))  # evenly spread along the arm
    return _polar(radius, 2 * np.pi * (radius / gap + labels) / classes)


def diagonal(labels: Ints, along: Floats, across: Floats, classes: int) -> Floats:
    """A square cut into diagonal bands of equal area."""
    area = (labels + across) / classes
    half_chord = np.sqrt(2 * np.minimum(area, 1 - area))
    offset = np.where(area < 0.5, half_chord - 1, 1 - half_chord)
    slide = (2 * along - 1) * half_chord
    points: Floats = (1 + classes / 2) * np.column_stack([slide - offset, slide + offset])
    return points


def blobs(labels: Ints, along: Floats, across: Floats, classes: int) -> Floats:
    order = np.arange(classes, dtype=np.float64)
    if classes <= 6:
        centres = _polar(np.full(classes, 0.6 / np.sin(np.pi / classes)), 2 * np.pi * order / classes + 0.6)
    else:  # a sunflower's seeds stay evenly spaced at any count
        centres = _polar(0.75 * np.sqrt(order + 0.5), np.pi * (3 - np.sqrt(5)) * order)
    spread = 0.28 * np.sqrt(-2 * np.log1p(-across))  # Box-Muller
    points: Floats = centres[labels] - centres.mean(axis=0) + _polar(spread, 2 * np.pi * along)
    return points


def checkerboard(labels: Ints, along: Floats, across: Floats, classes: int) -> Floats:
    side = max(3, classes)
    corners = np.indices((side, side)).reshape(2, -1).T
    points = np.empty((len(labels), 2))
    for label in range(classes):
        own_squares = corners[corners.sum(axis=1) % classes == label]
        rows = labels == label
        square, right = np.divmod(along[rows] * len(own_squares), 1)
        points[rows] = own_squares[square.astype(np.int64)] + np.column_stack([right, across[rows]])
    return 3.0 * (points - side / 2)


def wave(X: Floats) -> Floats:
    return np.sin(1.5 * X[:, 0]) + 0.25 * X[:, 0]


def hills(X: Floats) -> Floats:
    def hill(east: float, north: float, width: float) -> Floats:
        return np.exp(-((X[:, 0] - east) ** 2 + (X[:, 1] - north) ** 2) / (2 * width**2))

    return 2.5 * hill(-1.3, 1.1, 1.1) + 1.8 * hill(1.7, 0.6, 0.9) - 2.0 * hill(0.0, -1.6, 1.1)


def _polar(radius: Floats, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
