"""Offers back work that would otherwise be lost."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from ...data.wording import quoted
from ...scene.experiment import Experiment
from ...scene.files.opening import open_saved
from ..opener import Opener
from ..panels.banner import Banner
from .document import Document
from .recovery import Copy, abandoned_copy


class Rescuer(QObject):
    """Its own banner stays up through other messages. A dismissed offer is made again at the next start."""

    def __init__(self, opener: Opener, document: Document) -> None:
        super().__init__(document)
        self._opener, self._document = opener, document
        self.banner = Banner()
        self._offered: Copy | None = None
        self._seen: set[Path] = set()

    def offer_next(self) -> None:
        self._offered = copy = abandoned_copy(lambda path: path not in self._seen)
        if copy:
            self._seen.add(copy.path)
            self._offer(
                copy,
                f"Unsaved work on {quoted(copy.name)} was left by a crash at {copy.time:%H:%M on %Y-%m-%d}.",
            )

    def close(self) -> None:
        if self._offered:
            self._offered.release()

    def _offer(self, copy: Copy, message: str) -> None:
        self.banner.say(
            message, [("Restore", partial(self._load, copy)), ("Discard", partial(self._discard, copy))]
        )

    def _load(self, copy: Copy) -> None:
        def take(saved: Experiment) -> None:
            self.banner.show()  # in case the user cancels the question
            self._document.guard(partial(self._restore, copy, saved))

        def explain(error: Exception) -> None:
            self._offer(copy, f"The unsaved work could not be restored: {error}")

        self._opener.errand.start("Restoring", open_saved, copy.path, take=take, fail=explain)

    def _restore(self, copy: Copy, saved: Experiment) -> None:
        if self._opener.restore(saved):
            self.banner.hide()
            self._document.take_over(copy)
            self.offer_next()

    def _discard(self, copy: Copy) -> None:
        copy.discard()
        self.offer_next()
