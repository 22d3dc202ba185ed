"""The small diagram of which members could train at once, and which wait on the last."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from .. import theme

_LANES, _LINKS = 3, 3


def draw_schedule(painter: QPainter, rect: QRectF, chains: Sequence[int], ink: str, zoom: float) -> None:
    """Time runs from the data on the left, along a lane for each chain, to the model. Dots mean more."""
    muted, side = theme.palette().muted, 9 * zoom
    shown = list(chains) if len(chains) <= _LANES else [*chains[: _LANES - 1], chains[-1]]
    is_cut_short = len(chains) > _LANES
    places = min(max(shown), _LINKS + 1)
    pitch = min(22 * zoom, (rect.width() - 30 * zoom) / places)
    start = QPointF(rect.left() + 3 * zoom, rect.center().y())
    first = start.x() + 19 * zoom
    end = QPointF(first + (places - 1) * pitch + 19 * zoom, start.y())
    gap = min(13 * zoom, (rect.height() - side) / (_LANES - 1 + 0.7))
    offsets = [lane * gap + 0.7 * gap * (is_cut_short and lane == _LANES - 1) for lane in range(len(shown))]
    for lane, (links, offset) in enumerate(zip(shown, offsets, strict=True)):
        y = start.y() + offset - offsets[-1] / 2
        xs = [first + link * pitch for link in range(min(links, places))]
        skipped = len(xs) - 2 if links > places else None
        painter.setPen(theme.pen(muted, zoom))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawPath(_bend(start, QPointF(first - side / 2, y)))
        painter.drawPath(_bend(QPointF(xs[-1] + side / 2, y), end))
        for link, x in enumerate(xs):
            if link:
                _draw_arrow(painter, QPointF(xs[link - 1] + side / 2 + 1, y), x - side / 2 - 1, muted, zoom)
            if link == skipped:
                _draw_dots(painter, QPointF(x, y), QPointF(3 * zoom, 0), ink, zoom)
            else:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour(ink))
                painter.drawRoundedRect(QRectF(x - side / 2, y - side / 2, side, side), 2 * zoom, 2 * zoom)
        if is_cut_short and lane == _LANES - 1:
            _draw_dots(painter, QPointF(first, y - 0.85 * gap), QPointF(0, 0.24 * gap), ink, zoom)
    painter.setPen(theme.pen(muted, zoom))
    for centre, fill in ((start, theme.palette().card), (end, muted)):
        painter.setBrush(theme.colour(fill))
        painter.drawEllipse(centre, 2.8 * zoom, 2.8 * zoom)


def _bend(start: QPointF, end: QPointF) -> QPainterPath:
    path, middle = QPainterPath(start), (start.x() + end.x()) / 2
    path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
    return path


def _draw_arrow(painter: QPainter, tail: QPointF, reach: float, ink: str, zoom: float) -> None:
    head = QPointF(reach, tail.y())
    painter.setPen(theme.pen(ink, zoom))
    painter.drawLine(tail, head)
    for rise in (-2.4, 2.4):
        painter.drawLine(head, head + QPointF(-3, rise) * zoom)


def _draw_dots(painter: QPainter, centre: QPointF, step: QPointF, ink: str, zoom: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(ink))
    for count in (-1, 0, 1):
        painter.drawEllipse(centre + step * count, zoom, zoom)
