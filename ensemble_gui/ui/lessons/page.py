"""The Lessons page: the course, the self-test and the builder."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from ..page import Page
from ..session import Session
from ..widgets import Chips, column, holding, row
from .builder import Builder
from .contents import Contents
from .guide import Guide
from .quiz import Quiz

TABS = ("Course", "Self-test", "Build a lesson")
_NO_PICTURE = "The Lessons tab has no plot to export; open a lesson or another tab first."


class LessonsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        owner = session.parent()
        guide = owner.findChild(Guide) if owner else None
        if not isinstance(guide, Guide):  # with no window, only a picture can be wanted
            raise ValueError(_NO_PICTURE)
        self.contents, self.quiz, self.builder = Contents(guide), Quiz(guide), Builder(guide)
        self.tabs, self._sheets = Chips(TABS), QStackedWidget()
        for sheet in (self.contents, self.quiz, self.builder):
            self._sheets.addWidget(sheet)
        self.setLayout(
            column(holding(column(row(self.tabs, None), self._sheets, margins=(14, 8, 14, 12)), "page"))
        )
        self.tabs.chosen.connect(lambda index: self.open_tab(TABS[index]))
        self.open_tab(TABS[0])

    @property
    def is_settled(self) -> bool:
        return not self.quiz.teller.worker.is_busy

    def open_tab(self, name: str) -> None:
        self.tabs.light(TABS.index(name))
        self._sheets.setCurrentIndex(TABS.index(name))
        self._take_keys()

    def forward(self) -> None:
        if self.quiz.isVisible():
            self.quiz.forward()

    def back(self) -> None:
        if self.quiz.isVisible():
            self.quiz.turn_to(self.quiz.index - 1)

    def shut(self) -> None:
        self.quiz.teller.worker.close()

    def showEvent(self, event: QShowEvent) -> None:
        self._take_keys()

    def _take_keys(self) -> None:
        (self._sheets.currentWidget() or self).setFocus()
