"""The sortable table of rows, linked to the points."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtWidgets import QWidget

from ...algorithms.arrays import Ints
from ...scene.frame import Frame
from ...scene.playhead import Playhead
from ...scene.rows import Fact, facts_at
from ...scene.story import Story
from ...scene.words import clipped
from .. import theme
from ..widgets import LEFT, RIGHT, column, text_width, tooltip
from .tables import (
    ALIGNMENT,
    DECORATION,
    DISPLAY,
    FOREGROUND,
    ROOT,
    TOOLTIP,
    Index,
    glyph_pixmap,
    plain_table,
)

# While a step animates, the table follows it in this many jumps.
_UPDATES_PER_STEP = 12


class RowsModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.facts: list[Fact] = []
        self.order: Ints = np.empty(0, dtype=np.intp)
        self.training_rows = 0
        self.sorted_by: tuple[str, str] | None = None  # a fact's title and help, which outlast its column
        self.descends = False

    def show_facts(self, facts: list[Fact], training_rows: int) -> None:
        self.beginResetModel()
        self.facts, self.training_rows = facts, training_rows
        keys = np.full(len(facts[0].values), np.nan)
        values = facts[self.sort_column() or 0].values
        keys[: len(values)] = values
        # Rounded, so that weights that are equal but for rounding stay in row order.
        mantissa, exponent = np.frexp(keys)
        keys = np.ldexp(mantissa.round(13), exponent)
        self.order = np.argsort(
            -keys if self.descends and self.sort_column() is not None else keys, kind="stable"
        )
        self.endResetModel()

    def sort_column(self) -> int | None:
        return next(
            (i for i, fact in enumerate(self.facts) if (fact.title, fact.help) == self.sorted_by), None
        )

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.facts)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, DECORATION, ALIGNMENT, FOREGROUND):
            return None
        fact, row = self.facts[index.column()], self.order[index.row()]
        if role == ALIGNMENT:
            return LEFT if fact.are_classes else RIGHT
        if role == FOREGROUND:
            return theme.colour(theme.palette().muted) if row >= self.training_rows else None
        if row >= len(fact.values):
            return "test" if role == DISPLAY else None
        if role == DISPLAY:
            return fact.text(float(fact.values[row]))
        return glyph_pixmap(int(fact.values[row]), theme.palette()) if fact.are_classes else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.facts):
            return None
        fact = self.facts[section]
        if role == DISPLAY:
            return clipped(fact.title, 18) + (
                (" ↓" if self.descends else " ↑") if section == self.sort_column() else ""
            )
        if role == ALIGNMENT:
            return LEFT if fact.are_classes else RIGHT
        return tooltip(f"{fact.title}\n{fact.help}. Click to sort.") if role == TOOLTIP else None


class RowsPanel(QWidget):
    row_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.model = RowsModel()
        self.table = plain_table("Rows")
        self.table.setModel(self.model)
        self.table.horizontalHeader().sectionClicked.connect(self._sort)
        self.table.selectionModel().currentRowChanged.connect(self._choose)
        self._shown: tuple[object, ...] = ()
        self._row: int | None = None
        self._is_following = False
        self.setLayout(column(self.table, margins=(8, 0, 4, 0)))

    def show_frame(self, story: Story, playhead: Playhead, frame: Frame, row: int | None) -> None:
        is_drawing = frame.member.spotlight is not None
        moment = int(playhead.fraction * _UPDATES_PER_STEP) if is_drawing else playhead.fraction >= 1
        if (
            shown := (story, frame.current, playhead.step, moment, frame.current is None and story.length)
        ) != self._shown:
            self._shown = shown
            self._show_facts(facts_at(story, playhead, frame), story.study.rows)
        if row != self._row:
            self._row = row
            self._select(scrolls=True)

    def _show_facts(self, facts: list[Fact], training_rows: int) -> None:
        bars = self.table.verticalScrollBar(), self.table.horizontalScrollBar()
        scrolled = [bar.value() for bar in bars]
        self.model.show_facts(facts, training_rows)
        for index, fact in enumerate(facts):
            some = fact.values[:: 1 + len(fact.values) // 5].tolist() + fact.values[-1:].tolist()
            widest = max((text_width(fact.text(value), 13) for value in some), default=0) + (
                36 if fact.are_classes else 16
            )
            self.table.setColumnWidth(
                index, round(min(130, max(widest, text_width(f"{fact.title} ↓", 12, True) + 8)))
            )
        self._select(scrolls=False)
        for bar, value in zip(bars, scrolled, strict=True):
            bar.setValue(value)

    def _select(self, scrolls: bool) -> None:
        self._is_following = True
        self.table.setAutoScroll(scrolls)
        places = np.flatnonzero(self.model.order == self._row)
        self.table.selectRow(int(places[0])) if len(places) else self.table.clearSelection()
        self.table.setAutoScroll(True)
        self._is_following = False

    def _sort(self, section: int) -> None:
        model, fact = self.model, self.model.facts[section]
        model.descends = not model.descends if section == model.sort_column() else fact.sorts_down
        model.sorted_by = fact.title, fact.help
        self._show_facts(model.facts, model.training_rows)
        self.table.scrollToTop()

    def _choose(self, index: Index) -> None:
        if index.isValid() and not self._is_following:
            self._row = int(self.model.order[index.row()])
            self.row_chosen.emit(self._row)
