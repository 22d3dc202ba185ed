"""A plot on its card, with a title and figures above and a key below."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from ...scene.frame import Gauge, Plot
from ...scene.maps import Ramp
from ...scene.palette import LIGHT
from ...scene.plane import Plane
from ...scene.raster import ramp_table
from ...scene.words import clipped, number
from .. import theme
from ..widgets import CENTRE, RIGHT, Button, Drawing, column, text_height, text_width, write, write_wrapped
from .glyphs import draw_glyph
from .points import LEGIBLE_DIAMETER, MOST_SPRITES
from .scene_plot import Pointing, ScenePlot
from .surface import HOME_BOX, image_of

_LINE = 18.0
_SHORT_CARD = 290.0  # high; in less, the key gives up its second line to the plot
_LONGEST_HINT = "ring: wrong · deeper: more agree · hatched: tie · small: test"


class _Header(Drawing):
    def __init__(self, zoom: float) -> None:
        super().__init__()
        self.zoom = zoom
        self.content: tuple[str, str, Gauge | None] = ("", "", None)
        self.indent = 0
        self.setFixedHeight(round(39 * zoom))

    def draw(self, painter: QPainter) -> None:
        title, note, gauge = self.content
        colours, zoom = theme.palette(), self.zoom
        above = QRectF(self.indent, 0, self.width() - self.indent, 21 * zoom)
        write(painter, above, title, 14 * zoom, colours.text, strong=True)
        below = QRectF(0, 21 * zoom, self.width(), _LINE * zoom)
        if gauge is None:
            write(painter, below, note, 12 * zoom, colours.muted)
        else:
            self._draw_gauge(painter, below, gauge)

    def _draw_gauge(self, painter: QPainter, rect: QRectF, gauge: Gauge) -> None:
        colours, zoom = theme.palette(), self.zoom
        left = text_width("".join("0" if c.isdigit() else c for c in gauge.label), 12 * zoom, strong=True)
        left, right = 10 * zoom + max(left, 70 * zoom), text_width(gauge.mark_label, 12 * zoom) + 10 * zoom
        write(painter, rect, gauge.label, 12 * zoom, colours.accent, strong=True)
        write(painter, rect, gauge.mark_label, 12 * zoom, colours.muted, RIGHT)
        track = QRectF(left, rect.center().y() - 3 * zoom, rect.width() - left - right, 6 * zoom)
        if track.width() < 16:
            return
        painter.setPen(Qt.PenStyle.NoPen)
        for share, ink in ((1.0, colours.border), (gauge.value, colours.accent)):
            painter.setBrush(theme.colour(ink))
            painter.drawRoundedRect(QRectF(track.x(), track.y(), track.width() * share, track.height()), 3, 3)
        mark = track.x() + track.width() * gauge.mark
        painter.setPen(theme.pen(colours.text, 1.5 * zoom))
        painter.drawLine(QPointF(mark, track.top() - 3 * zoom), QPointF(mark, track.bottom() + 3 * zoom))


class _Key(Drawing):
    """The classes or a colour bar, and under it what the marks mean. Its height is the same for every step."""

    def __init__(self, zoom: float) -> None:
        super().__init__()
        self.zoom = zoom
        self.content: tuple[tuple[tuple[int, str], ...], Ramp | None, str] = ((), None, "")
        self.room = 0.0  # the height that the classes may take from the plot
        self.is_brief = False

    def fit(self) -> None:
        places = self._legend_places()
        lines = 1 + (round(places[-1].y() / (_LINE * self.zoom)) if places else 0)
        hint = 0.0 if self.is_brief else text_height(_LONGEST_HINT, max(self.width(), 100), 11.5 * self.zoom)
        self.setFixedHeight(round(lines * _LINE * self.zoom + 2 + min(hint, 30 * self.zoom)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def _legend_places(self) -> list[QPointF]:
        """If there are fewer places than classes, the last is for a count of the rest."""
        places, x, y = [], 0.0, 0.0
        for _, name in self.content[0]:
            width = text_width(self._name(name), 12 * self.zoom) + 28 * self.zoom
            if x and x + width - 10 * self.zoom > max(self.width(), 100):
                x, y = 0.0, y + _LINE * self.zoom
            places.append(QPointF(x, y))
            x += width
        kept = [place for place in places if place.y() < max(self.room, 2.5 * _LINE * self.zoom)]
        while len(places) > len(kept) > 1 and kept[-1].x() > self.width() - 80 * self.zoom:
            kept.pop()
        return kept

    def _name(self, name: str) -> str:
        return clipped(name, 26 if len(self.content[0]) <= 6 else 11)

    def draw(self, painter: QPainter) -> None:
        legend, ramp, hint = self.content
        colours, zoom, places = theme.palette(), self.zoom, self._legend_places()
        line = _LINE * zoom
        if ramp:
            self._draw_ramp(painter, QRectF(0, 0, self.width(), line), ramp)
        else:
            named = places if len(places) == len(legend) else places[:-1]
            if rest := len(legend) - len(named):
                rect = QRectF(places[-1].x(), places[-1].y(), self.width() - places[-1].x(), line)
                write(painter, rect, f"and {rest} more", 12 * zoom, colours.muted)
            for (ink, name), place in zip(legend, named, strict=False):
                draw_glyph(painter, place + QPointF(6 * zoom, line / 2), ink, 9.5 * zoom, colours)
                rect = QRectF(place.x() + 16 * zoom, place.y(), self.width() - place.x() - 16 * zoom, line)
                write(painter, rect, self._name(name), 12 * zoom, colours.text)
        if self.is_brief:
            if places and not ramp:
                left = places[-1].x() + text_width(self._name(legend[-1][1]), 12 * zoom) + 28 * zoom
                self._draw_brief_hint(painter, QRectF(left, places[-1].y(), self.width() - left, line), hint)
            return
        top = (places[-1].y() if places else 0) + line + 2
        write_wrapped(
            painter, QRectF(0, top, self.width(), self.height() - top), hint, 11.5 * zoom, colours.muted
        )

    def _draw_brief_hint(self, painter: QPainter, rect: QRectF, hint: str) -> None:
        """As many of its parts as fit whole."""
        parts, size = hint.split(" · "), 11.5 * self.zoom
        while parts and text_width(" · ".join(parts), size) > rect.width():
            parts.pop()
        write(painter, rect, " · ".join(parts), size, theme.palette().muted, RIGHT)

    def _draw_ramp(self, painter: QPainter, rect: QRectF, ramp: Ramp) -> None:
        colours, size = theme.palette(), 12 * self.zoom
        low, high = number(ramp.low, ramp.digits), number(ramp.high, ramp.digits)
        title = min(text_width(ramp.title, size) + 1, rect.width() * 0.38)
        end = max(text_width(text, size) for text in (low, high, "−0.000")) + 8 * self.zoom
        write(painter, QRectF(0, 0, title, rect.height()), ramp.title, size, colours.text)
        bar = rect.adjusted(title + end + 4, 4 * self.zoom, -end, -4 * self.zoom)
        for text, left in ((low, bar.left() - end), (high, bar.right())):
            write(painter, QRectF(left, 0, end, rect.height()), text, size, colours.muted, CENTRE)
        painter.drawImage(bar, image_of(ramp_table(colours, ramp.ends)[None]))
        painter.setPen(theme.pen(colours.border))
        painter.drawRect(bar)


class PlotCard(QFrame):
    def __init__(self, name: str, zoom: float = 1.0) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.view = ScenePlot(zoom)
        self.view.setAccessibleName(f"{name}: the plot")
        self.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._header, self._key = _Header(zoom), _Key(zoom)
        edge = round(12 * zoom)
        self.setLayout(
            column(self._header, self.view, self._key, spacing=0, margins=(edge, edge - 3, edge, edge - 4))
        )
        self.reset = Button("Reset the view (Ctrl+0)", lambda: self.view.set_box(HOME_BOX), "icon", "reset")
        self.reset.setParent(self.view)
        self.reset.hide()
        self.view.box_changed.connect(self._follow_view)

    def indent_title(self, pixels: int) -> None:
        self._header.indent = pixels

    def show_plot(self, plot: Plot, plane: Plane, pointing: Pointing = Pointing()) -> None:  # noqa: B008
        self.view.show_plot(plot, plane, pointing)
        if (header := (plot.title, plot.note, plot.gauge)) != self._header.content:
            self._header.content = header
            self._header.update()
            self.setAccessibleDescription(f"{plot.title}. {plot.note}")
        self._show_key(plot)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._key.room = 0.3 * (self.height() - 200 * self._key.zoom)
        self._key.is_brief = self.height() < _SHORT_CARD * self._key.zoom
        self._key.fit()
        self._follow_view()

    def _follow_view(self) -> None:
        self.reset.setVisible(self.view.box != HOME_BOX)
        self.reset.adjustSize()
        self.reset.move(self.view.width() - self.reset.width() - 16, 12)
        if self.view.plot:
            self._show_key(self.view.plot)

    def _show_key(self, plot: Plot) -> None:
        """Crowded points are drawn more plainly, and the hint must say what is really there."""
        hint, surface, points = plot.hint, self.view.surface(), len(plot.marks.x)
        if surface.crowd(points) > MOST_SPRITES:
            hint = (
                hint.replace("ring:", "black:" if theme.palette() is LIGHT else "white:")
                .replace("hollow:", "pale:")
                .split(" · digit:")[0]
            )
        elif self.view.usual_diameter() < LEGIBLE_DIAMETER:
            hint = hint.replace(" · digit: copies", "").replace("digit:", "area:")
        if plot.test_marks:
            hint = f"{hint} · small: test".removeprefix(" · ")
        if (key := (plot.legend, plot.ramp, hint)) != self._key.content:
            self._key.content = key
            self._key.fit()
            self._key.update()
