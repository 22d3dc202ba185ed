"""A job on files, run in the background with its progress shown."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer

from ...data.files import discard_draft
from ...scene.jobs import Job, Stage
from ..panels.banner import BarProgress
from ..worker import Worker


class Errand(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.progress = BarProgress(self.cancel)
        self.worker = Worker(self)
        self._written: Path | None = None
        self.afterwards: Callable[[], object] | None = None  # if the job under way succeeds
        self._take: Callable[[Any], object] = id
        self._fail: Callable[[Exception], object] = id
        self.worker.produced.connect(self._deliver)
        self.worker.finished.connect(self._finish)
        self.worker.failed.connect(self._explain)

    @property
    def is_busy(self) -> bool:
        return self.worker.is_busy

    @property
    def is_writing(self) -> bool:
        return self.is_busy and self._written is not None

    def start(
        self,
        title: str,
        job: Job,
        *arguments: Any,
        take: Callable[[Any], object],
        fail: Callable[[Exception], object],
        writes: Path | None = None,
    ) -> None:
        """`take` receives whatever the job yields, apart from its stages."""
        if self._written:
            self.cancel()
        self._take, self._fail, self._written = take, fail, writes
        self.afterwards = None
        self.progress.report(title)
        self.worker.start(job, *arguments)

    def cancel(self) -> None:
        if self.is_busy:
            self.close()

    def close(self) -> None:
        process_id = self.worker.process_id
        self.worker.close()
        self.progress.finish()
        if self._written and process_id:
            discard_draft(self._written, process_id)

    def _deliver(self, item: object) -> None:
        if isinstance(item, Stage):
            self.progress.report(item.text, item.done, item.total)
        else:
            self._take(item)

    def _finish(self) -> None:
        self.progress.finish()
        if self.afterwards:
            QTimer.singleShot(0, self, self.afterwards)

    def _explain(self, error: Exception) -> None:
        self.progress.finish()
        self._fail(error)
