"""The controls of the Explore page's timeline, which has phases within its rounds."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from ...scene.frame import Frame
from ...scene.phases import PHASES
from ...scene.playhead import START, Playhead
from ..page import Page
from ..widgets import Chips, Picker, row
from .play_bar import PICKER_WIDTH, PlayBar, speed_picker

# With less room than this for a round, scrubbing goes by whole rounds.
_PIXELS_FOR_PHASES = 24


class Transport(PlayBar):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._player = player = page.session.player
        self._phase_names: list[str] = []
        self.phases = Chips()
        self.phases.chosen.connect(self._choose_phase)
        self.scrubber.dragged.connect(self._scrub)
        self.scrubber.released.connect(self._settle)
        self.stride = Picker("Step size", [("By phase", False), ("By round", True)])
        self.stride.picked.connect(self._set_stride)
        self.stride.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.stride.setFixedWidth(PICKER_WIDTH)
        self.speed = speed_picker(None, lambda speed: setattr(player, "speed", speed))
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(12, 10, 12, 6)
        self._grid.setVerticalSpacing(6)
        self._grid.setColumnStretch(1, 1)
        self._grid.addLayout(self.buttons, 0, 0)
        self._grid.addLayout(row(self.scrubber, self.stride, self.speed, spacing=6), 2, 0, 1, 2)
        self._is_stacked: bool | None = None
        self._place_phases()

    def show_frame(self, frame: Frame) -> None:
        player, story = self._player, self._player.story
        playhead, upcoming = player.playhead, player.upcoming()
        self.show_buttons(
            (self._next_text(upcoming), upcoming is not None),
            is_playing=player.is_playing,
            can_play=bool(story.length) or story.study.is_training,
            has_earlier=playhead != START,
            has_later=upcoming is not None,
        )
        self._phase_names = [step.phase for step in frame.steps]
        self.phases.set_names([step.label for step in frame.steps])
        self.phases.light(next((index for index, step in enumerate(frame.steps) if step.is_live), None))
        self._place_phases()
        steps = len(story.cues(playhead.round)) if story.length else 1
        self.scrubber.show_position(
            playhead.round + (playhead.step + playhead.fraction) / steps, story.length, story.planned
        )

    def _next_text(self, upcoming: Playhead | None) -> str:
        """The step after the one being shown."""
        player, story = self._player, self._player.story
        if upcoming is not None and player.playhead != START and player.playhead.fraction < 1:
            upcoming = story.following(upcoming)
        if upcoming is None:
            return "Next"
        if player.by_round:
            return f"Next: {story.unit.lower()} {upcoming.round + 1:,}"
        return f"Next: {PHASES[story.cues(upcoming.round)[upcoming.step].phase].label.lower()}"

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_phases()

    def _place_phases(self) -> None:
        """Beside the buttons if there is room, and otherwise under them."""
        needed = sum(button.sizeHint().width() + 2 for button in self.phases.buttons)
        is_stacked = needed > self.width() - 385
        if is_stacked != self._is_stacked:
            self._is_stacked = is_stacked
            place = (
                (1, 0, 1, 2, Qt.AlignmentFlag.AlignLeft)
                if is_stacked
                else (0, 1, 1, 1, Qt.AlignmentFlag.AlignRight)
            )
            self._grid.addWidget(self.phases, *place)

    def _choose_phase(self, index: int) -> None:
        self._player.seek_phase(self._phase_names[index])

    def _set_stride(self, by_round: bool) -> None:
        self._player.by_round = by_round
        self._player.moved.emit()

    def _scrub(self, position: float) -> None:
        player, story = self._player, self._player.story
        if player.by_round or self.scrubber.width() < _PIXELS_FOR_PHASES * story.planned:
            player.seek(Playhead.after_round(round(position) - 1) if round(position) else START)
        elif position >= story.length:
            player.seek(Playhead.after_round(max(0, story.length - 1)))
        else:
            step, fraction = divmod(position % 1 * len(story.cues(int(position))), 1)
            player.seek(Playhead(int(position), int(step), fraction))

    def _settle(self) -> None:
        if self._player.playhead != START and self._player.playhead.fraction < 1:
            self._player.seek(replace(self._player.playhead, fraction=1.0))
