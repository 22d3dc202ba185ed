"""The file that the work belongs to, and whether the work differs from it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from ...data import Table
from ...data.wording import quoted
from ...scene.experiment import Experiment, Source
from ...scene.files.saved import SUFFIX, saving
from ...scene.playhead import START
from ..panels.banner import Banner
from ..session import Session
from .errand import Errand
from .places import ask_to_save, remember
from .recovery import Copy

_COPY_DELAY_MS = 1500
_ANSWER = QMessageBox.StandardButton
Action = Callable[[], object]


class Document(QObject):
    changed = Signal()  # its name or its modified mark

    def __init__(self, session: Session, banner: Banner, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._banner, self._window = session, banner, window
        self.path: Path | None = None
        self._kept: Experiment | None = None  # what was last saved, or given up
        self._recovered: Source | None = None
        self.aside: Experiment | None = None  # the work, while a lesson has the screen
        self.saver, self.copier, self.copy = Errand(self), Errand(self), Copy()
        self._copy_due = QTimer(self, singleShot=True, interval=_COPY_DELAY_MS)
        self._copy_due.timeout.connect(self._write_copy)
        self._has_complained = False
        session.changed.connect(self._follow)

    @property
    def name(self) -> str:
        return (
            self.path.name
            if self.path
            else self.aside.data.table().name
            if self.aside
            else self._session.dataset.name
        )

    @property
    def is_modified(self) -> bool:
        """Playing with a sample or an untouched table leaves nothing that could be lost."""
        now = self.aside or self._session.experiment
        if self._kept and _substance(now) == _substance(self._kept):
            return False
        source = now.data.source
        is_pasted = isinstance(source, Table) and source.origin is not None and source.origin.is_pasted
        is_drawn = now.data.is_drawn if self.aside else self._session.has_edited_points
        return bool(self.path) or is_pasted or source is self._recovered or is_drawn

    def attach(self, path: Path | None, saved: Experiment | None = None, is_new: bool = True) -> None:
        """The work now belongs to this file, which holds `saved`; or to none."""
        self.path, self._kept, self._recovered = path, saved, None
        self.aside = None if is_new else self.aside
        if path and saved:
            remember(path)
        self._follow()

    def take_over(self, copy: Copy) -> None:
        """The work has been restored from this copy, and is still unsaved."""
        self._drop_copy()
        self.path, self._kept, self.copy, self.aside = copy.original, None, copy, None
        self._recovered = self._session.experiment.data.source
        self._follow()

    def save(self, then: Action | None = None) -> None:
        self._save_to(self.path, then) if self.path and (then or not self.aside) else self.save_as(then)

    def save_as(self, then: Action | None = None) -> None:
        suggestion = self.path or Path(f"{Path(self.name).stem}{SUFFIX}")
        if self.aside and not then:  # a copy of the lesson's screen, which must not replace the work
            suggestion = Path(f"lesson-page{SUFFIX}")
        if path := ask_to_save(self._window, "Save the experiment", suggestion, "Experiment"):
            self._save_to(path, then)

    def guard(self, then: Action) -> None:
        """Do what would lose the work, once it is saved or the user has given it up."""
        if not self.is_modified:
            then()
            return
        ask_about_changes(self._window, quoted(self.name), self.save, then)

    def give_up(self) -> None:
        """Closing will no longer ask about the work as it now is."""
        self.saver.cancel()
        self._kept = self.aside or self._session.experiment

    def close(self) -> None:
        self._drop_copy()
        self.copier.close()
        self.saver.close()

    def _save_to(self, path: Path, then: Action | None) -> None:
        is_a_copy = self.aside is not None and not then
        experiment = self.aside if self.aside and then else self._session.experiment

        def finish(_: object) -> None:
            if not is_a_copy:
                self.attach(path, experiment, is_new=False)
            if then:
                QTimer.singleShot(0, self, partial(self.guard, then))  # edits may have come meanwhile

        self.saver.start(
            "Saving", saving, experiment, path, take=finish, fail=self._offer_another, writes=path
        )

    def _offer_another(self, error: Exception) -> None:
        self._banner.report(error, [("Save as…", self.save_as)])

    def _follow(self) -> None:
        if not self.is_modified:
            self._drop_copy()
        elif not self._copy_due.isActive():
            self._copy_due.start()
        self.changed.emit()

    def _write_copy(self) -> None:
        if self.copier.is_busy:
            self._copy_due.start()
            return
        self.copy.claim()
        self.copy.describe(self.name, self.path)
        experiment, path = self.aside or self._session.experiment, self.copy.path
        self.copier.start("", saving, experiment, path, take=id, fail=self._complain, writes=path)
        self.copier.progress.finish()

    def _complain(self, _: Exception) -> None:
        if not self._has_complained:
            self._has_complained = True
            message = f"No recovery copy can be kept in {self.copy.path.parent}, so save your work yourself."
            self._banner.say(message, [("Save", self.save)])

    def _drop_copy(self) -> None:
        self._copy_due.stop()
        self.copier.cancel()
        self.copy.discard()


def ask_about_changes(window: QWidget, what: str, save: Callable[[Action], object], then: Action) -> None:
    box = QMessageBox(window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("Unsaved work")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"Save the changes to {what}?")
    box.setInformativeText("They will be lost otherwise.")
    box.addButton(_ANSWER.Save)
    box.addButton(_ANSWER.Discard).setText("&Don’t save")
    box.addButton(_ANSWER.Cancel)
    box.setDefaultButton(_ANSWER.Save)
    actions: dict[int, Action] = {
        _ANSWER.Save.value: partial(save, then),
        _ANSWER.Discard.value: then,
    }
    # Later, so that the box has gone before another dialog opens or the window closes.
    box.finished.connect(lambda answer: answer in actions and QTimer.singleShot(0, window, actions[answer]))
    box.open()


def _substance(experiment: Experiment) -> Experiment:
    """Where the user is looking is saved too, but is not worth a question."""
    view = replace(experiment.view, row=None, probe=None)
    return replace(experiment, view=view, playhead=START, page="")
