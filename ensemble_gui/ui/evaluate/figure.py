"""What the page's figures share: a card, and a scale with its ticks."""

from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from ...algorithms.arrays import Floats
from ...scene.axis import Axis
from ...scene.words import number
from .. import theme
from ..widgets import CENTRE, RIGHT, Drawing, column, label, row, text_width, write, write_wrapped

SMALL = 11.5
Amount = TypeVar("Amount", float, Floats)


class Note(Drawing):
    """Its height never depends on its words, so that figures stay still as results arrive."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.setFixedHeight(32)

    def draw(self, painter: QPainter) -> None:
        write_wrapped(painter, QRectF(self.rect()), self.text, 12, theme.palette().muted)


class Card(QFrame):
    def __init__(self, title: str, body: QWidget, control: QWidget | None = None) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.title, self.note = label(title, "title"), Note()
        self.title.setMinimumHeight(31)
        body.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        top = row(self.title)
        if control:
            top.addWidget(control, 1)
        layout = column(top, self.note, body, spacing=2, margins=(12, 6, 12, 9))
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def say(self, note: str, title: str = "") -> None:
        self.title.setText(title or self.title.text())
        self.note.text = note
        self.note.update()
        self.setAccessibleName(self.title.text())
        self.setAccessibleDescription(note)


@dataclass(frozen=True)
class Scale:
    """From values between `low` and `high` to pixels between `start` and `end`."""

    low: float
    high: float
    start: float
    end: float
    is_share: bool = False

    def at(self, value: Amount) -> Amount:
        return self.start + (value - self.low) / (self.high - self.low or 1.0) * (self.end - self.start)

    def ticks(self, room: float) -> list[tuple[float, str]]:
        """Each tick's pixel and label, at least about `room` apart."""
        reach = (self.high - self.low) / 2 or 1.0
        axis = Axis("", self.low + reach, reach)
        ticks = axis.ticks(-1 - 1e-9, 1 + 1e-9, max(2, int(abs(self.end - self.start) / room)))
        values = [(float(axis.from_unit(unit)), text) for unit, text in ticks]
        return [
            (self.at(value), f"{number(round(100 * value, 9))} %" if self.is_share else text)
            for value, text in values
        ]


def upright_scale(painter: QPainter, rect: QRectF, low: float, high: float, is_share: bool = False) -> Scale:
    """Draws the ticks and their rules, and moves the left of `rect` to make room for them."""
    colours, scale = theme.palette(), Scale(low, high, rect.bottom(), rect.top(), is_share)
    ticks, left = scale.ticks(30), rect.left()
    width = max((text_width(text, SMALL) for _, text in ticks), default=0) + 1
    rect.setLeft(left + width + 6)
    for y, text in ticks:
        write(painter, QRectF(left, y - 8, width, 16), text, SMALL, colours.muted, RIGHT)
        painter.setPen(theme.pen(colours.border))
        painter.drawLine(QLineF(rect.left(), y, rect.right(), y))
    return scale


def write_under(
    painter: QPainter, x: float, top: float, width: float, text: str, is_strong: bool = False
) -> None:
    ink = theme.palette().accent if is_strong else theme.palette().muted
    write(painter, QRectF(x - width / 2, top, width, 17), text, SMALL, ink, CENTRE, is_strong)


def draw_dot(painter: QPainter, centre: QPointF, radius: float, ink: str, opacity: float = 1.0) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(ink, opacity))
    painter.drawEllipse(centre, radius, radius)
