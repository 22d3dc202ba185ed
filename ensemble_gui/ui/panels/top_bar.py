"""The bar across the top of the window."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from ..widgets import Button, holding, row, tooltip

# In a narrower window the buttons give their words' room to the progress bar.
_ROOMY = 1280
# The tabs stand further from the menus as the window widens beyond this.
_TIGHT, _WIDEST_GAP = 1200, 130


class TopBar(QFrame):
    """There is room for one progress bar, so only the first that is under way is shown."""

    def __init__(
        self, menus: QWidget, tabs: QWidget, progresses: Sequence[QWidget], buttons: Sequence[Button]
    ) -> None:
        super().__init__()
        self.setObjectName("bar")
        self._buttons = buttons
        self._slots = {progress: holding(row(progress)) for progress in progresses}
        self._gap = holding(row())
        line = row(
            menus,
            self._gap,
            holding(row(tabs, margins=2), "tabs"),
            None,
            *self._slots.values(),
            *buttons,
            spacing=6,
            margins=(8, 5, 12, 6),
        )
        line.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(line)
        self.setMinimumWidth(720)  # and not what the words need, or the window could never narrow
        for progress, slot in self._slots.items():
            slot.hide()
            progress.installEventFilter(self)
        for button in buttons:
            button.setToolTip(tooltip(button.accessibleName()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            first = next((progress for progress in self._slots if not progress.isHidden()), None)
            for progress, slot in self._slots.items():
                slot.setVisible(progress is first)
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._gap.setFixedWidth(min(max(0, (self.width() - _TIGHT) // 3), _WIDEST_GAP))
        for button in self._buttons:
            button.setText(f" {button.accessibleName()}" if self.width() >= _ROOMY else "")
