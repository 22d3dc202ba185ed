"""Every method's error by round, on one chart."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from ...algorithms.arrays import Floats
from ...scene.axis import Axis
from ...scene.compare.lineup import MOST
from ...scene.compare.race import Race
from ...scene.words import number
from .. import theme
from ..plots.chart import Chart
from ..widgets import Drawing, column, text_width, write
from .badges import draw_badge, ink_of

_MOST_POINTS = 400
_TAG = 15.0


class _Titles(Drawing):
    def __init__(self, zoom: float) -> None:
        super().__init__()
        self.zoom = zoom
        self.title = self.note = ""
        self.setFixedHeight(round(39 * zoom))

    def draw(self, painter: QPainter) -> None:
        colours, zoom = theme.palette(), self.zoom
        write(
            painter, QRectF(0, 0, self.width(), 21 * zoom), self.title, 14 * zoom, colours.text, strong=True
        )
        write(painter, QRectF(0, 21 * zoom, self.width(), 18 * zoom), self.note, 12 * zoom, colours.muted)


class _TaggedChart(Chart):
    """Each curve carries its method's number at the playhead, so that colour is not the only clue."""

    sought = Signal(float)
    released = Signal()

    def __init__(self, zoom: float) -> None:
        super().__init__(zoom=zoom)
        self.zoom = zoom
        self.tags: dict[int, QPointF] = {}
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        side = _TAG * self.zoom
        floors: dict[float, float] = {}  # tags of the same round are stacked
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for place, point in sorted(self.tags.items(), key=lambda tag: tag[1].y()):
            at = self.view.mapViewToScene(point)
            height = min(at.y(), floors.get(point.x(), at.y()))
            draw_badge(painter, QPointF(at.x() + side * 0.75, height), place, side)
            floors[point.x()] = height - side - 1

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.sought.emit(self.view.mapSceneToView(self.mapToScene(event.position().toPoint())).x())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Curves(QFrame):
    def __init__(self, zoom: float = 1.0) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAccessibleName("Error by round")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.zoom = zoom
        self.titles, self.chart = _Titles(zoom), _TaggedChart(zoom)
        self.chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.chart.setCursor(Qt.CursorShape.PointingHandCursor)
        self.chart.item.layout.setContentsMargins(0, 8 * zoom, 20 * zoom, 0)
        self.chart.left.setGrid(255)
        self.chart.left.setZValue(-1000)
        self.chart.bottom.setHeight(22 * zoom)
        self.errors: dict[int, Floats] = {}  # on the test rows, if there are any
        self._training, self._ahead, self._played = (
            [pg.PlotCurveItem(antialias=True) for _ in range(MOST)] for _ in range(3)
        )
        self._playhead = pg.InfiniteLine()
        for item in (*self._training, *self._ahead, self._playhead, *self._played):
            self.chart.item.addItem(item)
        self._top = 1.0
        self._round: int | None = None
        edge = round(12 * zoom)
        self.setLayout(
            column(self.titles, self.chart, spacing=0, margins=(edge, edge - 3, edge - 6, edge - 6))
        )

    def show_race(self, race: Race) -> None:
        has_classes, has_test = race.contest.has_classes, race.contest.has_test_rows
        self.titles.title = f"{'Error' if has_classes else 'Mean squared error'} by {race.unit.lower()}"
        self.titles.note = "solid: test · dotted: training" if has_test else "on the training points"
        self.titles.update()
        self.errors = {place: race.curve(place, has_test) for place in race.stories}
        training = {place: race.curve(place, False) for place in race.stories if has_test}
        highest = [float(curve.max()) for curve in (*self.errors.values(), *training.values())]
        self._top = top = max(highest, default=0.0) or 0.1

        def error_ticks(low: float, high: float, most: int) -> list[tuple[float, str]]:
            ticks = Axis("", 0.0, top).ticks(low, high, most + 2)
            return [(at, f"{number(100 * at * top)} %" if has_classes else text) for at, text in ticks]

        def round_ticks(low: float, high: float, most: int) -> list[tuple[float, str]]:
            return [tick for tick in Axis("", 0.0, 1.0).ticks(1, high, most + 1) if tick[0] % 1 == 0]

        self.chart.left.show_ticks(error_ticks)
        widest = max(text_width(text, 11.5) for _, text in error_ticks(0, 1.1, 6))
        self.chart.left.setWidth((widest + 12) * self.zoom)
        self.chart.bottom.show_ticks(round_ticks)
        span = max(race.planned - 1, 1)
        self.chart.view.setRange(xRange=(1 - 0.02 * span, 1 + 1.01 * span), yRange=(-0.07, 1.07), padding=0)
        self._playhead.setPen(pg.mkPen(theme.palette().faint, style=Qt.PenStyle.DashLine))
        for place in range(MOST):
            self._draw(self._ahead[place], place, self.errors.get(place), 1.0, 0.45)
            self._draw(self._training[place], place, training.get(place), 1.0, 0.9, is_dotted=True)
        self._round = None

    def show_round(self, round_: int) -> None:
        if round_ == self._round:
            return
        self._round = round_
        played = {place: errors[:round_] for place, errors in self.errors.items()}
        for place in range(MOST):
            self._draw(self._played[place], place, played.get(place), 2.0, 1.0)
        self._playhead.setPos(round_)
        self.chart.tags = {place: QPointF(len(one), one[-1] / self._top) for place, one in played.items()}
        self.chart.viewport().update()

    def _draw(
        self,
        curve: Any,
        place: int,
        errors: Floats | None,
        width: float,
        opacity: float,
        is_dotted: bool = False,
    ) -> None:
        curve.setVisible(errors is not None)
        if errors is None:
            return
        rounds = np.unique(np.linspace(0, len(errors) - 1, _MOST_POINTS).round()).astype(np.intp)
        if not np.ptp(errors):
            rounds = np.unique(rounds[[0, -1]])
        xs, ys = rounds + 1.0, errors[rounds] / self._top
        if len(rounds) == 1:  # a dash, since one point makes no line
            xs, ys = xs + np.array([-0.02, 0.02]), ys.repeat(2)
        pen = pg.mkPen(theme.colour(ink_of(place), opacity), width=width * self.zoom)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setStyle(Qt.PenStyle.DotLine if is_dotted else Qt.PenStyle.SolidLine)
        curve.setSegmentedLineMode("on" if width > 1 else "off")
        curve.setData(xs, ys, pen=pen)
