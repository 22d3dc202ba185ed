"""Exporting with no window: a page is opened off screen and left to finish its work."""

from collections.abc import Iterator
from contextlib import closing

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from ...data.files import writing
from ...scene.experiment import Experiment
from ...scene.jobs import Stage
from ...scene.palette import PALETTES
from .. import theme
from ..pages import make_page, with_known_page
from ..plots.scene_plot import ScenePlot
from ..session import Session
from .order import Order
from .writing import write_page

_CHECK_MS = 20
_PAGE_SIZE = (1280, 800)


class Studio:
    def __init__(self, experiment: Experiment) -> None:
        self._owner = QObject()
        self._failures: list[Exception] = []
        self.session = Session(with_known_page(experiment), self._owner)
        self.session.refused.connect(self._failures.append)
        try:
            self.page = make_page(self.session.experiment.page, self.session)
        except ValueError:
            self.session.close()
            raise
        self.page.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.page.setUpdatesEnabled(False)
        self.page.resize(*_PAGE_SIZE)
        self.page.show()  # a page works only while it is seen

    def settle(self) -> Iterator[Stage]:
        loop, study = QEventLoop(), self.session.study
        while not (self._failures or (self.page.is_settled and self.session.is_settled)):
            if study.is_training and len(study.run):
                done, total = len(study.run), study.run.planned_members
                yield Stage(f"Training: {done:,} of {total:,}", done, total)
            else:
                yield Stage("Working it out")
            QTimer.singleShot(_CHECK_MS, loop.quit)
            loop.exec()
        if self._failures:
            raise self._failures[0]

    def close(self) -> None:
        self.page.shut()
        self.session.close()
        self.page.close()
        for part in (self.page, self._owner):
            part.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def export_experiment(experiment: Experiment, order: Order) -> Iterator[Stage]:
    theme.apply(PALETTES[order.theme])
    with writing(order.path) as file, closing(Studio(experiment)) as studio:
        yield from studio.settle()
        if order.box:
            for view in studio.page.findChildren(ScenePlot):
                view.set_box(order.box)
        yield from write_page(studio.page, order, file.buffer)
