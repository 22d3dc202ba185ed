"""Opening a table, in the background and without disturbing the current work until it has been read."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from ..data import DataError, ReadOptions
from ..scene.experiment import Experiment
from ..scene.jobs import open_table
from ..scene.playhead import START
from ..scene.words import clipped
from .panels.banner import Banner, Progress
from .session import Session
from .worker import Worker

_FILTERS = "Tables (*.csv *.tsv *.txt *.data *.dat *.xlsx *.xls *.ods);;All files (*)"


class Opener(QObject):
    def __init__(self, session: Session, banner: Banner, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._banner, self._window = session, banner, window
        self._request = Path(), ReadOptions()
        self.progress = Progress(self.cancel)
        self.worker = Worker(self)
        self.worker.produced.connect(self._adopt)
        self.worker.failed.connect(self._explain)

    def ask(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self._window, "Open a table", str(self._request[0].parent), _FILTERS
        )
        if name:
            self.open(Path(name))

    def open(self, path: Path, options: ReadOptions | None = None) -> None:
        self._request = path, options or ReadOptions()
        self.progress.report(f"Reading {clipped(path.name)}")
        self.worker.start(open_table, *self._request, self._session.experiment.data.seed)

    def cancel(self) -> None:
        self.worker.cancel()
        self.progress.finish()

    def _adopt(self, opened: Experiment) -> None:
        self.progress.finish()
        if self._session.attempt(lambda now: replace(now, data=opened.data, view=opened.view)):
            self._session.player.seek(START)

    def _explain(self, error: Exception) -> None:
        self.progress.finish()
        path, options = self._request
        if isinstance(error, DataError) and error.option and error.choices:
            answers = [
                (title, replace(options, **{error.option: value})) for value, title in error.choices[:4]
            ]  # type: ignore[arg-type]
            self._banner.say(
                str(error), [(title, partial(self.open, path, answer)) for title, answer in answers]
            )
        elif isinstance(error, ValueError):
            self._banner.say(str(error) if path.name in str(error) else f"{path.name}: {error}")
        else:
            self._banner.report(error)
