"""Training, test and out-of-bag error by round, with the playhead."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...algorithms.arrays import Floats
from ...scene.axis import Axis
from ...scene.story import Story
from ...scene.words import number
from .. import theme
from ..widgets import Drawing, column, label, write
from .chart import Chart

_SERIES = ("training", "test", "out of bag")
_MEASURES = {"classification": "Error", "regression": "Mean squared error", "outliers": "Outlier score"}
_MOST_POINTS = 400
_PLAIN = Axis("", 0.0, 1.0)


def _inks() -> tuple[str, str, str]:
    colours = theme.palette()
    return colours.muted, colours.accent, colours.classes[2]


class _SeekingView(pg.ViewBox):
    sought = Signal(int)

    def mouseClickEvent(self, event: Any, axis: object = None) -> None:
        """An axis passes on its own drags."""
        event.accept()
        self.sought.emit(max(0, round(self.mapSceneToView(event.scenePos()).x()) - 1))

    mouseDragEvent = mouseClickEvent

    def wheelEvent(self, event: Any, axis: object = None) -> None:
        event.ignore()


class _Readout(Drawing):
    """Each curve's name, and its value at the playhead."""

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[int, str] = {}
        self.names = _SERIES
        self.setFixedHeight(34)

    def draw(self, painter: QPainter) -> None:
        colours, width = theme.palette(), self.width() / 3
        for place, (series, value) in enumerate(self.values.items()):
            left = place * width
            painter.setPen(theme.pen(_inks()[series], 2.5))
            painter.drawLine(QPointF(left + 2, 9), QPointF(left + 12, 9))
            write(painter, QRectF(left + 18, 0, width - 18, 17), self.names[series], 12, colours.muted)
            write(painter, QRectF(left + 18, 16, width - 18, 18), value, 13, colours.text, strong=True)


class ErrorChart(QWidget):
    round_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Error by round")
        self.title, self.readout, self.chart = (
            label(role="title"),
            _Readout(),
            Chart(_SeekingView(enableMenu=False)),
        )
        self.chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.chart.setCursor(Qt.CursorShape.PointingHandCursor)
        self.chart.view.sought.connect(self.round_chosen)
        self.chart.left.setGrid(255)
        self.chart.left.setZValue(-1000)
        self.chart.bottom.setHeight(22)
        self._curves = [[pg.PlotCurveItem(antialias=True) for _ in _SERIES] for _ in ("ahead", "played")]
        self._playhead = pg.InfiniteLine()
        for item in (*self._curves[0], self._playhead, *self._curves[1]):
            self.chart.item.addItem(item)
        self._errors: Floats = np.empty((0, len(_SERIES)))
        self._shown: tuple[object, ...] = ()
        self._members: int | None = None
        self._top = 1.0
        self.setLayout(column(self.title, self.chart, self.readout, spacing=4, margins=(16, 12, 10, 10)))

        self.layout().setStretchFactor(self.chart, 1)  # type: ignore[union-attr]

    def show_story(self, story: Story, members: int) -> None:
        if (shown := (story, story.length, story.planned, theme.palette())) != self._shown:
            self._shown, self._members = shown, None
            self._draw_whole(story)
        if members != self._members:
            self._members = members
            self._draw_curves(self._curves[1], members, width=2.0, opacity=1.0)
            self._playhead.setPos(members)
            self._playhead.setVisible(0 < members <= len(self._errors))
            self._read_out(story, members)

    def _draw_whole(self, story: Story) -> None:
        has_classes = story.study.has_classes
        self.title.setText(f"{_MEASURES[story.run.task]} by {story.unit.lower()}")
        self.readout.names = _SERIES if story.study.is_labelled else ("highest", "median", "")
        if story.run.validation_rows is not None:
            self.readout.names = ("training", "test", "held out")
        self._errors = np.array([errors[:3] for errors in story.errors], dtype=np.float64).reshape(-1, 3)
        top = float(np.nanmax(self._errors, initial=0.0)) or 0.1

        def error_ticks(low: float, high: float, most: int) -> list[tuple[float, str]]:
            ticks = Axis("", 0.0, top).ticks(low, high, most + 1)
            return [(at, f"{number(100 * at * top)} %" if has_classes else text) for at, text in ticks]

        def round_ticks(low: float, high: float, most: int) -> list[tuple[float, str]]:
            return [tick for tick in _PLAIN.ticks(low, high, most + 2) if tick[0] >= 1 and tick[0] % 1 == 0]

        self._top = top
        self.chart.left.show_ticks(error_ticks)
        self.chart.left.setWidth(max(len(text) for _, text in error_ticks(0, 1.1, 4)) * 7 + 10)
        self.chart.bottom.show_ticks(round_ticks)
        last = max(story.planned, 2)
        self.chart.view.setRange(xRange=(1 - 0.02 * last, last * 1.01), yRange=(-0.06, 1.08), padding=0)
        self._playhead.setPen(pg.mkPen(theme.palette().text, style=Qt.PenStyle.DashLine))
        self._draw_curves(self._curves[0], len(self._errors), width=1.0, opacity=0.4)

    def _draw_curves(self, curves: list[Any], members: int, width: float, opacity: float) -> None:
        members = min(members, len(self._errors))
        rounds = np.unique(np.linspace(0, members - 1, min(members, _MOST_POINTS)).round()).astype(np.intp)
        for curve, errors, ink in zip(curves, self._errors.T, _inks(), strict=True):
            known = rounds[~np.isnan(errors[rounds])]
            xs, ys = known + 1.0, errors[known] / self._top
            if len(known) == 1:  # a dash, since one point makes no line
                xs, ys = xs + np.array([-0.004, 0.004]) * len(self._errors), ys.repeat(2)
            curve.setSegmentedLineMode("on" if width > 1 else "off")
            pen = pg.mkPen(theme.colour(ink, opacity), width=width)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            curve.setData(xs, ys, pen=pen)

    def _read_out(self, story: Story, members: int) -> None:
        """Before any member has joined, the figures are blank."""
        present = [index for index in range(len(_SERIES)) if not np.isnan(self._errors[:, index]).all()]
        now = self._errors[members - 1] if 0 < members <= len(self._errors) else np.full(3, np.nan)
        self.readout.values = {
            i: "–" if np.isnan(now[i]) else story.painter.error_text(now[i]) for i in present
        }
        self.readout.update()
