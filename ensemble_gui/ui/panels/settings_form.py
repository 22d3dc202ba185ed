"""A form made from a method's settings."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ...algorithms import METHODS, Method
from ...algorithms.method import Family
from ...algorithms.settings import Choice, Several, settings_of
from ...algorithms.training import Training
from ..widgets import Picker, clear, column
from .fields import Fold
from .setting_fields import Field, field_for


class SettingsForm(QWidget):
    """The first few settings are in view and the rest fold away; those with no effect are hidden."""

    edited = Signal(str, object)

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, Field] = {}
        self.more = Fold("More settings", "Fewer settings")
        self._first = column(spacing=10)
        self._built_for: tuple[object, ...] = ()
        self.setLayout(column(self._first, self.more, spacing=10))

    def show_method(self, method: Method, data: Training) -> None:
        if (built_for := (type(method), data.task, data.features)) != self._built_for:
            self._built_for = built_for
            self._build(method, data)
        settings = settings_of(method)
        for name, field in self.fields.items():
            setting, value = settings[name], getattr(method, name)
            if isinstance(setting.kind, Choice):
                value = method.choice(name, data.task)
            elif isinstance(setting.kind, Several):
                value = method.settled(data).choices(name, data.task)
            field.setVisible(setting.applies(method, data.task))
            field.show_value(value)
        folded = [field for name, field in self.fields.items() if settings[name].order is None]
        self.more.setVisible(not all(field.isHidden() for field in folded))

    def _build(self, method: Method, data: Training) -> None:
        clear(self._first)
        clear(self.more.fields)
        self.fields = {}
        settings = settings_of(method)

        def place(name: str) -> tuple[int, bool, bool]:
            """Choices decide which other settings apply, so they come first."""
            return (
                settings[name].order or 0,
                name == "random_state",
                not isinstance(settings[name].kind, Choice),
            )

        for name in sorted(settings, key=place):
            if (field := field_for(settings[name], data)) is not None:
                field.edited.connect(partial(self.edited.emit, name))
                (self.more.fields if settings[name].order is None else self._first).addWidget(field)
                self.fields[name] = field


def method_picker(name: str = "Method") -> Picker:
    """Every method, by its command-line name, grouped by what it varies."""
    entries: list[tuple[str, object]] = []
    for family in Family:
        if members := [(kind.title, key) for key, kind in METHODS.items() if kind.family is family]:
            entries += [(family.value.upper(), Picker.HEADING), *members]
    picker = Picker(name, entries)
    for key, kind in METHODS.items():
        picker.describe(key, kind.summary)
    return picker
