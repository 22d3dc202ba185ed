"""The cards that a lab's panels are shown on."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from ...scene.labs.figure import Bars, Curve, Dots, Figure, Rule, Scale, Scene
from .. import theme
from ..plots.card import PlotCard
from ..plots.chart import Chart, TickedAxis
from ..plots.surface import Surface
from ..widgets import Drawing, column, text_width, write
from .layers import Brush, Film, colour_of

_HEADROOM = 8.0  # above and below a chart, for its outermost labels and dots
_ROOMY = 310  # a card this wide has room for its axes
# A drag that starts this share of the view from the cut, and goes as far again, may turn the cut.
_GRIP = 0.035


class _Words(Drawing):
    """A figure's title and note, or its key."""

    def __init__(self, height: float, zoom: float) -> None:
        super().__init__()
        self.zoom = zoom
        self.figure: Figure | None = None
        self.setFixedHeight(round(height * zoom))


class _Title(_Words):
    def draw(self, painter: QPainter) -> None:
        if self.figure:
            colours, zoom, line = theme.palette(), self.zoom, QRectF(0, 0, self.width(), 20 * self.zoom)
            write(painter, line, self.figure.title, 14 * zoom, colours.text, strong=True)
            write(painter, line.translated(0, 20 * zoom), self.figure.note, 12 * zoom, colours.muted)


class _Key(_Words):
    def draw(self, painter: QPainter) -> None:
        if not self.figure:
            return
        colours, middle, left = theme.palette(), self.height() / 2, 0.0
        named = _named(self.figure)
        needed = sum(text_width(layer.name, 12) + 34 for layer in named) * self.zoom
        zoom = self.zoom * min(1.0, max(0.75, self.width() / (needed or 1)))
        for layer in named:
            ink, centre = colour_of(layer.ink), QPointF(left + 8 * zoom, middle)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(ink, max(0.35, layer.opacity) if isinstance(layer, Bars) else 1.0))
            if isinstance(layer, Bars):
                painter.drawRect(QRectF(left + 3 * zoom, middle - 5 * zoom, 10 * zoom, 10 * zoom))
            elif isinstance(layer, Dots):
                painter.drawEllipse(centre, 3.5 * zoom, 3.5 * zoom)
            else:
                is_dashed = isinstance(layer, Rule) or layer.is_dashed
                painter.setPen(theme.pen(ink, (1.5 if is_dashed else 2.4) * zoom, dashed=is_dashed))
                painter.drawLine(QLineF(left, middle, left + 16 * zoom, middle))
            left += 20 * zoom
            write(
                painter,
                QRectF(left, 0, self.width() - left, self.height()),
                layer.name,
                12 * zoom,
                colours.text,
            )
            left += text_width(layer.name, 12 * zoom) + 12 * zoom
        if self.figure.hint:
            rest = QRectF(left, 0, self.width() - left, self.height())
            write(painter, rest, self.figure.hint, 11.5 * zoom, colours.muted)


def _named(figure: Figure) -> list[Bars | Curve | Dots | Rule]:
    return [layer for layer in figure.layers if isinstance(layer, Bars | Curve | Dots | Rule) and layer.name]


