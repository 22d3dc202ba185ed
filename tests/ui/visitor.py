"""Somebody who uses the window at random."""

import random

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QWidget,
)

from ensemble_gui.ui.plots.chart import Chart
from ensemble_gui.ui.widgets import Drawing

KEYS = ("Space", "Right", "Right", "PageDown", "Left", "PageUp", "Home", "End", "T", "E", "Escape")
KEYS += ("Escape", "Up", "Down", "Tab", "Tab", "Return", "Delete", "1", "2")
SHORTCUTS = ("Z", "Z", "Y", "0", "1", "2", "3", "4", "Plus", "Minus", "PageDown", "PageUp", "Left")
TYPED = ("0", "1", "2", "3", "7", "40", "0.5", "50 %", "-1", "1e9", "nan", "", "many", "<b>", "{x}")
WEIGHTS = {
    **{"press": 22, "shortcut": 5, "click_button": 22, "choose": 12, "slide": 7, "type": 5},
    **{"click_picture": 8, "double_click": 1, "drag": 6, "scroll": 2, "edit_points": 2},
    **{"use_menu": 8, "turn_page": 3, "resize": 1, "open_table": 1, "start_lesson": 0.5},
}
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
# What can be done while a dialog or the presenter is in front of the window.
_IN_FRONT = ("press", "shortcut", "click_button", "choose", "type", "click_picture", "drag", "scroll")


class Visitor:
    def __init__(self, user, seed, tables):
        self.window, self.qtbot, self.random = user.window, user.qtbot, random.Random(seed)
        self.tables, self.is_acting, self.trail = tables, False, []

    @property
    def front(self):
        presenter = self.window.lectern.presenter
        return QApplication.activeModalWidget() or presenter or self.window

    def act(self):
        names = list(WEIGHTS) if self.front is self.window else _IN_FRONT
        name = self.random.choices(names, [WEIGHTS[name] for name in names])[0]
        self.trail.append(name)
        self.is_acting = True
        if self.front is not self.window and self.random.random() < 0.1:
            self.trail[-1] = "close"
            self.front.close()
        else:
            getattr(self, name)()
        self.is_acting = False
        self.qtbot.wait(self.random.choice((0, 0, 1, 5, 30)))

    def unblock(self):
        """For a timer: a menu or a dialog may have an event loop of its own, which holds up the action."""
        if popup := QApplication.activePopupWidget():
            popup.close()
        elif self.is_acting and isinstance(self.front, QDialog):
            self.front.reject()
        if QApplication.activeWindow() is not self.front:  # as a window manager would see to
            self.front.activateWindow()

    def some(self, *kinds):
        front = self.front
        widgets = [one for one in front.findChildren(QWidget) if isinstance(one, kinds)]
        usable = [one for one in widgets if one.isVisible() and one.isEnabled() and one.window() is front]
        if not usable:
            return None
        widget = self.random.choice(usable)
        self.trail[-1] += f" {type(widget).__name__} {widget.accessibleName()!r}"
        return widget

    def somewhere(self, widget):
        return QPoint(*(self.random.randrange(max(1, side)) for side in widget.size().toTuple()))

    def surface(self, *kinds):
        widget = self.some(*kinds)
        return widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget

    def press(self, keys=KEYS, modifier=PLAIN):
        key = self.random.choice(keys)
        self.trail[-1] += f" {key}"
        self.qtbot.keyClick(self.front.focusWidget() or self.front, getattr(Qt.Key, f"Key_{key}"), modifier)

    def shortcut(self):
        self.press(SHORTCUTS, Qt.KeyboardModifier.ControlModifier)

    def click_button(self):
        if button := self.some(QAbstractButton):
            self.qtbot.mouseClick(button, LEFT)

    def click_picture(self):
        if widget := self.surface(Drawing, QAbstractScrollArea):
            self.qtbot.mouseClick(widget, LEFT, pos=self.somewhere(widget))

    def double_click(self):
        if widget := self.surface(Drawing, QAbstractScrollArea):
            self.qtbot.mouseDClick(widget, LEFT, pos=(place := self.somewhere(widget)))
            self.qtbot.mouseRelease(widget, LEFT, pos=place)

    def drag(self, kinds=(Drawing, Chart, QSlider)):
        """A key may be pressed in the middle of it."""
        if widget := self.surface(*kinds):
            self.qtbot.mousePress(widget, LEFT, pos=self.somewhere(widget))
            for _ in range(3):
                self.qtbot.mouseMove(widget, place := self.somewhere(widget))
            if self.random.random() < 0.2:
                self.random.choice((self.press, self.shortcut))()
            self.qtbot.mouseRelease(widget, LEFT, pos=place)

    def scroll(self):
        if widget := self.surface(Drawing, QAbstractScrollArea):
            place, turn = QPointF(self.somewhere(widget)), QPoint(0, self.random.randint(-9, 9) * 120)
            state = Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
            QApplication.sendEvent(
                widget, QWheelEvent(place, widget.mapToGlobal(place), QPoint(), turn, *state)
            )

    def edit_points(self):
        if not self.window.session.is_editing:
            self.press(["E"])
        if editor := getattr(self.window.page, "editor", None):
            buttons = [one for one in editor.bar.findChildren(QAbstractButton) if one.isVisible()]
            for button in self.random.sample(buttons, min(1, len(buttons))):
                self.qtbot.mouseClick(button, LEFT)
            self.drag([Chart])

    def choose(self):
        if (picker := self.some(QComboBox)) and picker.count():
            index = self.random.randrange(picker.count())
            if picker.model().index(index, 0).flags() & Qt.ItemFlag.ItemIsEnabled:
                self.trail[-1] += f" {picker.itemText(index)}"
                picker.setCurrentIndex(index)
                picker.activated.emit(index)

    def slide(self):
        if slider := self.some(QSlider):
            # Mostly the lower end, so that a run of many actions is not spent on waiting.
            slider.setValue(round(slider.maximum() * self.random.random() ** 2 * 0.8))

    def type(self):
        if entry := self.some(QLineEdit, QPlainTextEdit):
            entry.selectAll()
            self.qtbot.keyClicks(entry, text := self.random.choice(TYPED))
            self.trail[-1] += f" {text!r}"
            self.qtbot.keyClick(entry, Qt.Key.Key_Return)

    def use_menu(self, title=""):
        menus = [
            one for one in self.window.findChildren(QMenu) if "&" in one.title() and title in one.title()
        ]
        menu = self.random.choice(menus)
        menu.aboutToShow.emit()
        inner = {one.menuAction() for one in menus}
        actions = [one for one in menu.actions() if one.isEnabled() and one.text() not in ("", "&Quit")]
        if actions := [one for one in actions if one not in inner]:
            action = self.random.choice(actions)
            self.trail[-1] += f" {action.text()}"
            action.trigger()

    def start_lesson(self):
        self.use_menu("Start a lesson")

    def open_table(self):
        self.window.opener.open(table := self.random.choice(self.tables))
        self.trail[-1] += f" {table.name}"

    def resize(self):
        self.window.resize(self.random.randint(900, 1700), self.random.randint(640, 1000))

    def turn_page(self):
        buttons = self.window.tabs.buttons
        self.qtbot.mouseClick(self.random.choice([buttons[0], *buttons]), LEFT)
