"""Keeps a contest of the current data and methods trained and measured."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer, Signal

from ...algorithms import Method
from ...data import Dataset
from ...scene.compare.contest import Contest
from ...scene.compare.trials import Cost, Finding, Validation, compete
from ..worker import Worker

# The last picture stays up this long, so that quick runs replace it with no blank between.
_GRACE_MS = 220


class Referee(QObject):
    replaced = Signal()  # `shown` is another contest
    trained = Signal()  # `shown` has more members, or its training has ended
    measured = Signal()  # `shown` has more figures, or the work has ended
    failed = Signal(object)

    def __init__(self, dataset: Dataset, methods: Sequence[Method], seed: int, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self)
        self.worker.produced.connect(self._take)
        self.worker.finished.connect(self.measured)
        self.worker.failed.connect(self._fail)
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._grace.timeout.connect(self._show)
        # While a slider or a point is dragged, what is wanted runs ahead of what is being worked on.
        self._wanted = dataset, tuple(methods), seed
        self.shown = self._working = Contest(*self._wanted)
        self._start()

    @property
    def is_current(self) -> bool:
        return self.shown is self._working and self._is_wanted(self.shown)

    @property
    def is_settled(self) -> bool:
        return self.is_current and not self.worker.is_busy

    def want(self, dataset: Dataset, methods: Sequence[Method], seed: int) -> None:
        self._wanted = dataset, tuple(methods), seed
        if not self._grace.isActive() and not self._is_wanted(self._working):
            self.begin()

    def begin(self) -> None:
        """Find out whatever is not yet known."""
        self._working = Contest(*self._wanted, earlier=self._working)
        self._start()
        self._grace.start() if self._working.is_training else self._show()

    def cancel(self) -> None:
        self.worker.cancel()
        if not self._is_wanted(self._working):
            self._working = Contest(*self._wanted, earlier=self._working)
        self._working.interrupt()
        self._show()

    def close(self) -> None:
        self._grace.stop()
        self.worker.close()

    def _is_wanted(self, contest: Contest) -> bool:
        return contest.dataset is self._wanted[0] and repr(contest.methods) == repr(self._wanted[1])

    def _start(self) -> None:
        if entries := self._working.entries():
            self.worker.start(compete, entries, self._working.seed)
        else:
            self.worker.cancel()

    def _show(self) -> None:
        self._grace.stop()
        is_wanted = self._is_wanted(self._working)
        # With nothing whole to show of a contest that is already out of date, go straight to the newest.
        if is_wanted or not self._working.is_training:
            self.shown = self._working
            self.replaced.emit()
        if not is_wanted:
            self.begin()

    def _take(self, report: tuple[int, Finding]) -> None:
        place, finding = report
        if finding is None:
            return
        self._working.contenders[place].take(finding)
        if self.shown is self._working:
            self.measured.emit() if isinstance(finding, Cost | Validation) else self.trained.emit()
        elif not self._working.is_training:
            self._show()

    def _fail(self, error: Exception) -> None:
        self.cancel()
        self.failed.emit(error)
