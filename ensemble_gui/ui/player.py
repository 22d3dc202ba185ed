"""Moves the playhead through a story."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from ..scene.frame import Frame
from ..scene.playhead import END, START, Playhead
from ..scene.story import Story
from .frame_timer import FrameTimer

_READING_SECONDS = 1.3  # the pause after each step while playing
_ROUND_SECONDS = 0.8  # a whole round, when going by rounds
# With no speed chosen, play gathers pace: each of these rounds by phase, and then by whole rounds.
_OPENING_PACES = (1.0, 1.8, 3.2)
_FASTEST_PACE = 6.0


class Player(QObject):
    moved = Signal()

    def __init__(self, story: Story, playhead: Playhead, parent: QObject) -> None:
        super().__init__(parent)
        self.story = story
        self.wish = playhead  # kept as it is while a shorter or unfinished run cannot grant it
        self.speed: float | None = None
        self.by_round = False
        self.is_playing = False
        self._leaps = False
        self._pause_left = 0.0
        self._rounds_played = 0
        self._timer = FrameTimer(self.advance, self)

    @property
    def playhead(self) -> Playhead:
        return self.story.clamp(self.wish)

    @property
    def is_moving(self) -> bool:
        return self._timer.isActive()

    def frame(self) -> Frame:
        return self.story.frame(self.wish, self._leaps)

    def upcoming(self) -> Playhead | None:
        """The step that Next would finish or begin, at its outset."""
        playhead = self.playhead
        if not self.story.length:
            return None
        return replace(playhead, fraction=0.0) if playhead.fraction < 1 else self.story.following(playhead)

    def set_story(self, story: Story) -> None:
        self.story = story
        self.moved.emit()

    def seek(self, playhead: Playhead) -> None:
        self.is_playing = self._leaps = False
        self._timer.stop()
        self._go(playhead)
        self.moved.emit()

    def seek_phase(self, name: str) -> None:
        self.seek(self.story.nearest(name, self.playhead))

    def toggle(self) -> None:
        if self.is_playing:
            self.is_playing = False
            self._timer.stop()
            self.moved.emit()
        elif self.story.length or self.story.study.is_training:
            if self.upcoming() is None and not self.story.study.is_training:
                self.wish = START
            self.is_playing, self._pause_left, self._rounds_played = True, 0.0, 0
            self._run()

    def forward(self) -> None:
        """Finish the step under way, or else play the next."""
        playhead = self.playhead
        if playhead != START and playhead.fraction < 1:
            self.seek(replace(playhead, fraction=1.0))
            return
        self.is_playing = False
        if self._begin_next():
            self._run()
        else:
            self.seek(self.wish)

    def back(self) -> None:
        playhead = self.playhead
        self.seek(self.story.preceding(replace(playhead, step=0) if self.by_round else playhead))

    def advance(self, seconds: float) -> None:
        """Let this much time pass."""
        while seconds > 0 and self.is_moving:
            playhead, pace = self.playhead, self._pace()
            if playhead != START and playhead.fraction < 1:
                duration = (_ROUND_SECONDS if self._leaps else self.story.seconds(playhead)) / pace
                self._go(replace(playhead, fraction=min(1.0, playhead.fraction + seconds / duration)))
                seconds -= (1 - playhead.fraction) * duration
                self._pause_left = 0.0 if self._leaps else _READING_SECONDS / pace
            elif not self.is_playing:
                break
            elif self._pause_left > 0:
                self._pause_left, seconds = self._pause_left - seconds, seconds - self._pause_left
            elif not self._begin_next():
                self.is_playing = self.story.study.is_training
                break
        if not self.is_playing and (self.playhead.fraction >= 1 or not self.story.length):
            self._timer.stop()
        self.moved.emit()

    def _begin_next(self) -> bool:
        upcoming = self.upcoming()
        if upcoming is None:
            return False
        self._rounds_played += upcoming.round > self.playhead.round
        has_gathered_pace = (
            self.is_playing and self.speed is None and self._rounds_played >= len(_OPENING_PACES)
        )
        self._leaps = self.by_round or has_gathered_pace
        if self._leaps:
            upcoming = self.story.clamp(Playhead.after_round(upcoming.round))
        self.wish = replace(upcoming, fraction=1e-9)
        return True

    def _pace(self) -> float:
        if self.speed is not None or not self.is_playing:
            return self.speed or 1.0
        if self._leaps:
            return min(_FASTEST_PACE, 1 + 0.15 * self._rounds_played)
        return _OPENING_PACES[min(self._rounds_played, len(_OPENING_PACES) - 1)]

    def _go(self, playhead: Playhead) -> None:
        """The end of a round stays its end under another method, and the end of a run stays the end."""
        story, granted = self.story, self.story.clamp(playhead)
        if granted.fraction >= 1 and playhead.round == granted.round:
            following = story.following(granted)
            if following is None and not story.study.is_training:
                playhead = END
            elif following is None or following.round > granted.round:
                playhead = Playhead.after_round(granted.round)
        self.wish = playhead

    def _run(self) -> None:
        self._timer.run()
        self.moved.emit()
