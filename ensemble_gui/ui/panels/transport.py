"""The timeline's controls."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy

from ...scene.axis import Axis
from ...scene.frame import Frame
from ...scene.phases import PHASES
from ...scene.playhead import END, START, Playhead
from .. import theme
from ..player import Player
from ..widgets import CENTRE, Button, Chips, Drawing, Picker, row, tooltip, write

_INSET = 11
# With less room than this for a round, scrubbing goes by whole rounds.
_PIXELS_FOR_PHASES = 24
_SPEEDS = [("Speed up", None), *((f"{speed:g}×", speed) for speed in (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0))]


class Scrubber(Drawing):
    dragged = Signal(float)  # in rounds from the start
    released = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Timeline")
        self.setFixedHeight(36)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._state = (0.0, 0, 0)

    def show_position(self, position: float, trained: int, planned: int) -> None:
        has_moved = round(self.x_of(position)) != round(self.x_of(self._state[0]))
        if has_moved or (trained, planned) != self._state[1:]:
            self._state = position, trained, planned
            self.update()

    def x_of(self, position: float) -> float:
        return _INSET + (self.width() - 2 * _INSET) * position / max(1, self._state[2])

    def draw(self, painter: QPainter) -> None:
        (position, trained, planned), colours = self._state, theme.palette()
        for reach, ink in (
            (max(1, planned), colours.page),
            (trained, colours.border),
            (position, colours.accent),
        ):
            pen = theme.pen(ink, 6)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawLine(QPointF(_INSET, 11), QPointF(self.x_of(reach), 11))
        for at, text in Axis("", 0.0, 1.0).ticks(0.5, max(1, planned), max(2, self.width() // 70)):
            if at % 1 == 0:
                left = min(self.x_of(at) - 22, self.width() - 22 - 3.5 * len(text))
                write(painter, QRectF(left, 21, 44, 15), text, 11.5, colours.muted, CENTRE)
        painter.setPen(theme.pen(colours.accent, 2.2))
        painter.setBrush(theme.colour(colours.card))
        painter.drawEllipse(QPointF(self.x_of(position), 11), 8.5, 8.5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - _INSET) / (self.width() - 2 * _INSET)
        self.dragged.emit(min(max(share, 0.0), 1.0) * self._state[2])

    mouseMoveEvent = mousePressEvent

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()


class Transport(QFrame):
    def __init__(self, player: Player) -> None:
        super().__init__()
        self.setObjectName("card")
        self._player = player
        self._phase_names: list[str] = []
        self.first = Button("To the start (Home)", lambda: player.seek(START), "icon", "first")
        self.back = Button("Back (Left or PageUp)", player.back, "icon", "back")
        self.play = Button("Play", player.toggle, icon="play")
        self.next = Button("Next", player.forward, "primary")
        self.last = Button("To the end (End)", lambda: player.seek(END), "icon", "last")
        self.play.setFixedWidth(86)
        self.next.setFixedWidth(140)
        self.play.setToolTip(tooltip("Space"))
        self.next.setToolTip(tooltip("Right or PageDown"))
        self.phases = Chips()
        self.phases.chosen.connect(self._choose_phase)
        self.scrubber = Scrubber()
        self.scrubber.dragged.connect(self._scrub)
        self.scrubber.released.connect(self._settle)
        self.stride = Picker("Step size", [("By phase", False), ("By round", True)])
        self.stride.picked.connect(self._set_stride)
        self.speed = Picker("Speed", _SPEEDS)
        self.speed.setToolTip(tooltip("“Speed up” plays the first rounds slowly, and then gathers pace."))
        self.speed.picked.connect(lambda speed: setattr(player, "speed", speed))
        for picker in (self.stride, self.speed):
            picker.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            picker.setFixedWidth(104)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(12, 10, 12, 6)
        self._grid.setVerticalSpacing(6)
        self._grid.setColumnStretch(1, 1)
        self._grid.addLayout(row(self.first, self.back, self.play, self.next, self.last, spacing=6), 0, 0)
        self._grid.addLayout(row(self.scrubber, self.stride, self.speed, spacing=6), 2, 0, 1, 2)
        self._is_stacked: bool | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._place_phases()

    def show_frame(self, frame: Frame) -> None:
        player, story = self._player, self._player.story
        playhead, upcoming = player.playhead, player.upcoming()
        self.play.show_as(*(("Pause", "pause") if player.is_playing else ("Play", "play")))
        self.play.setEnabled(bool(story.length) or story.study.is_training)
        self.next.show_as(self._next_text(upcoming))
        for button in (self.next, self.last):
            button.setEnabled(upcoming is not None)
        for button in (self.first, self.back):
            button.setEnabled(playhead != START)
        self._phase_names = [step.phase for step in frame.steps]
        self.phases.set_names([step.label for step in frame.steps])
        self.phases.light(next((index for index, step in enumerate(frame.steps) if step.is_live), None))
        self._place_phases()
        steps = len(story.cues(playhead.round)) if story.length else 1
        self.scrubber.show_position(
            playhead.round + (playhead.step + playhead.fraction) / steps, story.length, story.planned
        )

    def _next_text(self, upcoming: Playhead | None) -> str:
        """The step after the one being shown."""
        player, story = self._player, self._player.story
        if upcoming is not None and player.playhead != START and player.playhead.fraction < 1:
            upcoming = story.following(upcoming)
        if upcoming is None:
            return "Next"
        if player.by_round:
            return f"Next: {story.unit.lower()} {upcoming.round + 1:,}"
        return f"Next: {PHASES[story.cues(upcoming.round)[upcoming.step].phase].label.lower()}"

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_phases()

    def _place_phases(self) -> None:
        """Beside the buttons if there is room, and otherwise under them."""
        needed = sum(button.sizeHint().width() + 2 for button in self.phases.buttons)
        is_stacked = needed > self.width() - 385
        if is_stacked != self._is_stacked:
            self._is_stacked = is_stacked
            place = (
                (1, 0, 1, 2, Qt.AlignmentFlag.AlignLeft)
                if is_stacked
                else (0, 1, 1, 1, Qt.AlignmentFlag.AlignRight)
            )
            self._grid.addWidget(self.phases, *place)

    def _choose_phase(self, index: int) -> None:
        self._player.seek_phase(self._phase_names[index])

    def _set_stride(self, by_round: bool) -> None:
        self._player.by_round = by_round
        self._player.moved.emit()

    def _scrub(self, position: float) -> None:
        player, story = self._player, self._player.story
        if player.by_round or self.scrubber.width() < _PIXELS_FOR_PHASES * story.planned:
            player.seek(Playhead.after_round(round(position) - 1) if round(position) else START)
        elif position >= story.length:
            player.seek(Playhead.after_round(max(0, story.length - 1)))
        else:
            step, fraction = divmod(position % 1 * len(story.cues(int(position))), 1)
            player.seek(Playhead(int(position), int(step), fraction))

    def _settle(self) -> None:
        if self._player.playhead != START and self._player.playhead.fraction < 1:
            self._player.seek(replace(self._player.playhead, fraction=1.0))
