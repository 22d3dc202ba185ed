"""The lesson that the user is building, and the file that it belongs to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QPixmap

from ...scene.experiment import Experiment
from ...scene.lessons import Lesson, LessonPage
from ...scene.lessons.lesson import SUFFIX, page_name
from ...scene.lessons.screens import KINDS, alone, subject
from ...scene.words import clipped
from ..files.document import ask_about_changes
from ..files.errand import Errand
from ..files.places import ask_to_open, ask_to_save, remember

if TYPE_CHECKING:
    from ..window import MainWindow

Action = Callable[[], object]
_PICTURE_WIDTH = 600
_BLANK = Lesson("My lesson")


class Draft(QObject):
    changed = Signal()
    window_changed = Signal()  # the Lessons tab was opened, perhaps with another screen behind it

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.lesson = self._kept = _BLANK
        self.path: Path | None = None
        self.current = 0  # the page that is being edited
        self.errand = Errand(self)
        self._pictures: list[tuple[Experiment, QPixmap]] = []
        self.last_page = "explore"
        window.session.changed.connect(self._follow_session)

    @property
    def is_modified(self) -> bool:
        return self.lesson != self._kept

    @property
    def page(self) -> LessonPage | None:
        return self.lesson.pages[self.current] if self.lesson.pages else None

    @property
    def screen(self) -> Experiment:
        """What is on show, or was before the Lessons tab was opened."""
        return alone(replace(self._window.session.experiment, page=self.last_page))

    @property
    def picture(self) -> QPixmap | None:
        """Of the page being edited, as it was added. Pictures are not kept in the file."""
        shown = self.page and self.page.experiment
        return next((picture for screen, picture in self._pictures if screen is shown), None)

    def add(self) -> None:
        """After the page that is being edited."""
        pages, place = self.lesson.pages, self.current + bool(self.lesson.pages)
        self._set((*pages[:place], self._captured(), *pages[place:]), place)

    def retake(self) -> None:
        """The words stay, and the screen becomes the current one."""
        new, before = self._captured(), (self.lesson.pages, self.current)
        self.edit(experiment=new.experiment, route=new.route, panel=new.panel)
        self._offer_undo(f"Page {self.current + 1} now shows {subject(new.experiment)}.", *before)

    def edit(self, **values: Any) -> None:
        pages = list(self.lesson.pages)
        pages[self.current] = replace(pages[self.current], **values)
        self._set(tuple(pages), self.current)

    def rename(self, title: str) -> None:
        self.lesson = replace(self.lesson, title=title)
        self.changed.emit()

    def choose(self, place: int) -> None:
        if 0 <= place < len(self.lesson.pages):
            self._set(self.lesson.pages, place)

    def move(self, place: int) -> None:
        pages = list(self.lesson.pages)
        if 0 <= place < len(pages):
            pages.insert(place, pages.pop(self.current))
            self._set(tuple(pages), place)

    def remove(self) -> None:
        pages, place = self.lesson.pages, self.current
        self._set((*pages[:place], *pages[place + 1 :]), place)

        def put_back() -> None:
            now = self.lesson.pages
            self._set((*now[:place], pages[place], *now[place:]), place)

        self._window.notice.say(f"“{clipped(pages[place].title, 60)}” was removed.", [("Undo", put_back)])

    def start_afresh(self) -> None:
        self.guard(partial(self._adopt, _BLANK, None))

    def ask(self) -> None:
        if path := ask_to_open(self._window, "Edit a lesson", f"Lessons (*{SUFFIX})"):
            self._window.lesson.open_file(path, lambda lesson: self.guard(partial(self._adopt, lesson, path)))

    def copy(self, name: str) -> None:
        """Of a shipped lesson, with its numbers written in."""
        from ...scene.lessons.telling import copying

        def take(lesson: Lesson) -> None:
            self.guard(partial(self._adopt, lesson, None))

        self._window.lesson.errand.start("Copying", copying, name, take=take, fail=self._window.banner.report)

    def is_sound(self) -> bool:
        """If not, it turns to the page at fault and says what is wrong."""
        for place, page in enumerate(self.lesson.pages):
            try:
                page.check()
            except ValueError as error:
                self.choose(place)
                self._window.banner.say(
                    f"The lesson is unfinished on {page_name(place + 1, page.title)}: {error}"
                )
                return False
        self._window.banner.hide()
        return True

    def save(self, then: Action | None = None) -> None:
        if not self.path:
            self.save_as(then)
        elif self.is_sound():
            self._save_to(self.path, then)

    def save_as(self, then: Action | None = None) -> None:
        stem = "".join(letter if letter.isalnum() else " " for letter in self.lesson.title).split()
        suggestion = self.path or Path(("-".join(stem)[:60].lower() or "lesson") + SUFFIX)
        if self.is_sound() and (path := ask_to_save(self._window, "Save the lesson", suggestion, "Lesson")):
            self._save_to(path, then)

    def guard(self, then: Action) -> None:
        """Do what would lose the edits, once they are saved or the user has given them up."""
        if self.is_modified and self.lesson.pages:
            ask_about_changes(self._window, f"the lesson “{clipped(self.lesson.title, 60)}”", self.save, then)
        else:
            then()

    def give_up(self) -> None:
        """Closing will no longer ask about the lesson as it now is."""
        self._kept = self.lesson

    def holds_up(self, close: Action) -> bool:
        """Whether the window must wait; if so, it is closed again once the lesson is saved or given up."""

        def close_regardless() -> None:
            self.give_up()
            close()

        if self.errand.is_writing:
            self.errand.afterwards = close
        elif self.is_modified and self.lesson.pages:
            self.guard(close_regardless)
        else:
            return False
        return True

    def _captured(self) -> LessonPage:
        page = LessonPage.of(self.screen, subject(self.screen), self._window.explore.inspector.tab)
        if shown := self._window.pages.get(self.last_page):
            picture = shown.grab().scaledToWidth(_PICTURE_WIDTH, Qt.TransformationMode.SmoothTransformation)
            self._pictures.append((page.experiment, picture))
        return page

    def _offer_undo(self, message: str, pages: tuple[LessonPage, ...], place: int) -> None:
        old, new = pages[place], self.lesson.pages[place].experiment

        def undo() -> None:
            for at, page in enumerate(self.lesson.pages):
                if page.experiment is new:
                    self.current = at
                    self.edit(experiment=old.experiment, route=old.route, panel=old.panel)

        self._window.notice.say(message, [("Undo", undo)])

    def _set(self, pages: tuple[LessonPage, ...], current: int) -> None:
        self.lesson, self.current = replace(self.lesson, pages=pages), max(0, min(current, len(pages) - 1))
        self.changed.emit()

    def _adopt(self, lesson: Lesson, path: Path | None) -> None:
        self.lesson, self._kept, self.path, self.current = lesson, lesson, path, 0
        self._pictures.clear()
        self._window.notice.hide()
        self.changed.emit()

    def _save_to(self, path: Path, then: Action | None) -> None:
        from ...scene.lessons.saved import saving

        lesson, banner = self.lesson, self._window.banner

        def finish(_: object) -> None:
            self.path, self._kept = path, lesson
            remember(path)
            self.changed.emit()
            if then:
                QTimer.singleShot(0, self, partial(self.guard, then))  # edits may have come meanwhile

        self.errand.start("Saving", saving, lesson, path, take=finish, fail=banner.report, writes=path)

    def _follow_session(self) -> None:
        if (page := self._window.session.experiment.page) in KINDS:
            self.last_page = page
        else:
            self.window_changed.emit()
