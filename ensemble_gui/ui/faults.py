"""What happens to an error that nobody expected."""

import math
import platform
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer, qVersion

from .panels.banner import Banner

_ECHO_SECONDS = 1.0


@contextmanager
def contained() -> Iterator[None]:
    """Decorates a plot's paint or event handler, since PySide can crash on an exception that leaves one."""
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)


class Faults(QObject):
    """An exception hook that puts each fault on the banner once, however many frames repeat it."""

    def __init__(self, banner: Banner) -> None:
        super().__init__(banner)
        self._banner = banner
        self._last_seen: dict[tuple[object, ...], float] = {}
        self._dismissed = -math.inf
        banner.installEventFilter(self)

    def report(self, kind: type[BaseException], error: BaseException, _: object) -> None:
        frames, now = traceback.extract_tb(error.__traceback__), time.monotonic()
        place = kind, *((frame.filename, frame.lineno) for frame in frames[-1:])
        seen, self._last_seen[place] = self._last_seen.get(place), now
        # Dismissing the banner repaints the window, which raises a fault in a paint again.
        if seen is not None and now - max(seen, self._dismissed) < _ECHO_SECONDS:
            return
        system = f"Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"
        details = "".join(traceback.format_exception(error)) + system
        # Later, since the layout must not change in the middle of a paint.
        QTimer.singleShot(0, self, partial(self._banner.report, RuntimeError(details)))
        print(details, file=sys.stderr)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self._dismissed = time.monotonic()
        return False
