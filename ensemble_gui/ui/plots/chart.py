"""A pyqtgraph view with quiet axes, in the application's colours."""

import html
from collections.abc import Callable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QFrame

from ...scene.words import clipped
from .. import theme
from ..faults import contained

# From the ends of the view and the most that fit, to each tick's place and label.
Ticker = Callable[[float, float, int], list[tuple[float, str]]]


class TickedAxis(pg.AxisItem):
    def __init__(self, side: str, zoom: float) -> None:
        self._ticker: Ticker | None = None
        self._labels: dict[float, str] = {}
        self._title = ""
        self._zoom = zoom
        super().__init__(side, maxTickLength=0)
        self.enableAutoSIPrefix(False)
        self.setStyle(
            tickFont=theme.font(11.5 * zoom), tickTextOffset=round(5 * zoom), hideOverlappingLabels=False
        )
        self.label.setFont(theme.font(12 * zoom))

    def show_ticks(self, ticker: Ticker, title: str = "") -> None:
        self._ticker, self._title = ticker, title
        self.restyle()

    def restyle(self) -> None:
        colours = theme.palette()
        self.setPen(pg.mkPen(None))
        self.setTextPen(colours.muted)
        self.setTickPen(colours.border)
        self.setLabel(html.escape(clipped(self._title, 40)) or None, color=colours.muted)
        self.picture = None
        self.update()

    @contained()
    def paint(self, *arguments: Any) -> None:
        super().paint(*arguments)

    def tickValues(self, low: float, high: float, size: float) -> list[tuple[float, list[float]]]:
        if self._ticker is None:
            return []
        room = (44 if self.orientation == "left" else 56) * self._zoom
        fewest = 4 if size > 56 * self._zoom else 2  # on a very short axis, more would overlap
        ticks = self._ticker(low, high, max(fewest, int(size / room)))
        if self.orientation == "bottom" and ticks:
            needed = (max(len(text) for _, text in ticks) * 7 + 12) * self._zoom
            ticks = ticks if needed <= room else self._ticker(low, high, max(1, int(size / needed)))
        self._labels = dict(ticks)
        return [(1.0, list(self._labels))]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self._labels[value] for value in values]


class Chart(pg.GraphicsView):
    def __init__(self, view: Any = None, zoom: float = 1.0) -> None:
        super().__init__(background=None)
        self.bottom, self.left = TickedAxis("bottom", zoom), TickedAxis("left", zoom)
        self.item = pg.PlotItem(
            viewBox=view, axisItems={"bottom": self.bottom, "left": self.left}, enableMenu=False
        )
        # Left to the garbage collector, these would be deleted on any thread, or amid a change of theme.
        self.item.ctrlMenu.setParent(self, Qt.WindowType.Popup)
        self.item.stateGroup.setParent(self)
        self.item.hideButtons()
        self.item.layout.setContentsMargins(0, 6 * zoom, 10 * zoom, 4 * zoom)
        self.view = self.item.getViewBox()
        self.view.disableAutoRange()
        self.view.setMinimumSize(1, 1)  # places are divided by its sides
        self.setCentralItem(self.item)
        self.setAccessibleName("Chart")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)  # a dropped file is the window's
        self.viewport().setAcceptDrops(False)
        self.restyle()

    def restyle(self) -> None:
        self.setBackground(theme.palette().card)
        self.bottom.restyle()
        self.left.restyle()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "view"):
            self.restyle()
        super().changeEvent(event)
