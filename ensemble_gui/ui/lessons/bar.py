"""The bar that tells a lesson, above whichever page shows it."""

import math
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy

from ...scene.lessons.lesson import MOST_CHOICES
from ...scene.words import counted
from ..widgets import Button, column, holding, label, row, scrolling
from .parts import Dots, Line

if TYPE_CHECKING:
    from .guide import Guide

_TYPE = 14
# The words keep this much room, so that the plots stay still from page to page; beyond the most, they scroll.
_USUAL_LETTERS, _MOST_LINES = 380, 6


class LessonBar(QFrame):
    def __init__(self, guide: "Guide", zoom: float, is_presented: bool) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self.setAccessibleName("Lesson")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._guide, self._is_presented = guide, is_presented
        self.title, self.position, self.dots = Line(), label(role="muted"), Dots()
        self.note = label(wraps=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.choices = [Button("", partial(guide.answer, place), "choice") for place in range(MOST_CHOICES)]
        self.reveal = Button("Just run it", partial(guide.answer, None), "link")
        self.restore = Button("Return to the page", guide.return_to_page, "alert")
        self.previous = Button("Previous page (Ctrl+PageUp)", partial(guide.turn, -1), "quiet", "first")
        self.back = Button("Back (PageUp)", guide.back, "quiet", "back")
        self.next = Button("Continue", self._continue, "go")
        self.following = Button("Next page (Ctrl+PageDown)", partial(guide.turn, 1), "quiet", "last")
        self.leave = Button("Close the lesson (Ctrl+W)", guide.close, "quiet", "close")
        controls = holding(row(self.previous, self.back, self.next, self.following, self.leave, spacing=4))
        head = row(self.title, self.restore, self.position, self.dots, controls, spacing=10)
        head.setStretch(0, 1)
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        for place, button in enumerate(self.choices):
            self._grid.addWidget(button, 0, place)
        self._asking = holding(row(self._grid, self.reveal, None, spacing=14))
        self._gap = round(5 * zoom)
        self._words = holding(column(self.note, self._asking, None, spacing=self._gap), "words")
        self._area = scrolling(self._words)
        self._area.setObjectName("words")
        self._area.viewport().setAutoFillBackground(False)
        self.setLayout(column(head, self._area, spacing=2, margins=(16, 5, 10, 6)))
        controls.setVisible(not is_presented)
        self._words.setStyleSheet(f"QLabel, QPushButton {{ font-size: {round(_TYPE * zoom)}px; }}")
        self.position.setStyleSheet(f"font-size: {round(12 * zoom)}px;")
        self.title.set_size(_TYPE * zoom)
        self.dots.chosen.connect(guide.turn_to)
        guide.changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def _continue(self) -> None:
        self._guide.close() if self._guide.has_ended else self._guide.forward()

    def _refresh(self) -> None:
        guide = self._guide
        if self.parent() or not guide.lesson:  # with no parent yet, it would open as a window
            self.setVisible(guide.is_open)
        if not guide.lesson:
            return
        page, question = guide.page, guide.page.question
        heading, tone = page.title, ""
        if guide.is_asking:
            heading = "Predict first"
        elif question:
            chosen = guide.answers.get(guide.index)
            heading = question.verdict(chosen)
            tone = "accent" if chosen in (None, question.answer) else "warning"
        self.title.show_text(heading, guide.lesson.title, tone)
        self.note.setText(question.ask if question and guide.is_asking else page.note)
        choices = question.choices if question and guide.is_asking else ()
        for place, button in enumerate(self.choices):
            button.setVisible(place < len(choices))
            if place < len(choices):
                button.show_as(f"{place + 1}   {choices[place]}")
        self._asking.setVisible(guide.is_asking)
        self.reveal.setVisible(not self._is_presented)
        self.restore.setVisible(guide.is_changed)
        self.position.setText(self._position())
        self.dots.show_pages(len(guide.span) * (not self._is_presented), guide.index)
        self.previous.setEnabled(guide.index - 1 in guide.span)
        self.following.setEnabled(guide.index + 1 in guide.span)
        self.next.show_as("Finish" if guide.has_ended else "Continue")
        self._area.verticalScrollBar().setValue(0)
        self._fit()

    def _position(self) -> str:
        guide = self._guide
        assert guide.lesson
        if len(guide.span) < len(guide.lesson.pages):
            return f"Question {guide.index + 1}"
        if not guide.has_ended:
            return f"Page {guide.index + 1} of {len(guide.lesson.pages)}"
        questions = {place: guide.lesson.pages[place].question for place in guide.answers}
        right = sum(
            one is not None and one.answer == guide.answers[place] for place, one in questions.items()
        )
        return "The end" + f" · {right} of {counted(len(questions), 'prediction')} right" * bool(questions)

    def _fit(self) -> None:
        self.note.ensurePolished()
        metrics, width = self.note.fontMetrics(), max(200, self.width() - 26)
        wide = sum(
            button.sizeHint().width() + 6 for button in self.choices if button.isVisibleTo(self._asking)
        )
        across = (
            MOST_CHOICES if wide + self.reveal.sizeHint().width() * (not self._is_presented) < width else 2
        )
        for place, button in enumerate(self.choices):
            self._grid.removeWidget(button)
            self._grid.addWidget(button, *divmod(place, across))
        line, buttons = metrics.lineSpacing(), self.choices[0].sizeHint().height() + self._gap
        usual = math.ceil(metrics.horizontalAdvance("a lesson, " * (_USUAL_LETTERS // 10)) / width) * line
        rows = math.ceil(sum(button.isVisibleTo(self) for button in self.choices) / across)
        needed = self.note.heightForWidth(width) + rows * (buttons + 1)
        steady = max(usual, math.ceil(usual / line / 2) * line + buttons + 1)
        room = needed if self._is_presented else max(needed, steady)  # a projector has no room to spare
        self._area.setFixedHeight(min(room, max(usual, _MOST_LINES * line)) + 2)
