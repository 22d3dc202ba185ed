"""A control for each kind of setting."""

from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox

from ...algorithms.settings import Amount, Choice, Flag, Number, Setting, Whole
from ...algorithms.training import Training
from ..widgets import tooltip
from .fields import PickerField, SliderField, share_text, steps


class FlagField(QCheckBox):
    edited = Signal(object)

    def __init__(self, name: str, help_: str) -> None:
        super().__init__(name)
        self.setAccessibleName(name)
        self.setToolTip(tooltip(help_))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: self.edited.emit(self.isChecked()))

    def show_value(self, value: Any) -> None:
        self.setChecked(bool(value))

    def keyPressEvent(self, event: Any) -> None:
        """Space belongs to the timeline, so Enter ticks."""
        self.click() if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) else super().keyPressEvent(event)


Field = SliderField | PickerField | FlagField


def field_for(setting: Setting, data: Training) -> Field | None:
    """None where these data leave nothing to choose."""
    name, help_, kind = setting.label, setting.help, setting.kind
    match kind:
        case Whole():
            wholes = [*range(kind.low, kind.slider_high + 1), *([None] if kind.unlimited else [])]
            return SliderField(name, help_, wholes, lambda v: kind.unlimited or "" if v is None else f"{v:,}")
        case Number():
            text = share_text if kind.is_share else "{:g}".format
            numbers = [*steps(*kind.slider), *([None] if kind.unset else [])]
            return SliderField(
                name, help_, numbers, lambda v: kind.unset or "" if v is None else text(v), kind.is_share
            )
        case Amount(of="rows"):
            return SliderField(name, help_, steps(0.05, 1.0, 0.05), _amount_text, is_share=True)
        case Amount():
            return SliderField(name, help_, [*kind.rules[:1], *range(1, data.features + 1)], _amount_text)
        case Choice():
            options = kind.suiting(data.task)
            return (
                PickerField(name, help_, [(one.label, one.value) for one in options])
                if len(options) > 1
                else None
            )
        case Flag():
            return FlagField(name, help_)
    raise TypeError(kind)


def _amount_text(amount: Any) -> str:
    if amount is None:
        return "all"
    return share_text(amount) if isinstance(amount, float) else str(amount)
