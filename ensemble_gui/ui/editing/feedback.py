"""What an editor draws over a plot: its brush, and the edits that the model has yet to catch up with."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from ...scene.palette import PLAIN
from ...scene.plane import Plane
from ...scene.strokes import differences
from .. import theme
from ..plots.glyphs import draw_glyph
from ..plots.surface import Surface

_MOST_CHANGES = 300


def draw_changes(painter: QPainter, surface: Surface, shown: Plane, now: Plane) -> None:
    if (shown.x_axis.title, shown.y_axis.title) != (now.x_axis.title, now.y_axis.title):
        return
    colours, size = theme.palette(), surface.diameter(now.study.rows)
    gone, fresh = differences(shown, now)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(colours.card, 0.8))
    for row in gone[-_MOST_CHANGES:]:
        painter.drawEllipse(surface.point(shown.x[row], shown.y[row]), size * 0.7, size * 0.7)
    inks = now.study.run.watched_y if now.study.has_classes else np.full(len(now.x), PLAIN)
    for row in fresh[-_MOST_CHANGES:]:
        draw_glyph(painter, surface.point(now.x[row], now.y[row]), int(inks[row]), size, colours)


def draw_brush(painter: QPainter, surface: Surface, centre: QPointF, radius: float, ink: int | None) -> None:
    colours = theme.palette()
    if radius:
        painter.setPen(theme.pen(colours.text, surface.zoom, 0.7, dashed=True))
        painter.setBrush(theme.colour(colours.card, 0.15))
        painter.drawEllipse(centre, radius, radius)
    if ink is not None:
        painter.setOpacity(0.6)
        draw_glyph(painter, centre, ink, 12 * surface.zoom, colours)
        painter.setOpacity(1.0)
