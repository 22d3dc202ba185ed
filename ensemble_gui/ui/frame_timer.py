"""The beat of every animation."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer

_FRAME_MS = 16
_LONGEST_FRAME_MS = 100  # a stall slows the play, and does not make it jump


class FrameTimer(QTimer):
    """Calls `advance` once a frame, with the seconds that have passed."""

    def __init__(self, advance: Callable[[float], None], parent: QObject) -> None:
        super().__init__(parent, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._elapsed = QElapsedTimer()
        self.timeout.connect(lambda: advance(min(self._elapsed.restart(), _LONGEST_FRAME_MS) / 1000))

    def run(self) -> None:
        self._elapsed.start()
        self.start()
