"""A lab's timeline, and its buttons."""

import math
from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from ..page import Page
from ..panels.transport import Scrubber
from ..widgets import Button, row, tooltip

_FRAME_MS = 16


class Clock(QObject):
    """Moves a position from 0 to `steps`. At rest it is a whole number."""

    moved = Signal()
    rested = Signal()  # after a move of the user's

    def __init__(self, seconds: Callable[[int], float], parent: QObject) -> None:
        super().__init__(parent)
        self.steps = 0
        self.is_playing = False
        self._wish = math.inf  # kept as it is while a shorter timeline cannot grant it
        self._seconds = seconds
        self._elapsed = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self.advance(min(self._elapsed.restart(), 100) / 1000))

    @property
    def position(self) -> float:
        return min(self._wish, self.steps)

    @property
    def step(self) -> int | None:
        """The step being shown; None at the end."""
        return None if self._wish == math.inf else math.ceil(self._wish)

    @property
    def is_moving(self) -> bool:
        return self._timer.isActive()

    def place(self, step: int | None) -> None:
        """Without a signal, for a position that comes from the saved state."""
        self._timer.stop()
        self.is_playing, self._wish = False, math.inf if step is None else step

    def seek(self, position: float) -> None:
        self.place(None if position > 0 and position >= self.steps else max(0, math.ceil(position)))
        self.moved.emit()
        self.rested.emit()

    def toggle(self) -> None:
        if self.is_playing:
            self.seek(self.position)
        elif self.steps:
            self.is_playing = True
            self.run_from(self.position % self.steps)

    def forward(self) -> None:
        """Finish the step under way, or else play the next."""
        if self.is_moving:
            self.seek(math.floor(self.position) + 1)
        elif self.position < self.steps:
            self.run_from(self.position)

    def back(self) -> None:
        if self.steps:
            self.seek(math.ceil(self.position) - 1)

    def run_from(self, position: float) -> None:
        self._wish = position
        self._elapsed.start()
        self._timer.start()
        self.moved.emit()

    def advance(self, seconds: float) -> None:
        """Let this much time pass."""
        step = math.floor(self.position)
        self._wish = min(step + 1, self.position + seconds / self._seconds(step))
        if self._wish >= self.steps or (self._wish == step + 1 and not self.is_playing):
            self.seek(self._wish)
        else:
            self.moved.emit()


class ClockButtons(QFrame):
    def __init__(self, page: Page, clock: Clock) -> None:
        super().__init__()
        self.setObjectName("card")
        self._clock = clock
        self.first = Button("To the start (Home)", page.to_start, "icon", "first")
        self.back = Button("Back (Left or PageUp)", page.back, "icon", "back")
        self.play = Button("Play", page.toggle, icon="play")
        self.next = Button("Next", page.forward, "primary")
        self.last = Button("To the end (End)", page.to_end, "icon", "last")
        for button, width, keys in ((self.play, 86, "Space"), (self.next, 140, "Right or PageDown")):
            button.setFixedWidth(width)
            button.setToolTip(tooltip(keys))
        self.scrubber = Scrubber()
        self.scrubber.setFixedHeight(22)  # the track alone: steps are uneven, so numbering them would mislead
        self.scrubber.dragged.connect(lambda share: clock.seek(round(share * clock.steps)))
        parts = (self.first, self.back, self.play, self.next, self.last, self.scrubber)
        self.setLayout(row(*parts, spacing=6, margins=(12, 8, 12, 8)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self, last_move: tuple[str, bool] | None) -> None:
        """`last_move` is what Next does at the end of the timeline, and whether it can."""
        clock = self._clock
        has_more = clock.position < clock.steps
        self.play.show_as(*(("Pause", "pause") if clock.is_playing else ("Play", "play")))
        self.play.setEnabled(clock.steps > 0)
        text, is_enabled = last_move if last_move and not has_more else ("Next", has_more)
        self.next.show_as(text)
        self.next.setEnabled(is_enabled)
        self.last.setEnabled(has_more)
        for button in (self.first, self.back):
            button.setEnabled(clock.position > 0)
        self.scrubber.show_position(clock.position / max(1, clock.steps), 1, 1)
