"""What a lab draws, as plain values. Layers are placed in the data's own units."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ...algorithms.arrays import Floats, Ints
from ...data import GENERATORS
from ..axis import Axis
from ..frame import Plot
from ..palette import POSITIVE
from ..plane import Box, Plane
from ..words import number

# One of the palette's numbered inks, or the name of one of its colours.
Ink = int | str
ACCENT, TEXT, MUTED, FAINT = "accent", "text", "muted", "faint"
BLUE, ORANGE, GREEN, RED = 0, 1, 2, POSITIVE
Style = Literal["number", "whole", "percent", "log", "bare"]
BLANK = -1  # in a mosaic


@dataclass(frozen=True)
class Scale:
    """A chart's axis, which runs from 0 to 1 in plot units."""

    title: str
    low: float
    high: float
    style: Style = "number"
    names: tuple[str, ...] = ()  # of the places 0, 1, 2, …

    @staticmethod
    def up_to(title: str, top: float, style: Style = "number") -> "Scale":
        """From zero, with some room above."""
        return Scale(title, 0.0, 1.05 * top or 0.1, style)

    @property
    def _axis(self) -> Axis:
        low, high = (math.log10(end) if self.style == "log" else end for end in (self.low, self.high))
        return Axis(self.title, low, high - low or 1.0)

    def to_unit(self, values: ArrayLike) -> Floats:
        return self._axis.to_unit(np.log10(values) if self.style == "log" else values)

    def ticks(self, low: float, high: float, most: int) -> list[tuple[float, str]]:
        if self.names:
            return [(float(self.to_unit(place)), name) for place, name in enumerate(self.names)]
        if self.style == "bare":
            return []
        if self.style == "log":
            factors = (1, 2, 5) if 3 * self._axis.reach <= most + 1 else (1,)
            values = [factor * 10**power for power in range(7) for factor in factors]
            return [(float(self.to_unit(one)), f"{one:,}") for one in values if self.low <= one <= self.high]
        ticks = self._axis.ticks(low - 1e-9, high + 1e-9, most + 1)
        if self.style == "percent":
            return [(at, f"{number(100 * float(text.replace('−', '-')))} %") for at, text in ticks]
        return [tick for tick in ticks if self.style != "whole" or "." not in tick[1]]


BARE = Scale("", 0.0, 1.0, "bare")


@dataclass(frozen=True, eq=False)
class Curve:
    """One line, or one for each row of `y`. A layer with a name is listed in the key."""

    x: ArrayLike
    y: ArrayLike
    ink: Ink
    name: str = ""
    width: float = 2.2
    opacity: float = 1.0
    is_dashed: bool = False


@dataclass(frozen=True, eq=False)
class Strokes:
    """Separate straight lines, from `ends[0], ends[1]` to `ends[2], ends[3]`."""

    ends: Floats
    ink: Ink
    name: str = ""
    width: float = 1.0
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Bars:
    x: ArrayLike  # their middles
    top: ArrayLike
    width: float
    ink: Ink
    name: str = ""
    bottom: ArrayLike = 0.0
    opacity: float = 0.85
    labels: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Dots:
    x: ArrayLike
    y: ArrayLike
    ink: Ink
    name: str = ""
    size: float = 7.0
    opacity: float = 1.0


@dataclass(frozen=True)
class Rule:
    """A dashed line right across the chart."""

    at: float
    ink: Ink = MUTED
    name: str = ""
    is_upright: bool = True


@dataclass(frozen=True, eq=False)
class Mosaic:
    """Cells that fill the chart, as `inks[row, column]` with the first row at the top."""

    inks: Ints
    is_square: bool = False


@dataclass(frozen=True)
class Tile:
    column: float
    row: float
    ink: Ink | None  # None: an empty place
    text: str = ""
    detail: str = ""
    badge: str = ""


@dataclass(frozen=True)
class Tiles:
    """Labelled squares on a grid that is centred in the chart."""

    tiles: tuple[Tile, ...]
    columns: float
    rows: float


Layer = Curve | Strokes | Bars | Dots | Rule | Mosaic | Tiles


@dataclass(frozen=True, eq=False)
class Figure:
    title: str
    note: str
    x: Scale
    y: Scale
    layers: tuple[Layer, ...]
    hint: str = ""


@dataclass(frozen=True, eq=False)
class Scene:
    """A plot in the plane of the data, with layers over it."""

    plot: Plot
    plane: Plane
    layers: tuple[Layer, ...] = ()
    cut: Box | None = None  # a line that can be dragged, in plot units

    @property
    def needs_axes(self) -> bool:
        """A generated shape's axes mean nothing, so a cramped plot can do without them."""
        return self.plane.study.dataset.name not in GENERATORS


@dataclass(frozen=True, eq=False)
class Slide:
    """A whole lab at one position. In `layout`, each row is a word and each panel a letter, A first."""

    stage: str
    answer: str
    working: str
    layout: str
    panels: tuple[Figure | Scene, ...]


def unfolding(
    x: ArrayLike, y: ArrayLike, upto: float, ink: Ink, name: str, dashed: bool = False
) -> list[Layer]:
    """A curve that is bold as far as the timeline has come, and faint beyond."""
    xs, ys = np.asarray(x, dtype=np.float64), np.asarray(y, dtype=np.float64)
    onwards = -1 if xs[-1] < xs[0] else 1
    past = np.append(xs[onwards * xs < onwards * upto], upto)
    heights = np.interp(onwards * past, onwards * xs, ys)
    return [
        Curve(xs, ys, ink, width=1.0, opacity=0.4, is_dashed=dashed),
        Curve(past, heights, ink, name, is_dashed=dashed),
        Dots(past[-1:], heights[-1:], ink),
    ]
