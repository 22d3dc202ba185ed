"""Clicks, drags, keys and resizes at random, on every page, while training and playback run.

RANDOM_USE_ACTIONS and RANDOM_USE_SEED make a longer or another run.
"""

import os
import random

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QSlider,
    QWidget,
)

from ensemble_gui.ui.plots.chart import Chart
from ensemble_gui.ui.widgets import Drawing

ACTIONS = int(os.environ.get("RANDOM_USE_ACTIONS", 300))
SEED = int(os.environ.get("RANDOM_USE_SEED", 0))
KEYS = (
    "Space",
    "Right",
    "Right",
    "PageDown",
    "Left",
    "PageUp",
    "Home",
    "End",
    "T",
    "Escape",
    "Up",
    "Down",
    "Tab",
)
SHORTCUTS = ("Z", "Z", "Y", "0", "1", "2", "3", "4", "Plus", "Minus")
TYPED = ("0", "1", "2", "3", "7", "40", "0.5", "50 %", "-1", "1e9", "nan", "", "many", "<b>")
LEFT = Qt.MouseButton.LeftButton


class Visitor:
    def __init__(self, user):
        self.user, self.qtbot, self.random = user, user.qtbot, random.Random(SEED)

    def act(self):
        actions = (self.press, self.shortcut, self.click_button, self.click_picture, self.drag)
        actions += (self.choose, self.slide, self.type, self.resize, self.turn_page)
        action = self.random.choices(actions, (22, 4, 22, 10, 6, 14, 8, 5, 1, 3))[0]
        action()
        self.qtbot.wait(self.random.choice((0, 0, 1, 5, 30)))

    def some(self, *kinds):
        window = QApplication.activeWindow() or self.user.window
        widgets = [one for one in window.findChildren(QWidget) if isinstance(one, kinds)]
        usable = [one for one in widgets if one.isVisible() and one.isEnabled()]
        return self.random.choice(usable) if usable else None

    def somewhere(self, widget):
        return QPoint(
            self.random.randrange(max(1, widget.width())), self.random.randrange(max(1, widget.height()))
        )

    def surface(self, *kinds):
        widget = self.some(*kinds)
        return widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget

    def press(self):
        self.user.press(self.random.choice(KEYS))

    def shortcut(self):
        self.user.press(self.random.choice(SHORTCUTS), modifier=Qt.KeyboardModifier.ControlModifier)

    def click_button(self):
        if button := self.some(QAbstractButton):
            self.qtbot.mouseClick(button, LEFT)

    def click_picture(self):
        if widget := self.surface(Drawing, QAbstractScrollArea):
            self.qtbot.mouseClick(widget, LEFT, pos=self.somewhere(widget))

    def drag(self):
        if widget := self.surface(Drawing, Chart):
            self.qtbot.mousePress(widget, LEFT, pos=self.somewhere(widget))
            for _ in range(3):
                self.qtbot.mouseMove(widget, place := self.somewhere(widget))
            self.qtbot.mouseRelease(widget, LEFT, pos=place)

    def choose(self):
        if (picker := self.some(QComboBox)) and picker.count():
            index = self.random.randrange(picker.count())
            if picker.model().index(index, 0).flags() & Qt.ItemFlag.ItemIsEnabled:
                picker.setCurrentIndex(index)
                picker.activated.emit(index)

    def slide(self):
        if slider := self.some(QSlider):
            # Mostly the lower end, so that a run of many actions is not spent on waiting.
            slider.setValue(round(slider.maximum() * self.random.random() ** 2 * 0.8))

    def type(self):
        if entry := self.some(QLineEdit):
            entry.selectAll()
            self.qtbot.keyClicks(entry, self.random.choice(TYPED))
            self.qtbot.keyClick(entry, Qt.Key.Key_Return)

    def resize(self):
        self.user.window.resize(self.random.randint(900, 1700), self.random.randint(640, 1000))

    def turn_page(self):
        buttons = self.user.window.tabs.buttons
        self.qtbot.mouseClick(self.random.choice([buttons[0], *buttons]), LEFT)


def test_random_use_raises_nothing_and_leaves_nothing_behind(start, monkeypatch):
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: ("", ""))
    user = start()

    def dismiss():
        if popup := QApplication.activePopupWidget():
            popup.close()
        for dialog in QApplication.topLevelWidgets():
            if isinstance(dialog, QDialog) and dialog.isVisible():
                dialog.reject()
        if not QApplication.activeWindow():
            user.window.activateWindow()

    timer = QTimer(interval=20)
    timer.timeout.connect(dismiss)
    timer.start()
    visitor, pages = Visitor(user), set()
    for _ in range(ACTIONS):
        visitor.act()
        pages.add(user.session.experiment.page)
        assert "unexpectedly" not in user.message, (
            user.window.banner.offers[0].click() or QApplication.clipboard().text()
        )
    timer.stop()
    dismiss()
    assert len(pages) > 1
