"""The current experiment, kept trained."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from ..algorithms import Method
from ..data import Dataset, Table
from ..scene.drawing import on_blank, with_room_for_all
from ..scene.experiment import Experiment
from ..scene.history import History, is_a_step, restored
from ..scene.jobs import explained
from ..scene.playhead import START
from ..scene.story import Story
from ..scene.study import News, Study, study_of_new_data, train
from ..scene.words import counted
from .player import Player
from .worker import Worker

# The last picture stays up this long, so that a quick run replaces it with no blank between.
_GRACE_MS = 160
_RELEASE_CHECK_MS = 15
_PAGES_THAT_EDIT = ("explore", "compare")


class Session(QObject):
    changed = Signal()  # the experiment
    progressed = Signal()  # training began, added members or ended
    refused = Signal(object)  # an exception; the work is as it was

    def __init__(self, experiment: Experiment, parent: QObject) -> None:
        super().__init__(parent)
        self._experiment = experiment
        self.dataset: Dataset = experiment.data.dataset()
        self.study = Study(self.dataset, experiment.method)
        self.player = Player(Story.of(self.study, experiment.view), experiment.playhead, self)
        self.worker = Worker(self, stays_ready=True)
        self.worker.produced.connect(self._take)
        self.worker.failed.connect(self._fail)
        self._training = self.study  # while a slider is dragged, `study` may be newer still
        self._view_shown = experiment.view
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._grace.timeout.connect(self._show)
        self.history = History()
        self.is_editing = False  # whether a press on a plot edits its points
        self.is_in_gesture = self._gesture_has_step = False  # all the changes of a gesture are one step
        self._release_check = QTimer(self, interval=_RELEASE_CHECK_MS)
        self._release_check.timeout.connect(self._watch_for_release)
        self.worker.start(train, *self.study.job())

    @property
    def experiment(self) -> Experiment:
        return replace(self._experiment, playhead=self.player.wish)

    @property
    def story(self) -> Story:
        return self.player.story

    @property
    def is_settled(self) -> bool:
        """Whether what is shown is the finished run of the current experiment."""
        return self.story.study is self.study and not self.study.is_training

    @property
    def has_edited_points(self) -> bool:
        """Whether the data hold drawn or edited points, which no file or generator could give back."""
        return self._experiment.data.is_drawn and len(self.dataset.y) > 0

    def change(self, experiment: Experiment) -> bool:
        """Adopt the experiment and keep the playhead; or refuse it, and keep everything."""
        return self.attempt(lambda _: experiment)

    def attempt(self, edit: Callable[[Experiment], Experiment], is_undoable: bool = True) -> bool:
        """As `change`, for an edit that may itself raise ValueError."""
        before, dataset, study = self._experiment, self.dataset, self.study
        try:
            experiment = edit(before)
            if has_new_data := experiment.data != before.data:
                dataset = experiment.data.dataset()
            if has_new_data or experiment.method.key != before.method.key:
                study = (study_of_new_data if has_new_data else Study)(dataset, experiment.method)
        except (ValueError, MemoryError) as error:
            self.changed.emit()  # so that a control returns to the value in force
            self.refused.emit(explained(error))
            return False
        self.dataset, self.study = dataset, study
        self._experiment = replace(experiment, method=study.run.method)
        source = experiment.data.source
        is_another_table = isinstance(source, Table) and source is not before.data.source
        if experiment.page not in _PAGES_THAT_EDIT or (
            is_another_table and is_undoable and not experiment.data.is_drawn
        ):
            self.is_editing = False  # so that a click on a table just opened does not alter it
        if is_undoable and is_a_step(before, self._experiment):
            self._remember(before)
        if not self._grace.isActive():
            self._catch_up()
        self.changed.emit()
        return True

    def undo(self) -> None:
        self._travel(self.history.past, self.history.future)

    def redo(self) -> None:
        self._travel(self.history.future, self.history.past)

    def begin_gesture(self) -> None:
        self.end_gesture()
        self.is_in_gesture = True

    def end_gesture(self) -> None:
        self._release_check.stop()
        self.is_in_gesture = self._gesture_has_step = False

    def set_editing(self, is_editing: bool) -> None:
        self.end_gesture()
        self.is_editing = is_editing
        if is_editing:
            self.attempt(lambda now: now if now.page in _PAGES_THAT_EDIT else replace(now, page="explore"))
        else:
            self.attempt(with_room_for_all, is_undoable=False)
        if self.story.study is self.study:
            self.progressed.emit()  # messages about the run wait for the end of editing

    def start_drawing(self, kind: str = "classes") -> None:
        if self.attempt(lambda now: on_blank(now, kind)):
            self.player.seek(START)
            self.set_editing(True)

    def change_method(self, method: Method) -> None:
        self.change(replace(self._experiment, method=method))

    def change_view(self, **values: Any) -> None:
        self.change(replace(self._experiment, view=replace(self._experiment.view, **values)))

    def cancel(self) -> None:
        """Keep the members trained so far."""
        if self.study.is_training:
            self.worker.cancel()
            self._stop(f"Training was cancelled after {counted(len(self.study.run), 'member')}.")

    def resume(self) -> None:
        """Train again from the start."""
        self.study = Study(self.dataset, self._experiment.method)
        self._catch_up()

    def close(self) -> None:
        self._grace.stop()
        self.end_gesture()
        self.player.seek(self.player.wish)
        self.worker.close()

    def _remember(self, before: Experiment) -> None:
        if not self._gesture_has_step:
            self.history.remember(before)
        if not self.is_in_gesture and QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self.is_in_gesture = True  # any control that is being dragged
            self._release_check.start()
        self._gesture_has_step = self.is_in_gesture

    def _travel(self, towards: list[Experiment], behind: list[Experiment]) -> None:
        self.end_gesture()
        if towards:
            step = towards.pop()
            behind.append(self._experiment)
            self.attempt(lambda now: restored(now, step), is_undoable=False)

    def _watch_for_release(self) -> None:
        if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.end_gesture()

    def _catch_up(self) -> None:
        view = self._experiment.view
        if self._training is not self.study:
            self._training = self.study
            self.worker.start(train, *self.study.job())
            self._grace.start()
        elif view.framing != self._view_shown.framing:
            self._show()

    def _show(self) -> None:
        self._grace.stop()
        # With nothing to show for a study that is already out of date, go straight to the newest.
        if self._training is self.study or not self._training.is_training:
            self._view_shown = self._experiment.view
            self.player.set_story(Story.of(self._training, self._view_shown))
            self.progressed.emit()
        self._catch_up()

    def _take(self, news: News) -> None:
        self._training.take(news)
        if self.story.study is self._training:
            self.player.set_story(self.story)
            self.progressed.emit()
        elif news.is_last or not self._grace.isActive():
            self._show()

    def _fail(self, error: Exception) -> None:
        if self._training is not self.study:
            self._catch_up()
            return
        self._stop(str(error) if isinstance(error, ValueError) else "Training failed unexpectedly.")
        self.refused.emit(error)

    def _stop(self, reason: str) -> None:
        self._training = self.study
        self.study.end(reason, was_interrupted=True)
        self._show()
