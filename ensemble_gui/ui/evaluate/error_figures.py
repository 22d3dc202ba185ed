"""Cross-validated errors: beside the baseline, and along one setting."""

from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from ...algorithms.analysis.validation import Spread
from ...scene.evaluation.findings import Findings
from ...scene.evaluation.plan import Stop
from ...scene.evaluation.telling import guess, spread_text
from .. import theme
from ..widgets import CENTRE, Drawing, text_width, write
from .figure import SMALL, draw_dot, upright_scale, write_under


class ValidationFigure(Drawing):
    findings: Findings | None = None

    def draw(self, painter: QPainter) -> None:
        findings, colours = self.findings, theme.palette()
        if findings is None or not findings.folds:
            return
        series = [
            (findings.method.title, [fold.error for fold in findings.folds], colours.accent),
            (guess(findings).capitalize(), [fold.baseline for fold in findings.folds], colours.muted),
        ]
        spreads = [Spread.of(errors) for _, errors, _ in series]
        top = max(*(max(errors) for _, errors, _ in series), *(sum(spread) for spread in spreads))
        rect = QRectF(self.rect()).adjusted(0, 8, 0, -42)
        scale = upright_scale(painter, rect, 0.0, 1.08 * top or 0.1, findings.study.has_classes)
        for index, ((name, errors, ink), spread) in enumerate(zip(series, spreads, strict=True)):
            room = rect.width() / 2
            middle, width = rect.left() + room * (index + 0.5), min(room * 0.62, 84.0)
            mean, left = scale.at(spread.mean), middle - width / 2
            high, low = scale.at(sum(spread)), scale.at(max(0.0, spread.mean - spread.deviation))
            painter.fillRect(QRectF(left, high, width, low - high), theme.colour(ink, 0.16))
            painter.setPen(theme.pen(ink, 2.2))
            painter.drawLine(QLineF(left + 1, mean, left + width - 1, mean))
            for fold, error in enumerate(errors):
                x = left + width * (fold + 1) / (findings.fold_count + 1)
                draw_dot(painter, QPointF(x, scale.at(error)), 3.4, ink, 0.85)
            write_under(painter, middle, rect.bottom() + 5, room, name)
            figure = QRectF(middle - room / 2, rect.bottom() + 22, room, 20)
            if findings.is_validated:
                write(painter, figure, spread_text(findings, spread), 15, ink, CENTRE, strong=True)


class SweepFigure(Drawing):
    """Up and Down take the next value, as a click takes the nearest."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.findings: Findings | None = None
        self.stops: list[Stop] = []
        self.places: list[float] = []
        self._widths: list[float] = []
        self.setAccessibleName("Error at each value of the setting")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def draw(self, painter: QPainter) -> None:
        findings, colours, self.places = self.findings, theme.palette(), []
        if findings is None:
            return
        tried = [findings.tried.get(stop.method.key) for stop in self.stops]
        spreads = {index: Spread.of(errors) for index, errors in enumerate(tried) if errors}
        if not spreads:
            return
        low = max(0.0, min(spread.mean - spread.deviation for spread in spreads.values()))
        high = max(sum(spread) for spread in spreads.values())
        margin = 0.12 * (high - low) or 0.1 * high or 0.05
        rect = QRectF(self.rect()).adjusted(0, 8, -2, -22)
        has_classes = findings.study.has_classes
        scale = upright_scale(painter, rect, max(0.0, low - margin), high + margin, has_classes)
        self._place_stops(rect)
        points = {index: QPointF(self.places[index], scale.at(one.mean)) for index, one in spreads.items()}
        painter.setPen(theme.pen(colours.accent, 1.8))
        for first, second in pairwise(range(len(self.stops))):
            if first in points and second in points and self.stops[second].is_on_scale:
                painter.drawLine(points[first], points[second])
        for index, (stop, x) in enumerate(zip(self.stops, self.places, strict=True)):
            is_own = stop.method.key == findings.method.key
            write_under(painter, x, rect.bottom() + 5, self._widths[index] + 2, stop.label, is_own)
            if tried[index] == ():
                write_under(painter, x, rect.center().y(), self._widths[index] + 2, "fails")
            if spread := spreads.get(index):
                painter.setPen(theme.pen(colours.accent, 5, 0.22))
                bottom = scale.at(max(0.0, spread.mean - spread.deviation))
                painter.drawLine(QLineF(x, bottom, x, scale.at(sum(spread))))
                draw_dot(painter, points[index], 3.4, colours.accent)
                if is_own:
                    self._mark_own(painter, points[index])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.places:
            distances = [abs(x - event.position().x()) for x in self.places]
            self.chosen.emit(self.stops[distances.index(min(distances))].value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up.value: 1, Qt.Key.Key_Down.value: -1}.get(event.key())
        if step and self.findings and self.stops:
            own = [stop.method.key for stop in self.stops].index(self.findings.method.key)
            self.chosen.emit(self.stops[min(max(own + step, 0), len(self.stops) - 1)].value)
        else:
            super().keyPressEvent(event)

    def _place_stops(self, rect: QRectF) -> None:
        """Evenly, but that a long label gets the room it needs."""
        needs = [text_width(stop.label, SMALL, strong=True) + 4 for stop in self.stops]
        even = rect.width() / len(needs)
        shares = [max(need, even * 0.8) for need in needs]
        self._widths = [share * rect.width() / sum(shares) for share in shares]
        self.places = [rect.left() + sum(self._widths[:i]) + one / 2 for i, one in enumerate(self._widths)]

    def _mark_own(self, painter: QPainter, point: QPointF) -> None:
        colours = theme.palette()
        painter.setPen(theme.pen(colours.accent if self.hasFocus() else colours.text, 1.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(point, 7, 7)
