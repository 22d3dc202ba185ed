"""Seeded synthetic data."""

import math
import string
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ensemble_gui.algorithms.arrays import Floats, Ints, Task

from . import shapes
from .errors import DataError
from .names import find_name
from .streams import stream
from .table import Column, Table

MAX_POINTS = 200_000
MAX_NOISE = 100.0
_REGRESSION_REACH = 3.0
_TRAINING, _TEST = range(2)
_POSITIONS, _NOISE, _FLIPS = range(3)


@dataclass(frozen=True)
class Generator:
    """A shape of classes, which has `place`, or a function to regress, which has `truth`."""

    title: str
    description: str
    place: Callable[[Ints, Floats, Floats, int], Floats] | None = None
    truth: Callable[[Floats], Floats] | None = None
    max_classes: int = 0
    dimensions: int = 2

    @property
    def task(self) -> Task:
        return "classification" if self.place else "regression"


def _classes(
    title: str, description: str, place: Callable[[Ints, Floats, Floats, int], Floats], most: int = 8
) -> Generator:
    return Generator(title, description, place=place, max_classes=most)


GENERATORS: dict[str, Generator] = {
    "moons": _classes("Moons", "Interlocking arcs that no straight line separates.", shapes.moons),
    "circles": _classes("Circles", "Rings within rings, which trees must box in.", shapes.circles),
    "xor": _classes("XOR", "Opposite corners share a class, so no single split helps.", shapes.xor),
    "spirals": _classes("Spirals", "Winding arms that need deep trees or many members.", shapes.spirals),
    "diagonal": _classes("Diagonal", "A slanted boundary that trees climb as a staircase.", shapes.diagonal),
    "blobs": _classes("Blobs", "One round cloud for each class.", shapes.blobs, most=20),
    "checkerboard": _classes("Checkerboard", "Alternating squares that defeat stumps.", shapes.checkerboard),
    "wave": Generator("Wave", "A rising wave to predict from one feature.", truth=shapes.wave, dimensions=1),
    "hills": Generator("Hills", "Two hills and a hollow to predict from two features.", truth=shapes.hills),
}


@dataclass(frozen=True)
class Recipe:
    """Regression shapes ignore `flipped` and `classes`, and the wave also ignores `rotation`."""

    shape: str = "moons"
    size: int = 120  # training points
    noise: float = 0.2  # standard deviation: of the position for classes, of the target for regression
    flipped: float = 0.0  # share of the training labels
    classes: int = 2
    rotation: float = 0.0  # degrees anticlockwise

    def __post_init__(self) -> None:
        names = list(GENERATORS)
        object.__setattr__(self, "shape", names[find_name(self.shape, names, "generator")])
        most_classes = GENERATORS[self.shape].max_classes
        if most_classes:
            _require_count(f"number of classes for {self.shape}", self.classes, 2, most_classes)
        _require_count("number of points", self.size, self.classes if most_classes else 2, MAX_POINTS)
        if not 0 <= self.noise <= MAX_NOISE:
            raise DataError(f"The noise must be from 0 to {MAX_NOISE:g}, not {self.noise:g}.")
        if not 0 <= self.flipped <= 1:
            raise DataError(f"The share of flipped labels must be from 0 to 1, not {self.flipped:g}.")
        if not math.isfinite(self.rotation):
            raise DataError(f"The rotation must be a number of degrees, not {self.rotation:g}.")


def generate(recipe: Recipe, seed: int = 0, test_points: int = 500) -> Table:
    """`recipe.size` training rows, then `test_points` fresh rows whose labels are never flipped."""
    _require_count("number of test points", test_points, 0, MAX_POINTS)
    training_X, training_y = _draw(recipe, recipe.size, seed, _TRAINING)
    test_X, test_y = _draw(recipe, test_points, seed, _TEST)
    if GENERATORS[recipe.shape].task == "classification":
        labels = np.concatenate([_flip(training_y, recipe, seed), test_y])
        target = Column("class", "category", labels, tuple(string.ascii_uppercase[: recipe.classes]))
    else:
        target = Column("y", "number", np.concatenate([training_y, test_y]))
    X = _rotate(np.concatenate([training_X, test_X]), recipe.rotation)
    axes = ("x₁", "x₂")[: X.shape[1]]
    features = (Column(name, "number", values.copy()) for name, values in zip(axes, X.T, strict=True))
    row_numbers = np.arange(1, len(X) + 1)
    return Table(
        recipe.shape,
        (*features, target),
        row_numbers,
        held_out=row_numbers > recipe.size if test_points else None,
        target=target.name,
        axes=axes,
    )


def true_values(recipe: Recipe, X: Floats) -> Floats:
    """The noiseless target of a regression shape at the rows of `X`."""
    truth = GENERATORS[recipe.shape].truth
    if truth is None:
        raise DataError(f"The {recipe.shape} shape has classes, not a function to regress.")
    return truth(_rotate(X, -recipe.rotation))


def _draw(recipe: Recipe, count: int, seed: int, part: int) -> tuple[Floats, Floats]:
    # Arrays are filled row by row, so a larger count keeps the earlier points.
    uniform = stream(seed, part, _POSITIONS).random((count, 2))
    noise = recipe.noise * stream(seed, part, _NOISE).standard_normal((count, 2))
    generator = GENERATORS[recipe.shape]
    if generator.place:
        labels = np.arange(count) % recipe.classes
        points = generator.place(labels, uniform[:, 0], uniform[:, 1], recipe.classes)
        return points + noise, labels.astype(np.float64)
    assert generator.truth
    X = _REGRESSION_REACH * (2 * uniform[:, : generator.dimensions] - 1)
    return X, generator.truth(X) + noise[:, 0]


def _flip(labels: Floats, recipe: Recipe, seed: int) -> Floats:
    """The rows with the lowest tickets change class, so a larger share keeps the earlier flips."""
    ticket, choice = stream(seed, _TRAINING, _FLIPS).random((len(labels), 2)).T
    rows = np.argsort(ticket)[: round(recipe.flipped * len(labels))]
    flipped = labels.copy()
    flipped[rows] = (labels[rows] + 1 + np.floor(choice[rows] * (recipe.classes - 1))) % recipe.classes
    return flipped


def _rotate(X: Floats, degrees: float) -> Floats:
    if X.shape[1] == 1:
        return X
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.column_stack([cos * X[:, 0] - sin * X[:, 1], sin * X[:, 0] + cos * X[:, 1]])


def _require_count(noun: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        raise DataError(f"The {noun} must be a whole number from {least:,} to {most:,}, not {value:,}.")
