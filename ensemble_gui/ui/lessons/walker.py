"""Moves a page's timeline along a lesson's route."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QObject, QTimer

from ...scene.lessons import Route
from ...scene.lessons.screens import after, count_of
from ...scene.playhead import Playhead
from .tracks import Track

_TICK_MS = 40
_LEAP_MS, _MOST_MS_A_ROUND = 1600, 260


class Walker(QObject):
    """A leap runs through the rounds on its way. A press that comes before training has ended waits for it."""

    def __init__(self, track: Callable[[], Track], parent: QObject) -> None:
        super().__init__(parent)
        self._track = track
        self._waiting: Callable[[], object] | None = None
        self._leap: tuple[int, Playhead] | None = None  # the round that it left, and its goal
        self._reached: Playhead | None = None
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)

    @property
    def is_waiting(self) -> bool:
        return self._waiting is not None

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def when_ready(self, action: Callable[[], object]) -> None:
        if self._track().is_ready:
            self._waiting = None
            action()
        else:
            self._waiting = action
            self._timer.start()

    def stop(self) -> None:
        self._waiting = self._leap = None
        self._timer.stop()

    def forward(self, route: Route) -> bool:
        """False if the route has ended."""
        track = self._track()
        if self._leap:
            goal = self._leap[1]
            self.stop()
            track.seek(goal)
        elif track.is_stepping or track.place < track.clamp(route.until):
            track.page.forward()
        elif ahead := [leap for leap in route.leaps if track.clamp(leap) > track.place]:
            self._leap, self._reached = (count_of(track.place) or 0, ahead[0]), track.place
            self._clock.start()
            self._timer.start()
        else:
            return False
        return True

    def back(self, route: Route) -> bool:
        """False if the route has yet to begin."""
        self.stop()
        track = self._track()
        if track.place <= track.clamp(route.start):
            return False
        if track.place <= track.clamp(route.until):
            track.page.back()
        else:
            track.seek(max(stop for stop in route.stops if track.clamp(stop) < track.place))
        return True

    def _tick(self) -> None:
        track = self._track()
        if self._waiting and track.is_ready:
            action = self._waiting
            self.stop()
            action()
        elif self._leap and (track.place != self._reached or track.is_stepping):
            self.stop()  # the learner has taken the timeline over
        elif self._leap:
            first, goal = self._leap
            rounds = (count_of(track.clamp(goal)) or 0) - first
            share = self._clock.elapsed() / max(1, min(_LEAP_MS, rounds * _MOST_MS_A_ROUND))
            if share >= 1:
                self.stop()
                track.seek(goal)
            elif passed := int(rounds * share**2):  # slowly at first, where a round changes most
                track.seek(after(first + passed))
                self._reached = track.place
        elif not self._waiting:
            self.stop()
