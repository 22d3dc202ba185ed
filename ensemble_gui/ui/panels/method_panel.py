"""The method picker, its settings and the seed."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from ...algorithms import METHODS, Method
from ...algorithms.settings import settings_of
from ...scene.showcase import is_showcased, showcase_title, with_showcase
from ...scene.study import stand_in, suited
from ...scene.words import listed
from ..session import Session
from ..widgets import Button, column, label
from .seed_field import SeedField
from .setting_fields import Field
from .settings_form import SettingsForm, method_picker


class MethodPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._last_used: dict[str, Method] = {}
        self._on_offer = self._in_force = session.experiment.method
        self.picker = method_picker()
        self.picker.picked.connect(self._choose)
        self._summary = label(role="muted", wraps=True)
        self.unfit = label(role="warning", wraps=True)
        self.showcase = Button("", self._show_off, "link")
        self._other = self._in_force
        self.stand_in = Button("", lambda: self._choose(self._other.name), "link")
        self.form = SettingsForm()
        self.form.edited.connect(
            lambda name, value: session.attempt(lambda now: now.with_settings({name: value}))
        )
        self.seed = SeedField()
        self.seed.chosen.connect(lambda seed: session.attempt(lambda now: now.with_seed(seed)))
        heading = column(
            label("METHOD", "section"),
            self.picker,
            self._summary,
            self.unfit,
            self.stand_in,
            self.showcase,
            spacing=5,
        )
        self.setLayout(column(heading, self.form, self.seed, spacing=10))
        session.changed.connect(self._refresh)
        self._refresh()

    @property
    def fields(self) -> dict[str, Field]:
        return self.form.fields

    def _refresh(self) -> None:
        experiment, before = self._session.experiment, self._in_force
        method = self._in_force = self._last_used[experiment.method.name] = self._on_offer = experiment.method
        self.picker.select(method.name)
        self._summary.setText(method.summary)
        self.unfit.setText(" ".join(method.notes(self._session.study.labelled)))
        self.unfit.setVisible(bool(self.unfit.text()))
        self.stand_in.hide()
        self.showcase.show_as(f"See it on {showcase_title(method)}")
        self.showcase.setVisible(not is_showcased(experiment))
        self.seed.show_seed(experiment.data.seed)
        self.form.show_method(method, self._session.study.run.data)
        if before.name != method.name and (reason := before.unfit_reason(self._session.study.labelled)):
            self._excuse(before, f"{reason} {method.title} stands in.")
        elif before.name == method.name and (misfits := before.misfits(self._session.study.run.data)):
            labels = listed([f"“{settings_of(method)[name].label}”" for name in misfits])
            self.unfit.setText(f"{labels} did not suit these data, and went back to the default.")
            self.unfit.show()

    def _choose(self, name: str) -> None:
        """A method returns as it was left, but with the seed, and any chosen size, of the one before."""
        current, data = self._session.experiment.method, self._session.study.labelled
        method = replace(self._last_used.get(name) or METHODS[name](), random_state=current.random_state)
        was_resized = "n_estimators" in settings_of(current) and current.members != type(current)().members
        if was_resized and "n_estimators" in settings_of(method):
            method = method.changed({"n_estimators": current.members})
        if (reason := method.unfit_reason(data)) is None:
            self._session.change_method(suited(method, data))
            return
        self._refresh()
        self._excuse(method, reason)
        self._other = stand_in(method, data)
        self.stand_in.show_as(f"Use {self._other.title} instead")
        self.stand_in.setVisible(self._other.name != current.name)

    def _excuse(self, method: Method, reason: str) -> None:
        self._on_offer = method
        self.unfit.setText(reason)
        self.unfit.show()
        self.showcase.show_as(f"Try it on {showcase_title(method)}")
        self.showcase.show()

    def _show_off(self) -> None:
        self._session.attempt(lambda now: with_showcase(now, self._on_offer))
