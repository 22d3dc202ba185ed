"""The seed, typed or shuffled."""

import secrets

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ...algorithms.settings import parse_value
from ..widgets import CENTRE, Button, label, row, tooltip
from .fields import Entry


class SeedField(QWidget):
    chosen = Signal(object)  # as typed, so not always a seed

    def __init__(self) -> None:
        super().__init__()
        self.entry = Entry("Seed")
        self.entry.setAlignment(CENTRE)
        self.entry.setToolTip(tooltip("The same seed gives the same data, split and draws."))
        self.entry.entered.connect(lambda typed: self.chosen.emit(parse_value(typed)))
        self.shuffle = Button(
            "Shuffle", lambda: self.chosen.emit(secrets.randbelow(9999) + 1), icon="shuffle"
        )
        self.setLayout(row(label("Seed"), self.entry, self.shuffle))

    def show_seed(self, seed: int) -> None:
        self.entry.setText(str(seed))
