"""The caption, the two plots and the live step's formula."""

import re
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from ...scene.frame import Frame, Step
from ...scene.playhead import START, Playhead
from .. import theme
from ..stage import Stage
from ..widgets import Drawing, column, text_height, text_width, write_wrapped
from .base import Display, Take

if TYPE_CHECKING:
    from ..explore import ExplorePage

_ROUND_SECONDS = 0.8
_HEADING_SHARE = 0.27  # of the width


class Formula(Drawing):
    """Its height never depends on its words, so the plots stay still."""

    def __init__(self, zoom: float) -> None:
        super().__init__()
        self.zoom = zoom
        self.heading = self.text = ""
        self.setAccessibleName("Formula")
        self.setFixedHeight(round(56 * zoom))

    def show_steps(self, steps: tuple[Step, ...]) -> None:
        """Before the first step, it names those to come."""
        live = next((step for step in steps if step.is_live), None)
        if live:
            words = live.heading, _on_two_lines(live.formula)
        else:
            words = "The steps" * bool(steps), "  →  ".join(step.label for step in steps)
        if words != (self.heading, self.text):
            self.heading, self.text = words
            self.setAccessibleDescription(": ".join(words))
            self.update()

    def draw(self, painter: QPainter) -> None:
        colours, zoom = theme.palette(), self.zoom
        if not self.heading:
            return
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(colours.accent_soft))
        painter.drawRoundedRect(QRectF(self.rect()), 9 * zoom, 9 * zoom)
        inside = QRectF(self.rect()).adjusted(14 * zoom, 4 * zoom, -14 * zoom, -4 * zoom)
        left = inside.width() * _HEADING_SHARE
        if (
            max(text_width(line, 19 * zoom) for line in self.text.split("\n"))
            > inside.width() - left - 16 * zoom
        ):
            left = min(left, text_width(self.heading, 15 * zoom, strong=True) + 2)
        for rect, text, size, ink, is_strong in (
            (inside.adjusted(0, 0, left - inside.width(), 0), self.heading, 15 * zoom, colours.accent, True),
            (inside.adjusted(left + 16 * zoom, 0, 0, 0), self.text, 19 * zoom, colours.text, False),
        ):
            while size > 9 and text_height(text, rect.width(), size, is_strong) > rect.height() + 1:
                size -= 1
            spare = max(0.0, rect.height() - text_height(text, rect.width(), size, is_strong))
            write_wrapped(painter, rect.adjusted(0, spare / 2, 0, 0), text, size, ink, is_strong)


def _on_two_lines(formula: str) -> str:
    """The lines of a sum run on; further lines share the second."""
    first, *others = re.sub(r"\n(?=[+−] )", " ", formula).split("\n")
    return f"{first}\n{'  ·  '.join(others)}".strip()


class ExploreDisplay(Display):
    def __init__(self, page: "ExplorePage", zoom: float) -> None:
        super().__init__(page)
        self._page, self._session = page, page.session
        self.stage, self.formula = Stage(zoom), Formula(zoom)
        self.setLayout(column(self.stage, self.formula, spacing=round(8 * zoom)))
        self.stage.row_clicked.connect(page.stage.row_clicked)
        self.stage.place_clicked.connect(page.stage.place_clicked)

    def refresh(self) -> None:
        self._show(self._page.frame)

    def takes(self, first: int, last: int, by_round: bool) -> list[Take]:
        story = self._session.story
        takes = [] if first else [Take(lambda _: self._show(story.frame(START)), 0.0)]
        for index in range(max(first, 1) - 1, last):
            if by_round:
                takes.append(Take(partial(self._show_leap, index), _ROUND_SECONDS))
                continue
            for step in range(len(story.cues(index))):
                seconds = story.seconds(Playhead(index, step))
                takes.append(Take(partial(self._show_step, index, step), seconds))
        return takes

    def show_round(self, number: int | None, phase: str | None = None) -> None:
        story = self._session.story
        self._show(story.frame(story.find(number, phase)))

    def _show_step(self, index: int, step: int, fraction: float) -> None:
        self._show(self._session.story.frame(Playhead(index, step, fraction)))

    def _show_leap(self, index: int, fraction: float) -> None:
        story = self._session.story
        self._show(story.frame(Playhead(index, len(story.cues(index)) - 1, fraction), by_round=True))

    def _show(self, frame: Frame) -> None:
        self.stage.show_frame(frame, self._session.story.plane, self._session.experiment.view)
        self.formula.show_steps(frame.steps)
        self.share_view(self._page.stage.member.view, self.stage.member.view)
