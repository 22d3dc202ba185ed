"""Messages and progress, shown in place so that nothing has to be dismissed before carrying on."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QFrame, QProgressBar, QWidget

from ..widgets import Button, clear, label, row

Offer = tuple[str, Callable[[], object]]
# Quicker work than this is over before a bar could be read.
_PROGRESS_DELAY_MS = 300


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.setAccessibleName("Message")
        self.text = label(wraps=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.offers: list[Button] = []
        self._offers = row(spacing=6)
        line = row(
            self.text, self._offers, Button("Dismiss", self.hide, "quiet", "close"), margins=(12, 6, 6, 6)
        )
        line.setStretch(0, 1)
        self.setLayout(line)
        self.hide()

    def say(self, message: str, offers: Sequence[Offer] = ()) -> None:
        self.text.setText(message)
        clear(self._offers)
        self.offers = [Button(title, self.hide) for title, _ in offers]
        for button, (_, action) in zip(self.offers, offers, strict=True):
            button.clicked.connect(lambda _=False, action=action: action())
            self._offers.addWidget(button)
        self.show()

    def report(self, error: BaseException) -> None:
        """A ValueError names its cause; anything else is a fault of ours, with details to pass on."""
        if isinstance(error, ValueError):
            self.say(str(error))
        else:
            copy = ("Copy details", lambda: QApplication.clipboard().setText(str(error)))
            self.say("Something went wrong unexpectedly. Your work is as it was.", [copy])


class Progress(QWidget):
    def __init__(self, cancel: Callable[[], object]) -> None:
        super().__init__()
        self.text, self.bar = label(role="muted"), QProgressBar(textVisible=False)
        self.bar.setFixedWidth(120)
        self.cancel = Button("Cancel", cancel)
        self._delay = QTimer(self, singleShot=True, interval=_PROGRESS_DELAY_MS)
        self._delay.timeout.connect(self.show)
        self.setLayout(row(self.text, self.bar, self.cancel))
        self.hide()

    def report(self, text: str, done: int = 0, total: int = 0) -> None:
        self.text.setText(text)
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        if self.isHidden() and not self._delay.isActive():
            self._delay.start()

    def finish(self) -> None:
        self._delay.stop()
        self.hide()
