"""Points drawn from an atlas of sprites, thousands in one call."""

import math
from enum import IntEnum
from functools import lru_cache

import numpy as np
import shiboken6
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPixmap

from ...algorithms.arrays import Floats, Ints
from ...scene.palette import INKS, Palette
from .glyphs import draw_glyph, draw_ring

_SIDE = 1536
# Diameters come in steps of about 4 %.
_STEPS_PER_E = 25
_DIGITS = 100


class Style(IntEnum):
    FILLED = 0
    HOLLOW = 1
    RING = 2


def sprite_keys(style: Style, ink: Ints | int, diameter: Floats, digit: Ints | int = 0) -> Ints:
    size = np.rint(np.log(np.maximum(diameter, 1.0)) * _STEPS_PER_E).astype(np.int64)
    keys: Ints = ((size * INKS + ink) * _DIGITS + np.minimum(digit, _DIGITS - 1)) * len(Style) + style
    return keys


def _meaning(key: int) -> tuple[int, int, float, int]:
    """The style, ink, diameter and digit."""
    rest, style = divmod(key, len(Style))
    rest, digit = divmod(rest, _DIGITS)
    size, ink = divmod(rest, INKS)
    return style, ink, math.exp(size / _STEPS_PER_E), digit


def _draw_one(painter: QPainter, key: int, centre: QPointF, colours: Palette, zoom: float) -> None:
    """The zoom thickens its outline and enlarges its digit."""
    style, ink, diameter, digit = _meaning(key)
    painter.save()
    painter.scale(zoom, zoom)
    if style == Style.RING:
        draw_ring(painter, centre / zoom, diameter / zoom, colours)
    else:
        draw_glyph(painter, centre / zoom, ink, diameter / zoom, colours, style == Style.HOLLOW, digit)
    painter.restore()


class Shapes:
    """Stands in for an atlas in a vector file, where each point is a shape of its own."""

    def __init__(self, colours: Palette, zoom: float) -> None:
        self._colours, self._zoom = colours, zoom

    def draw(self, painter: QPainter, keys: Ints, x: Floats, y: Floats, opacity: Floats) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for key, across, down, strength in zip(keys.tolist(), x, y, opacity, strict=True):
            painter.setOpacity(strength)
            _draw_one(painter, key, QPointF(across, down), self._colours, self._zoom)
        painter.restore()


class Atlas:
    """Sprites are added as they are first needed, and all are dropped when it is full."""

    def __init__(self, colours: Palette, density: float, zoom: float) -> None:
        self._colours = colours
        self._density, self._zoom = density, zoom
        side = round(_SIDE * max(1.0, min(density * zoom, 3.0)))
        self._pixmap = QPixmap(side, side)
        self._empty()

    def draw(self, painter: QPainter, keys: Ints, x: Floats, y: Floats, opacity: Floats) -> None:
        if not len(keys):
            return
        distinct, which = np.unique(keys, return_inverse=True)
        wanted = distinct.tolist()
        if not self._add(wanted):
            self._empty()
            if not self._add(wanted):
                for half in np.array_split(np.arange(len(keys)), 2):
                    self.draw(painter, keys[half], x[half], y[half], opacity[half])
                return
        # The fields of QPainter.PixmapFragment: centre, source rectangle, scale, rotation, opacity.
        fragments = np.empty((len(keys), 10))
        fragments[:, 0] = np.rint(x * self._density) / self._density
        fragments[:, 1] = np.rint(y * self._density) / self._density
        fragments[:, 2:6] = np.array([self._places[key] for key in wanted]).take(which, axis=0)
        fragments[:, 6:9] = 1 / self._density, 1 / self._density, 0.0
        fragments[:, 9] = opacity
        first = shiboken6.wrapInstance(fragments.ctypes.data, QPainter.PixmapFragment)
        painter.drawPixmapFragments(first, len(keys), self._pixmap)  # type: ignore[arg-type]

    def _empty(self) -> None:
        self._pixmap.fill(Qt.GlobalColor.transparent)
        self._places: dict[int, tuple[int, int, int, int]] = {}
        self._left = self._top = self._shelf = 0

    def _add(self, keys: list[int]) -> bool:
        missing = [key for key in keys if key not in self._places]
        if not missing:
            return True
        with QPainter(self._pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self._density, self._density)
            return all(self._add_one(painter, key) for key in missing)

    def _add_one(self, painter: QPainter, key: int) -> bool:
        style, ink, diameter, _ = _meaning(key)
        reach = 0.5 if style == Style.RING or ink == 0 else 0.8
        side = 2 * math.ceil((diameter * reach + max(1.0, self._zoom)) * self._density)
        if self._left + side > self._pixmap.width():
            self._left, self._top, self._shelf = 0, self._top + self._shelf, 0
        if self._top + side > self._pixmap.height():
            return False
        centre = QPointF(self._left + side / 2, self._top + side / 2) / self._density
        _draw_one(painter, key, centre, self._colours, self._zoom)
        self._places[key] = (self._left, self._top, side, side)
        self._left, self._shelf = self._left + side, max(self._shelf, side)
        return True


@lru_cache(maxsize=2)
def atlas(colours: Palette, density: float, zoom: float = 1.0) -> Atlas:
    return Atlas(colours, density, zoom)
