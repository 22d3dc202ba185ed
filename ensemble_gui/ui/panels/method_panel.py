"""The method picker, and a form made from the method's settings."""

import secrets
from dataclasses import fields
from functools import partial

from PySide6.QtWidgets import QWidget

from ...algorithms import METHODS, Method
from ...algorithms.method import Family
from ...algorithms.settings import Choice, parse_value, settings_of
from ...scene.study import suited
from ..session import Session
from ..widgets import CENTRE, Button, Picker, clear, column, label, row, tooltip
from .fields import Entry, Fold
from .setting_fields import Field, field_for

# What a comparison of two methods would want to hold equal.
_CARRIED_OVER = ("random_state", "n_estimators")


class MethodPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._last_used: dict[str, Method] = {}
        self._form_for: tuple[object, ...] = ()
        self.fields: dict[str, Field] = {}
        self.picker = Picker("Method", _grouped_methods())
        for name, kind in METHODS.items():
            self.picker.describe(name, kind.summary)
        self.picker.picked.connect(self._choose)
        self._summary = label(role="muted", wraps=True)
        self._first = column(spacing=10)
        self.more = Fold("More settings", "Fewer settings")
        self.seed = Entry("Seed")
        self.seed.setAlignment(CENTRE)
        self.seed.setToolTip(tooltip("The same seed gives the same data, split and draws."))
        self.seed.entered.connect(lambda typed: self._reseed(parse_value(typed)))
        self.shuffle = Button("Shuffle", lambda: self._reseed(secrets.randbelow(9999) + 1), icon="shuffle")
        heading = column(label("METHOD", "section"), self.picker, self._summary, spacing=6)
        self.setLayout(
            column(heading, self._first, self.more, row(label("Seed"), self.seed, self.shuffle), spacing=10)
        )
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        experiment, data = self._session.experiment, self._session.study.run.data
        method = self._last_used[experiment.method.name] = experiment.method
        self.picker.select(method.name)
        self._summary.setText(method.summary)
        self.seed.setText(str(experiment.data.seed))
        if (form_for := (type(method), data.task, data.features)) != self._form_for:
            self._form_for = form_for
            self._build_form(method)
        for name, field in self.fields.items():
            setting = settings_of(method)[name]
            field.setVisible(setting.applies(method, data.task))
            field.show_value(
                method.choice(name, data.task) if isinstance(setting.kind, Choice) else getattr(method, name)
            )

    def _build_form(self, method: Method) -> None:
        clear(self._first)
        clear(self.more.fields)
        self.fields = {}
        settings = settings_of(method)
        for name in sorted(settings, key=lambda name: (settings[name].order or 0, name == "random_state")):
            if (field := field_for(settings[name], self._session.study.run.data)) is not None:
                field.edited.connect(partial(self._set, name))
                (self.more.fields if settings[name].order is None else self._first).addWidget(field)
                self.fields[name] = field

    def _choose(self, name: str) -> None:
        current = self._session.experiment.method
        method = self._last_used.get(name) or METHODS[name]()
        is_changed = {
            entry.name for entry in fields(current) if getattr(current, entry.name) != entry.default
        }
        carried = {
            key: getattr(current, key) for key in _CARRIED_OVER if key in is_changed and hasattr(method, key)
        }
        method = method.changed({"random_state": current.random_state, **carried})
        self._session.change_method(suited(method, self._session.study.run.data))

    def _set(self, name: str, value: object) -> None:
        self._session.attempt(lambda now: now.with_settings({name: value}))

    def _reseed(self, seed: object) -> None:
        self._session.attempt(lambda now: now.with_seed(seed))  # type: ignore[arg-type]


def _grouped_methods() -> list[tuple[str, object]]:
    entries: list[tuple[str, object]] = []
    for family in Family:
        if members := [(kind.title, name) for name, kind in METHODS.items() if kind.family is family]:
            entries += [(family.value.upper(), Picker.HEADING), *members]
    return entries
