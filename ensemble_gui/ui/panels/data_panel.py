"""Choosing the data: a generator with its sliders, or a table with its columns."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QGridLayout, QWidget

from ...data import GENERATORS, MAX_POINTS, SAMPLES, Recipe, Table, generate, load_sample
from ...scene.axis import Axis
from ...scene.experiment import Data
from ...scene.maps import Ramp
from ...scene.palette import PLAIN
from ...scene.playhead import START
from ...scene.words import counted
from .. import theme
from ..session import Session
from ..widgets import Button, Picker, column, label
from .fields import Fold, PickerField, SliderField, share_text, steps
from .setting_fields import FlagField

_TILE = 42
_TILES_ACROSS = 5
_SIZES = (
    *(10, 15, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400, 500, 750),
    *(1000, 1500, 2000, 3000, 5000, 10_000, 20_000, 50_000, 100_000, MAX_POINTS),
)
_OPEN_FILE = object()


class DataPanel(QWidget):
    open_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.tiles = {name: self._tile(name) for name in GENERATORS}
        self.tile_grid = QGridLayout()
        self.tile_grid.setSpacing(4)
        for index, tile in enumerate(self.tiles.values()):
            self.tile_grid.addWidget(tile, *divmod(index, _TILES_ACROSS))
        self.sources = Picker("Samples and files")
        self.sources.setPlaceholderText("Samples and files")
        self.sources.picked.connect(self._choose_source)
        self.recipe_form, self.table_form = RecipeForm(session), TableForm(session)
        self.shows_test = FlagField("Show test points", "Test points are scored, but never learned from. (T)")
        self.shows_test.edited.connect(lambda shows: session.change_view(shows_test=shows))
        self._files: dict[str, Table] = {}
        top = column(label("DATA", "section"), self.tile_grid, self.sources, spacing=6)
        self.setLayout(column(top, self.recipe_form, self.table_form, self.shows_test, spacing=10))
        session.changed.connect(self._refresh)
        self._refresh()
        self._paint_tiles()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._paint_tiles()

    def _tile(self, name: str) -> Button:
        generator = GENERATORS[name]
        tile = Button(
            f"{generator.title}: {generator.description}", partial(self._choose_shape, name), "tile"
        )
        tile.setCheckable(True)
        tile.setFixedSize(_TILE, _TILE)
        tile.setIconSize(QSize(_TILE - 8, _TILE - 8))
        return tile

    def _paint_tiles(self) -> None:
        for name, tile in self.tiles.items():
            tile.setIcon(_shape_icon(name))

    def _refresh(self) -> None:
        experiment = self._session.experiment
        source = experiment.data.source
        for name, tile in self.tiles.items():
            tile.setChecked(isinstance(source, Recipe) and source.shape == name)
        is_file = isinstance(source, Table) and source.reading is not None
        if isinstance(source, Table) and is_file:
            self._files[source.name] = source
        files = [("FILES", Picker.HEADING), *self._files.items(), ("Open a file…", _OPEN_FILE)]
        samples = [(sample.title, name) for name, sample in SAMPLES.items()]
        self.sources.set_entries([("SAMPLES", Picker.HEADING), *samples, *files])
        for name, sample in SAMPLES.items():
            self.sources.describe(name, f"{sample.description}\n{sample.credit}")
        self.sources.select(None if isinstance(source, Recipe) else source if is_file else source.name)
        self.recipe_form.setVisible(isinstance(source, Recipe))
        self.table_form.setVisible(isinstance(source, Table))
        self.recipe_form.show_recipe(source) if isinstance(source, Recipe) else self.table_form.show_table(
            source
        )
        self.shows_test.show_value(experiment.view.shows_test)
        self.shows_test.setEnabled(bool(self._session.dataset.is_test.any()))

    def _choose_shape(self, name: str) -> None:
        self._session.attempt(lambda now: now.with_recipe(shape=name))

    def _choose_source(self, choice: Any) -> None:
        if choice is _OPEN_FILE:
            self._refresh()
            self.open_requested.emit()
            return
        table = choice if isinstance(choice, Table) else load_sample(choice)
        if self._session.attempt(lambda now: now.with_data(Data(table, seed=now.data.seed))):
            self._session.player.seek(START)


class RecipeForm(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.fields = {
            "size": SliderField(
                "Training points", "How many points there are to learn from.", _SIZES, "{:,}".format
            ),
            "noise": SliderField(
                "Noise", "How far points stray from the true shape.", steps(0, 1, 0.01), "{:g}".format
            ),
            "flipped": SliderField(
                "Flipped labels",
                "Training points given a wrong label.",
                steps(0, 0.5, 0.01),
                share_text,
                True,
            ),
            "classes": SliderField("Classes", "How many classes there are.", range(2, 9), str),
            "rotation": SliderField(
                "Rotation", "Trees cut along the axes, so a turn matters to them.", range(181), "{:g}°".format
            ),
        }
        for name, field in self.fields.items():
            field.edited.connect(
                lambda value, name=name: session.attempt(lambda now: now.with_recipe(**{name: value}))
            )
        self.more = Fold("More about the data", "Less about the data")
        for name in ("flipped", "classes", "rotation"):
            self.more.fields.addWidget(self.fields[name])
        self.setLayout(column(self.fields["size"], self.fields["noise"], self.more, spacing=8))

    def show_recipe(self, recipe: Recipe) -> None:
        generator = GENERATORS[recipe.shape]
        for name, field in self.fields.items():
            field.show_value(getattr(recipe, name))
        self.fields["flipped"].setVisible(generator.task == "classification")
        self.fields["classes"].setVisible(generator.task == "classification")
        self.more.setVisible(generator.dimensions == 2)


class TableForm(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.across = PickerField("Across", "The column on the level axis.")
        self.up = PickerField("Up", "The column on the upright axis. With none, one feature is used.")
        self.target = PickerField("Predict", "The target column.")
        tasks = [("Classes", "classification"), ("A number", "regression")]
        self.task = PickerField("As", "Whether the target's values are classes or amounts.", tasks)
        self.scope = PickerField("From", "The columns that the model learns from.")
        self.test_share = SliderField(
            "Test rows", "Held out to score the model.", steps(0, 0.5, 0.05), share_text, True
        )
        self.summary = label(role="muted", wraps=True)
        self.notes, self._notes_text = Fold("", ""), label(role="warning", wraps=True)
        self.notes.fields.addWidget(self._notes_text)
        self.across.edited.connect(partial(self._set_axis, 0))
        self.up.edited.connect(partial(self._set_axis, 1))
        self.target.edited.connect(lambda name: session.attempt(lambda now: now.with_target(name)))
        self.task.edited.connect(
            lambda task: self._set_data(roles=replace(session.experiment.data.roles, task=task))
        )
        self.scope.edited.connect(lambda features: session.attempt(lambda now: now.with_features(features)))
        self.test_share.edited.connect(lambda share: self._set_data(test_share=share))
        pickers = column(self.across, self.up, self.target, self.task, self.scope, spacing=4)
        self.setLayout(
            column(pickers, self.test_share, column(self.summary, self.notes, spacing=2), spacing=8)
        )

    def show_table(self, table: Table) -> None:
        experiment, dataset = self._session.experiment, self._session.dataset
        axes, features = experiment.view.axes, experiment.data.roles.features
        usable = [(one.name, one.name) for one in table.columns if one.left_out != "empty"]
        others = [entry for entry in usable if entry[0] != dataset.target.name]
        scopes: list[tuple[str, Any]] = [("The plotted columns", axes), ("All usable columns", None)]
        if features and not experiment.learns_from_axes_alone:
            scopes.append((counted(len(features), "chosen column"), features))
        for field, entries, value in (
            (self.across, others, axes[0]),
            (self.up, [*others, ("(none)", None)], axes[1] if len(axes) > 1 else None),
            (self.target, usable, dataset.target.name),
            (self.scope, scopes, axes if experiment.learns_from_axes_alone else features),
        ):
            field.picker.set_entries(entries)
            field.show_value(value)
        self.task.show_value(dataset.task)
        self.task.setVisible(not dataset.target.categories)
        self.scope.setVisible(len(others) > len(axes))
        share = experiment.data.test_share
        self.test_share.show_value(table.test_share if share is None else share)
        test = int(dataset.is_test.sum())
        skipped = f", {dataset.skipped_rows:,} skipped" if dataset.skipped_rows else ""
        self.summary.setText(f"{len(dataset.y) - test:,} training rows, {test:,} test{skipped}")
        self.notes.setVisible(bool(dataset.notes))
        self.notes.retitle(f"{counted(len(dataset.notes), 'note')} on these data", "Hide the notes")
        self._notes_text.setText("\n\n".join(dataset.notes))

    def _set_axis(self, index: int, name: str | None) -> None:
        """Choosing the other axis's column swaps the two."""
        axes: list[str | None] = [*self._session.experiment.view.axes, None][:2]
        if axes[1 - index] == name:
            axes[1 - index] = axes[index]
        axes[index] = name
        self._session.attempt(lambda now: now.with_axes(tuple(axis for axis in axes if axis)))

    def _set_data(self, **values: Any) -> None:
        self._session.attempt(
            lambda now: replace(now, data=replace(now.data, **values), view=replace(now.view, row=None))
        )


def _shape_icon(name: str) -> QIcon:
    *features, target = generate(Recipe(name, size=150, noise=0.09), test_points=0).columns
    x, y = (Axis.of(one).to_unit(one.values) for one in (*features, target)[:2])
    if target.categories:
        inks = target.values.astype(np.intp)
    elif len(features) == 1:
        inks = np.full(len(x), PLAIN)
    else:
        inks = Ramp(target.values.min(), target.values.max(), "").inks(target.values)
    pixmap = QPixmap(102, 102)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        radius = 3.2 if target.categories or len(features) == 1 else 6.0
        for across, up, ink in zip(x.tolist(), y.tolist(), inks.tolist(), strict=True):
            painter.setBrush(theme.colour(theme.palette().ink(ink)))
            painter.drawEllipse(QPointF(51 + 45 * across, 51 - 45 * up), radius, radius)
    return QIcon(pixmap)
