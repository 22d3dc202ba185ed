"""The Evaluate page: how well the current method does on rows that it never learned from."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy

from ...scene.columns import usable_columns, with_columns
from ...scene.evaluation.plan import FOLDS, LISTINGS, Plan, with_plan
from ..displays.evaluate import EvaluateDisplay
from ..page import Page
from ..panels.banner import Progress
from ..panels.data_panel import DataPanel
from ..panels.fields import SliderField
from ..panels.method_panel import MethodPanel
from ..panels.side import ruled_side, sheet
from ..plots.surface import HOME_BOX
from ..session import Session
from ..widgets import Button, column, holding, label, row
from .assessor import Assessor
from .board import Board


class EvaluatePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.assessor, self.board = Assessor(session, self), Board()
        self.data, self.method = DataPanel(session), MethodPanel(session)
        self.folds = SliderField(
            "Folds", "The training rows are cut into this many parts, each held out in turn.", FOLDS[:9], str
        )
        self.progress = Progress(self.assessor.cancel)
        self.resume = Button("Carry on evaluating", self.assessor.resume)
        self.promise = label("Nothing is learned from the test rows, and the sweep never sees them.", "muted")
        own = column(label("CROSS-VALIDATION", "section"), self.folds, spacing=6)
        self.side = ruled_side(sheet(self.data, self.method, own))
        footer = holding(row(self.promise, None, self.progress, self.resume))
        self.progress.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        footer.setFixedHeight(32)
        centre = holding(column(self.board, footer, spacing=4, margins=(14, 10, 14, 4)), "page")
        self.setLayout(row(self.side, centre, spacing=0))

        self.folds.edited.connect(lambda folds: self._plan(folds=folds))
        self.board.settings.picked.connect(lambda name: self._plan(setting=name))
        self.board.listings.chosen.connect(lambda index: self._plan(listing=LISTINGS[index]))
        self.board.sweep.chosen.connect(self._use_value)
        self.board.use_all.clicked.connect(lambda: session.attempt(partial(with_columns, features=None)))
        self.board.row_chosen.connect(self._choose_row)
        self.assessor.changed.connect(self._refresh)
        session.progressed.connect(self._show_story)

    @property
    def is_settled(self) -> bool:
        return self.session.is_settled and self.assessor.is_done

    def display(self, zoom: float) -> EvaluateDisplay:
        return EvaluateDisplay(self, zoom)

    def zoom_view(self, factor: float) -> None:
        self.board.plot.view.view.scaleBy((1 / factor, 1 / factor))

    def reset_view(self) -> None:
        self.board.plot.view.set_box(HOME_BOX)

    def shut(self) -> None:
        self.progress.finish()
        self.assessor.close()

    def showEvent(self, event: QShowEvent) -> None:
        self.assessor.watch(True)
        self.board.setFocus()  # or it would fall to the first tile, where Enter replaces the data

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # a minimised window carries on
            self.assessor.watch(False)
            self.progress.finish()

    def _refresh(self) -> None:
        assessor = self.assessor
        self.folds.show_value(Plan.of(self.session.experiment).folds)
        self.show_on(self.board)
        self._offer_all_columns()
        self._show_story()
        self.resume.setVisible(assessor.is_cancelled)
        if assessor.is_done:
            self.progress.finish()
        else:
            self.progress.report(
                "Sweeping" if assessor.findings.is_complete else "Evaluating", *assessor.progress
            )

    def _offer_all_columns(self) -> None:
        """A table opens on two columns, and a verdict on those alone is seldom the one wanted."""
        experiment = self.session.experiment
        usable = (
            len(usable_columns(experiment, self.session.dataset)) if experiment.data.roles.features else 0
        )
        self.board.use_all.show_as(f"Use all {usable:,} usable columns")
        self.board.use_all.setVisible(
            experiment.learns_from_axes_alone and usable > len(experiment.view.axes)
        )

    def show_on(self, board: Board) -> None:
        assessor, experiment = self.assessor, self.session.experiment
        waiting = "Cancelled before this was known." if assessor.is_cancelled else "Working it out…"
        board.show_findings(assessor.findings, experiment, Plan.of(experiment).listing, waiting)
        board.show_sweep(assessor.findings, assessor.setting, assessor.stops)

    def _show_story(self) -> None:
        if self.isVisible():
            self.board.show_story(self.session.story, self.session.experiment.view.row)
            self.refreshed.emit()

    def _plan(self, **values: object) -> None:
        self.session.attempt(lambda now: with_plan(now, **values))

    def _use_value(self, value: object) -> None:
        """The sweep stays on its setting, though another may now come first."""
        name = self.assessor.setting
        self.session.attempt(lambda now: with_plan(now.with_settings({name: value}), setting=name))

    def _choose_row(self, row: int) -> None:
        shows_test = self.session.experiment.view.shows_test or row >= self.session.study.rows
        self.session.change_view(row=row, probe=None, shows_test=shows_test)
