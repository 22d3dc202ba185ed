"""The main window."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QSizePolicy, QStackedWidget

from ..scene.experiment import Experiment
from ..scene.palette import Palette
from . import theme
from .explore import ExplorePage
from .export import require_png, save_png
from .menus import build_menus
from .opener import Opener
from .page import Page
from .pages import PAGES, make_page
from .panels.banner import Banner, Progress
from .session import Session
from .widgets import Button, Chips, column, holding, row

_PICTURE_SIZE = (1920, 1080)


class MainWindow(QMainWindow):
    def __init__(self, experiment: Experiment) -> None:
        super().__init__()
        self._chosen_theme: Palette | None = None
        self.set_theme(None)
        self.session = Session(experiment, self)
        self.banner = Banner()
        self.opener = Opener(self.session, self.banner, self)
        self.progress = Progress(self.session.cancel)
        self.explore = ExplorePage(self.session)
        self.pages: dict[str, Page] = {"explore": self.explore}
        self.tabs = Chips([title for title, _, _ in PAGES.values()])
        self.tabs.chosen.connect(self._choose_page)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.explore)
        self.menus = build_menus(self)
        self.menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.open_button = Button("Open…", self.opener.ask, icon="open")
        self.export_button = Button("Export…", self.export_picture, icon="export")
        bar = row(
            *(
                self.menus,
                self.tabs,
                None,
                self.opener.progress,
                self.progress,
                self.open_button,
                self.export_button,
            ),
            margins=(8, 6, 12, 7),
        )
        whole = column(holding(bar, "bar"), self.banner, self._stack, spacing=0)
        whole.setStretch(2, 1)
        self.setCentralWidget(holding(whole))
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))
        self.explore.stage.setFocus()

        self.explore.data.open_requested.connect(self.opener.ask)
        self.session.changed.connect(self._follow_change)
        self.session.progressed.connect(self._follow_training)
        self.session.refused.connect(self.banner.report)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)
        self._follow_change()
        self._follow_training()

    @property
    def page(self) -> Page:
        return self.pages[self.session.experiment.page]

    def set_theme(self, colours: Palette | None) -> None:
        """None follows the system."""
        self._chosen_theme = colours
        theme.apply(colours or theme.of_system())
        if self.centralWidget():
            self.explore.refresh()

    def export_picture(self) -> None:
        session = self.session
        suggestion = f"{session.experiment.method.name}.png"
        name, _ = QFileDialog.getSaveFileName(self, "Export a picture", suggestion, "PNG picture (*.png)")
        if not name:
            return
        path = Path(name if Path(name).suffix else f"{name}.png")
        try:
            require_png(path)
            save_png(self.page.picture(_PICTURE_SIZE), path)
        except ValueError as error:
            self.banner.report(error)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) == 1:
            self.opener.open(paths[0])
        else:
            self.banner.say(f"{len(paths)} files were dropped; drop one table at a time.")

    def closeEvent(self, event: QCloseEvent) -> None:
        for page in self.pages.values():
            page.shut()
        self.opener.worker.close()
        self.session.close()

    def _follow_system_theme(self) -> None:
        self.set_theme(self._chosen_theme)

    def _choose_page(self, index: int) -> None:
        self.session.attempt(lambda now: replace(now, page=list(PAGES)[index]))

    def _follow_change(self) -> None:
        name = self.session.experiment.page
        if name not in self.pages:
            self.pages[name] = make_page(name, self.session)
            self._stack.addWidget(self.pages[name])
        self._stack.setCurrentWidget(self.pages[name])
        self.tabs.light(list(PAGES).index(name))
        self.setWindowTitle(f"{self.session.dataset.name} – Ensemble Explorer")
        if self.session.study is not self.session.story.study:
            self.banner.hide()

    def _follow_training(self) -> None:
        study = self.session.story.study
        done, total = len(study.run), study.run.method.members
        if study.is_training:
            self.progress.report(f"Training: {done:,} of {total:,}", done, total if done else 0)
            return
        self.progress.finish()
        if study.run.stop_reason and (self.session.story.length or study.was_interrupted):
            self.banner.say(
                study.run.stop_reason, [("Train again", self.session.resume)] * study.was_interrupted
            )