class FigureCard(QFrame):
    def __init__(self, zoom: float) -> None:
        super().__init__()
        self.setObjectName("card")
        self.zoom = zoom
        self.figure: Figure | None = None
        self._box = (0.0, 0.0, 0.0, 0.0)
        self.chart = Chart(zoom=zoom)
        self.chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.chart.setEnabled(False)  # its axes are the lab's to set
        self.chart.view.sigResized.connect(self._frame)
        self.chart.left.setGrid(255)
        self.chart.left.setZValue(-1000)
        self._film = Film(self.chart.view, self._draw)
        self._title, self._key = _Title(39, zoom), _Key(20, zoom)
        margins = (round(12 * zoom), round(9 * zoom), round(8 * zoom), round(6 * zoom))
        self.setLayout(column(self._title, self.chart, self._key, spacing=0, margins=margins))

    def show_panel(self, figure: Figure) -> None:
        before, self.figure = self.figure, figure
        if before is None or before.x != figure.x:
            self.chart.bottom.setHeight(self._room(self.chart.bottom, figure.x, 20))
        if before is None or before.y != figure.y:
            widest = max((text_width(text, 11.5) for _, text in figure.y.ticks(0, 1, 5)), default=0)
            self.chart.left.setWidth(self._room(self.chart.left, figure.y, max(widest, 30) + 10))
        self._frame()
        self.setAccessibleName(figure.title)
        self.setAccessibleDescription(figure.note)
        self._key.setVisible(bool(figure.hint or _named(figure)))
        for words in (self._title, self._key):
            words.figure = figure
            words.update()
        self._film.update()

    def _frame(self) -> None:
        room = _HEADROOM * self.zoom / max(self.chart.view.height() - 2 * _HEADROOM * self.zoom, 20)
        room *= bool(self.figure and self.figure.y.style != "bare")
        if (box := (0.0, 1.0, -room, 1 + room)) != self._box:
            self._box = box
            self.chart.view.setRange(xRange=box[:2], yRange=box[2:], padding=0)

    def _room(self, axis: TickedAxis, scale: Scale, for_ticks: float) -> float:
        axis.show_ticks(scale.ticks, scale.title)
        return (for_ticks * (scale.style != "bare") + (23 if scale.title else 1)) * self.zoom

    def _draw(self, painter: QPainter) -> None:
        if self.figure:
            surface = Surface(self.chart.view.width(), self.chart.view.height(), self._box, zoom=self.zoom)
            brush = Brush(painter, surface, self.figure.x, self.figure.y)
            for layer in self.figure.layers:
                brush.draw(layer)


class SceneCard(PlotCard):
    """While its scene has a cut, it is its plot's editor: the pointer places that cut and does not pan."""

    cut_dragged = Signal(bool, float)  # whether it is upright, and its place in plot units

    def __init__(self, zoom: float) -> None:
        super().__init__("Plot", zoom)
        self.scene: Scene | None = None
        self._film = Film(self.view.view, self._draw_layers)
        self.is_carrying = False
        self._is_upright = True
        self._may_turn_from: tuple[float, float] | None = None
        self.view.editor = self

    @property
    def is_active(self) -> bool:
        return bool(self.scene and self.scene.cut)

    def show_panel(self, scene: Scene) -> None:
        self.scene = scene
        self.setAccessibleName(scene.plot.title)
        self.show_plot(scene.plot, scene.plane)
        self.view.setCursor(Qt.CursorShape.SizeAllCursor if scene.cut else Qt.CursorShape.ArrowCursor)
        self.view.follow_editor()
        self._fit_axes()
        self._film.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_axes()

    def press(self, plot: object, place: tuple[float, float]) -> None:
        assert self.scene and self.scene.cut
        left, right, bottom, _ = self.scene.cut
        self.is_carrying, self._is_upright = True, left == right
        away = place[0] - left if self._is_upright else place[1] - bottom
        self._may_turn_from = place if abs(away) > self._grip() else None
        self.drag(place)

    def drag(self, place: tuple[float, float]) -> None:
        if not self.is_carrying:
            return
        if start := self._may_turn_from:
            across, up = abs(place[0] - start[0]), abs(place[1] - start[1])
            if max(across, up) > self._grip():
                self._is_upright, self._may_turn_from = across > up, None
        self.cut_dragged.emit(self._is_upright, place[0] if self._is_upright else place[1])

    def release(self) -> None:
        self.is_carrying = False

    def draw(self, plot: object, painter: QPainter, surface: Surface, pointer: QPointF | None) -> None:
        assert self.scene and self.scene.cut
        cut, colours, zoom = self.scene.cut, theme.palette(), surface.zoom
        ends = surface.rectangle(cut)
        painter.setPen(theme.pen(colours.accent, 3 * zoom))
        painter.drawLine(ends.topLeft(), ends.bottomRight())
        painter.setBrush(theme.colour(colours.card))
        handle = (
            QPointF(ends.x(), 14 * zoom) if cut[0] == cut[1] else QPointF(surface.width - 14 * zoom, ends.y())
        )
        painter.drawEllipse(handle, 8 * zoom, 8 * zoom)

    def _fit_axes(self) -> None:
        has_room = self.width() > _ROOMY * self.view.zoom
        for side in ("left", "bottom"):
            self.view.item.showAxis(side, has_room or not self.scene or self.scene.needs_axes)

    def _grip(self) -> float:
        return _GRIP * (self.view.box[1] - self.view.box[0])

    def _draw_layers(self, painter: QPainter) -> None:
        if self.scene:
            brush = Brush(painter, self.view.surface(), self.scene.plot.x_axis, self.scene.plot.y_axis)
            for layer in self.scene.layers:
                brush.draw(layer)
