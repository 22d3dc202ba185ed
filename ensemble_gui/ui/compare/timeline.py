"""One position for all of the methods, counted in rounds, and the controls that move it."""

import math

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from ..panels.transport import Scrubber
from ..widgets import Button, Picker, row, tooltip

_FRAME_MS = 16
_ROUNDS_A_SECOND = 1.5
_STEP_SECONDS = 0.35
# With no speed chosen, each round played adds this many rounds a second.
_GATHERING = 0.25
# Faster than this, the easing between rounds could not be seen, and is left out.
_FASTEST_EASED = 8.0
_SPEEDS = [("Speed up", None), *((f"{speed:g}×", speed) for speed in (0.5, 1.0, 2.0, 4.0, 8.0, 16.0))]


class Timeline(QObject):
    moved = Signal()
    rested = Signal()  # on a whole round, by the user's doing

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.length, self.is_growing = 1, False
        self.speed: float | None = None
        self.is_playing = False
        self._wish: float | None = None  # None is the end; kept while a shorter run cannot grant it
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self.advance(min(self._clock.restart(), 100) / 1000))

    @property
    def round(self) -> int | None:
        return None if self._wish is None else math.ceil(self._wish)

    @property
    def position(self) -> float:
        position = self.length if self._wish is None else min(self._wish, self.length)
        return math.ceil(position) if self.is_playing and self._pace() > _FASTEST_EASED else position

    @property
    def is_moving(self) -> bool:
        return self._timer.isActive()

    def place(self, round_: int | None) -> None:
        """Stop at this round."""
        self.is_playing = False
        self._timer.stop()
        self._wish = round_
        self.moved.emit()

    def scrub(self, position: float) -> None:
        round_ = min(max(1, round(position)), self.length)
        self.place(None if round_ == self.length and not self.is_growing else round_)

    def seek(self, position: float | None) -> None:
        self.place(None) if position is None else self.scrub(position)
        self.rested.emit()

    def toggle(self) -> None:
        if self.is_playing:
            self.seek(math.ceil(self.position))
            return
        self._wish = 1.0 if self.position >= self.length else self.position
        self.is_playing = True
        self._run()

    def forward(self) -> None:
        """Finish the round under way, or else play the next."""
        if self.is_moving or self.position >= self.length:
            self.seek(math.ceil(self.position))
        else:
            self._wish = self.position + 1e-9
            self._run()

    def back(self) -> None:
        self.seek(math.ceil(self.position) - 1)

    def advance(self, seconds: float) -> None:
        """Let this much time pass."""
        if self._wish is None or not self.is_moving:
            return
        goal = self.length if self.is_playing else math.ceil(self._wish)
        self._wish = min(
            goal, self._wish + seconds * (self._pace() if self.is_playing else 1 / _STEP_SECONDS)
        )
        if self._wish == goal and not (self.is_playing and self.is_growing):
            self.seek(goal)
        else:
            self.moved.emit()

    def _pace(self) -> float:
        if self.speed is not None:
            return self.speed * _ROUNDS_A_SECOND
        return _ROUNDS_A_SECOND + _GATHERING * ((self._wish or 1.0) - 1)

    def _run(self) -> None:
        self._clock.start()
        self._timer.start()
        self.moved.emit()


class Controls(QFrame):
    def __init__(self, timeline: Timeline, progress: QWidget) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._timeline = timeline
        self.first = Button("To the start (Home)", lambda: timeline.seek(1), "icon", "first")
        self.back = Button("Back (Left or PageUp)", timeline.back, "icon", "back")
        self.play = Button("Play", timeline.toggle, "primary", "play")
        self.next = Button("Next (Right or PageDown)", timeline.forward, "icon", "next")
        self.last = Button("To the end (End)", lambda: timeline.seek(None), "icon", "last")
        self.play.setFixedWidth(88)
        self.play.setToolTip(tooltip("Space"))
        self.scrubber = Scrubber()
        self.scrubber.dragged.connect(timeline.scrub)
        self.scrubber.released.connect(timeline.rested)
        self.speed = Picker("Speed", _SPEEDS)
        self.speed.picked.connect(lambda speed: setattr(timeline, "speed", speed))
        for part in (progress, self.speed):
            part.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.speed.setFixedWidth(104)
        buttons = (self.first, self.back, self.play, self.next, self.last)
        self.setLayout(row(*buttons, self.scrubber, progress, self.speed, spacing=6, margins=(12, 7, 12, 7)))

    def refresh(self, planned: int) -> None:
        timeline = self._timeline
        self.play.show_as(*(("Pause", "pause") if timeline.is_playing else ("Play", "play")))
        self.play.setEnabled(planned > 1)
        for button in (self.first, self.back):
            button.setEnabled(timeline.position > 1)
        for button in (self.next, self.last):
            button.setEnabled(timeline.position < timeline.length)
        self.scrubber.show_position(timeline.position, timeline.length, planned)
