"""Drawing a frame's map behind its points: as regions, or as a curve."""

import time
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from ...algorithms.arrays import Floats
from ...scene.axis import Axis
from ...scene.frame import Plot
from ...scene.maps import Map
from ...scene.palette import Palette
from ...scene.plane import Box, Plane
from ...scene.raster import pixels
from .. import theme
from .surface import Surface, image_of, segments

# A map that takes longer than this is stretched, not repainted, while the view is being dragged.
_SLOW_SECONDS = 0.03


def map_image(
    map_: Map, plane: Plane, box: Box, size: tuple[int, int], colours: Palette, line: int
) -> QImage:
    field = map_.field(plane.grid(box, *size))
    rows = field.values.row_of
    # An image counts its rows from the top, and a map of one feature is the same all the way down.
    rows = rows[::-1] if len(rows) == size[1] else np.zeros(size[1], dtype=np.intp)
    return image_of(pixels(field.with_rows(rows), map_.look, colours, line))


def map_heights(map_: Map, plane: Plane, box: Box, width: int) -> Floats:
    heights: Floats = map_.field(plane.grid(box, width, 1)).values.expanded()[0, 0]
    return heights


def draw_curve(painter: QPainter, surface: Surface, heights: Floats, axis: Axis) -> None:
    """A staircase through a height for each of evenly spaced columns."""
    y = surface.y(axis.to_unit(heights))
    steps = np.append(0, (y[1:] != y[:-1]).nonzero()[0] + 1)
    x = np.append(steps, len(y)) * (surface.width / len(y))
    xs, ys = x.repeat(2)[1:-1], y[steps].repeat(2)
    painter.drawPath(segments(xs[:-1], ys[:-1], xs[1:], ys[1:]))


class Backdrop:
    def __init__(self) -> None:
        self._image: Callable[..., QImage] = lru_cache(maxsize=4)(self._timed_image)
        self._heights: Callable[..., Floats] = lru_cache(maxsize=64)(map_heights)
        self._is_slow = False
        self._sharp_box: Box | None = None

    def forget(self) -> None:
        self._image.cache_clear()  # type: ignore[attr-defined]
        self._heights.cache_clear()  # type: ignore[attr-defined]

    def draw(self, painter: QPainter, surface: Surface, plot: Plot, plane: Plane, is_dragged: bool) -> None:
        if plane.is_curve:
            self._draw_curves(painter, surface, plot, plane)
            return
        if not (is_dragged and self._is_slow and self._sharp_box):
            self._sharp_box = surface.box
        line = max(1, round(1.6 * surface.zoom * surface.density))
        target = surface.rect if self._sharp_box == surface.box else _unclipped(surface, self._sharp_box)
        under = 1.0 if plot.map else 1 - plot.mix
        for map_, opacity in ((plot.earlier_map, under * (plot.mix < 1)), (plot.map, plot.mix)):
            if map_ is not None and opacity > 0:
                painter.setOpacity(opacity)
                painter.drawImage(
                    target, self._image(map_, plane, self._sharp_box, surface.pixels, theme.palette(), line)
                )
        painter.setOpacity(1.0)

    def _timed_image(self, *arguments: object) -> QImage:
        began = time.perf_counter()
        image = map_image(*arguments)  # type: ignore[arg-type]
        self._is_slow = time.perf_counter() - began > _SLOW_SECONDS
        return image

    def _draw_curves(self, painter: QPainter, surface: Surface, plot: Plot, plane: Plane) -> None:
        colours = theme.palette()

        def heights(map_: Map) -> Floats:
            return self._heights(map_, plane, surface.box, surface.pixels[0])

        painter.setPen(theme.pen(colours.accent, surface.zoom, 0.4 if len(plot.ghosts) < 4 else 0.16))
        for ghost in plot.ghosts:
            draw_curve(painter, surface, heights(ghost), plot.y_axis)
        if plot.map and plot.earlier_map and plot.mix < 1:
            before = heights(plot.earlier_map)
            curve, opacity = before + plot.mix * (heights(plot.map) - before), 1.0
        elif only := plot.map or plot.earlier_map:
            curve, opacity = heights(only), plot.mix if plot.map else 1 - plot.mix
        else:
            return
        painter.setPen(theme.pen(colours.accent, 2.4 * surface.zoom, opacity))
        draw_curve(painter, surface, curve, plot.y_axis)


def _unclipped(surface: Surface, box: Box) -> QRectF:
    left, right, bottom, top = surface.box
    across, down = surface.width / (right - left), surface.height / (top - bottom)
    return QRectF(
        (box[0] - left) * across, (top - box[3]) * down, (box[1] - box[0]) * across, (box[3] - box[2]) * down
    )
