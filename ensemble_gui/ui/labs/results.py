"""Keeps a lab's results current, by running its job in a worker."""

from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from ...scene.labs.lab import AnyLab, Explored, run_lab
from ..worker import Worker

# The last picture stays up this long, so that a quick job replaces it with no blank between.
_GRACE_MS = 200
# Results that stream in faster than this are shown together.
_REDRAW_MS = 60


@dataclass(eq=False)
class Results:
    lab: AnyLab
    explored: Explored
    items: list[Any] = field(default_factory=list)  # the base, and then the parts
    error: Exception | None = None
    was_cancelled: bool = False

    @property
    def base(self) -> Any:
        return self.items[0]

    @property
    def parts(self) -> list[Any]:
        return self.items[1:]

    @property
    def can_be_drawn(self) -> bool:
        return len(self.items) > 1 and self.error is None


class Runner(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.newest: Results | None = None
        self.shown: Results | None = None
        self.worker = Worker(self)
        self.worker.produced.connect(self._take)
        self.worker.finished.connect(self._show)
        self.worker.failed.connect(self._fail)
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._show)

    def want(self, lab: AnyLab, explored: Explored) -> None:
        """Start a job, unless the last was for the same."""
        if not self.newest or (self.newest.lab, self.newest.explored) != (lab, explored):
            self._start(Results(lab, explored))

    def again(self) -> None:
        if self.newest:
            self._start(Results(self.newest.lab, self.newest.explored))

    def cancel(self) -> None:
        """Keep what has arrived."""
        if self.newest and self.worker.is_busy:
            self.worker.cancel()
            self.newest.was_cancelled = True
            self._show()

    def close(self) -> None:
        self._due.stop()
        self.worker.close()

    def _start(self, results: Results) -> None:
        self.newest = results
        self.worker.start(run_lab, results.lab, results.explored)
        if self.shown and type(self.shown.lab) is type(results.lab):
            self._due.start(_GRACE_MS)
        else:
            self._show()

    def _take(self, item: Any) -> None:
        assert self.newest
        self.newest.items.append(item)
        if len(self.newest.items) == 2:
            self._show()
        elif not self._due.isActive():
            self._due.start(_REDRAW_MS)

    def _fail(self, error: Exception) -> None:
        assert self.newest
        self.newest.error = error
        self._show()

    def _show(self) -> None:
        self._due.stop()
        self.shown = self.newest
        self.changed.emit()
