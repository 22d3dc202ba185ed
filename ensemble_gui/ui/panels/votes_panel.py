"""Each member's ballot at the probe, and the tally."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from ...scene.ballots import Ballot, Poll, poll
from ...scene.experiment import View
from ...scene.frame import Sheet
from ...scene.story import Story
from ...scene.words import clipped
from .. import theme
from ..plots.sheet import draw_sheet, sheet_height
from ..widgets import LEFT, RIGHT, Drawing, column, label, text_width
from .tables import ALIGNMENT, DECORATION, DISPLAY, FOREGROUND, ROOT, Index, glyph_pixmap, plain_table


def draw_shares(painter: QPainter, rect: QRectF, shares: tuple[float, ...], inks: Sequence[int] = ()) -> None:
    left = rect.x()
    for ink, share in zip(inks or range(len(shares)), shares, strict=True):
        painter.fillRect(
            QRectF(left, rect.y(), rect.width() * share, rect.height()),
            theme.colour(theme.palette().ink(ink)),
        )
        left += rect.width() * share


class _Tally(Drawing):
    def __init__(self) -> None:
        super().__init__()
        self.shares: tuple[float, ...] = ()
        self.setFixedHeight(12)

    def draw(self, painter: QPainter) -> None:
        draw_shares(painter, QRectF(self.rect()), self.shares)


class _Codewords(Drawing):
    def __init__(self) -> None:
        super().__init__()
        self._sheet: Sheet | None = None

    def show_sheet(self, sheet: Sheet | None) -> None:
        self._sheet = sheet
        self.setFixedHeight(round(min(230, sheet_height(sheet, 20))) if sheet else 0)
        self.update()

    def draw(self, painter: QPainter) -> None:
        if self._sheet:
            draw_sheet(painter, QRectF(self.rect()), self._sheet, strong_row=0)


class BallotsModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.ballots: list[Ballot] = []

    def show_ballots(self, ballots: list[Ballot]) -> None:
        self.beginResetModel()
        self.ballots = ballots
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.ballots)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 3

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        ballot, place = self.ballots[index.row()], index.column()
        if role == DISPLAY:
            return (ballot.voter, ballot.choice, ballot.amount)[place]
        if role == DECORATION and place == 1 and ballot.ink is not None:
            return glyph_pixmap(ballot.ink, theme.palette())
        if role == FOREGROUND and place == 2:
            return theme.colour(theme.palette().muted)
        return (RIGHT if place == 2 else LEFT) if role == ALIGNMENT else None


class VotesPanel(QWidget):
    round_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.place, self.verdict = label(role="muted", wraps=True), label(role="title", wraps=True)
        self._tally, self.model, self.table = _Tally(), BallotsModel(), plain_table("Ballots")
        self.table.setModel(self.model)
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.table.doubleClicked.connect(self._choose)
        self._shown: tuple[object, ...] = ()
        self._codewords = _Codewords()
        top = column(self.place, self.verdict, self._tally, self._codewords, spacing=6, margins=(5, 0, 8, 0))
        self.setLayout(column(top, self.table, spacing=6, margins=(11, 0, 6, 4)))

    def show_votes(self, story: Story, view: View, members: int) -> None:
        if (shown := (story, view, members, len(story.run) > 0)) == self._shown:
            return
        self._shown, point = shown, story.plane.probed(view)
        if point is None or not len(story.run):
            self.place.setText("Click anywhere on a plot to see how each member votes there.")
            self._show(Poll([], (), ""))
            return
        plane = story.plane
        axes = zip((plane.x_axis, plane.y_axis), plane.plotted, strict=False)
        where = ", ".join(
            f"{clipped(axis.title, 20)} = {axis.text(point[feature])}" for axis, feature in axes
        )
        is_row = view.row is not None and view.row < len(plane.x)
        self.place.setText(
            f"Row {story.study.row_number(view.row or 0)}: {where}" if is_row else f"At {where}"
        )
        self._show(poll(story, point, members))

    def _show(self, result: Poll) -> None:
        self.verdict.setText(result.verdict)
        self._tally.shares = result.shares
        self._tally.setVisible(bool(result.shares))
        self._tally.update()
        self._codewords.show_sheet(result.sheet)
        self.model.show_ballots(result.ballots)
        recent = result.ballots[-30:]
        for place, texts in ((0, [one.voter for one in recent]), (2, [one.amount for one in recent])):
            self.table.setColumnWidth(
                place, round(min(190, max((text_width(t, 13) for t in texts), default=0) + 20))
            )
        self.table.scrollToBottom()

    def _choose(self, index: Index) -> None:
        if (round_ := self.model.ballots[index.row()].round) is not None:
            self.round_chosen.emit(round_)
