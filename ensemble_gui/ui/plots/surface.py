"""The stretch of screen that a plot is drawn on."""

from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QPainterPath

from ...algorithms.arrays import Floats
from ...scene.axis import HOME
from ...scene.plane import Box
from ...scene.raster import Pixels

HOME_BOX: Box = (*HOME, *HOME)
# How far from the edge a point with a missing value sits.
MARGIN = 5.0
# Qt slows down, and then misdraws, far outside the picture.
_OVERHANG = 300.0


@dataclass(frozen=True)
class Surface:
    width: float
    height: float
    box: Box
    density: float = 1.0  # device pixels in one of ours
    zoom: float = 1.0  # of type, lines and points

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    @property
    def pixels(self) -> tuple[int, int]:
        return max(1, round(self.width * self.density)), max(1, round(self.height * self.density))

    def x(self, units: ArrayLike) -> Floats:
        left, right = self.box[:2]
        across = (np.asarray(units, dtype=np.float64) - left) * (self.width / (right - left))
        return _on_paper(across, self.width, MARGIN)

    def y(self, units: ArrayLike) -> Floats:
        bottom, top = self.box[2:]
        down = (top - np.asarray(units, dtype=np.float64)) * (self.height / (top - bottom))
        return _on_paper(down, self.height, self.height - MARGIN)

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(float(self.x(x)), float(self.y(y)))

    def rectangle(self, box: Box) -> QRectF:
        return QRectF(self.point(box[0], box[3]), self.point(box[1], box[2]))

    def crowd(self, points: int) -> float:
        """About how many of this many points are in view."""
        left, right, bottom, top = self.box
        return max(1.0, points * min(1.0, (right - left) * (top - bottom) / (HOME[1] - HOME[0]) ** 2))

    def diameter(self, points: int) -> float:
        """Of a usual point: as large as the crowd allows."""
        roomy = 0.29 * float(np.sqrt(self.width * self.height / self.crowd(points)))
        return min(max(roomy, 4.6 * self.zoom), 15 * self.zoom)


def _on_paper(places: Floats, length: float, margin: float) -> Floats:
    clipped: Floats = np.where(np.isnan(places), margin, np.clip(places, -_OVERHANG, length + _OVERHANG))
    return clipped


def is_vector(painter: QPainter) -> bool:
    """Whether this is a PDF being drawn, or the recording that becomes an SVG."""
    return painter.paintEngine().type() in (QPaintEngine.Type.Picture, QPaintEngine.Type.Pdf)


def segments(x0: Floats, y0: Floats, x1: Floats, y1: Floats) -> QPainterPath:
    xs, ys = np.column_stack([x0, x1]).ravel(), np.column_stack([y0, y1]).ravel()
    path: QPainterPath = pg.arrayToQPath(xs, ys, connect="pairs", finiteCheck=False)
    return path


def image_of(pixels: Pixels, is_opaque: bool = True) -> QImage:
    """Rows from the top. The image owns a copy."""
    height, width = pixels.shape
    kind = QImage.Format.Format_RGB32 if is_opaque else QImage.Format.Format_ARGB32_Premultiplied
    image = QImage(width, height, kind)
    np.frombuffer(image.bits(), dtype=np.uint32).reshape(height, width)[:] = pixels
    return image
