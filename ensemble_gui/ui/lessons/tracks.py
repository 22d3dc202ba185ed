"""Each page's timeline, in the terms that a lesson uses for all of them."""

import math
from typing import TYPE_CHECKING, cast

from ...scene.lessons.screens import after, count_of
from ...scene.playhead import END, Playhead
from ..page import Page

if TYPE_CHECKING:
    from ..compare.page import ComparePage
    from ..labs.page import LabsPage


class Track:
    """That of a page with no timeline."""

    def __init__(self, page: Page) -> None:
        self.page = page

    @property
    def is_ready(self) -> bool:
        """Whether the timeline has its full length."""
        return True

    @property
    def is_stepping(self) -> bool:
        return False

    @property
    def place(self) -> Playhead:
        return END

    def clamp(self, place: Playhead) -> Playhead:
        return END

    def seek(self, place: Playhead) -> None:
        """Stop there."""


class _Explore(Track):
    @property
    def is_ready(self) -> bool:
        return self.page.session.is_settled

    @property
    def is_stepping(self) -> bool:
        return self.page.session.player.is_moving

    @property
    def place(self) -> Playhead:
        return self.page.session.player.playhead

    def clamp(self, place: Playhead) -> Playhead:
        return self.page.session.story.clamp(place)

    def seek(self, place: Playhead) -> None:
        self.page.session.player.seek(place)


class _Compare(Track):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._referee, self._timeline = cast("ComparePage", page).referee, cast("ComparePage", page).timeline

    @property
    def is_ready(self) -> bool:
        return self._referee.is_current and not self._timeline.is_growing

    @property
    def is_stepping(self) -> bool:
        return self._timeline.is_moving

    @property
    def place(self) -> Playhead:
        return after(math.ceil(self._timeline.position))

    def clamp(self, place: Playhead) -> Playhead:
        return min(max(place, after(1)), after(self._timeline.length))

    def seek(self, place: Playhead) -> None:
        self._timeline.seek(count_of(place))


class _Lab(Track):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._clock = cast("LabsPage", page).clock

    @property
    def is_ready(self) -> bool:
        return self.page.is_settled

    @property
    def is_stepping(self) -> bool:
        return self._clock.is_moving

    @property
    def place(self) -> Playhead:
        return after(math.ceil(self._clock.position))

    def clamp(self, place: Playhead) -> Playhead:
        return min(place, after(self._clock.steps))

    def seek(self, place: Playhead) -> None:
        count = count_of(place)
        self._clock.seek(math.inf if count is None else count)


def track_of(page: Page) -> Track:
    kinds = {"explore": _Explore, "compare": _Compare, "labs": _Lab}
    return kinds.get(page.session.experiment.page, Track)(page)
