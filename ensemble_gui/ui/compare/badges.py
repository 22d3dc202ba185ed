"""Each place in the line-up has a number and a colour, the same wherever it appears."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from .. import theme
from ..widgets import CENTRE, Drawing, write

BADGE = 18.0


def ink_of(place: int) -> str:
    """Not the first two classes' colours, which fill the plots."""
    colours = theme.palette()
    return (colours.accent, colours.classes[2], colours.classes[3], colours.classes[8])[place]


def draw_badge(painter: QPainter, centre: QPointF, place: int, side: float) -> None:
    rect = QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(ink_of(place)))
    painter.drawRoundedRect(rect, side * 0.3, side * 0.3)
    write(painter, rect, str(place + 1), side * 0.66, theme.palette().on_accent, CENTRE, strong=True)


class Badge(Drawing):
    def __init__(self, place: int, zoom: float = 1.0) -> None:
        super().__init__()
        self._place = place
        self.setFixedSize(round(BADGE * zoom), round(BADGE * zoom))

    def draw(self, painter: QPainter) -> None:
        draw_badge(painter, QRectF(self.rect()).center(), self._place, self.width())
