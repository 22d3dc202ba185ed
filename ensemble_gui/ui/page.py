"""What the window asks of each of its pages."""

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from .session import Session


class Page(QWidget):
    """A page is made when first opened. Its own state lives in the experiment, under its name.

    A page that has no timeline ignores the timeline's keys.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def toggle(self) -> None:
        """Play or pause."""

    def forward(self) -> None:
        """The next step."""

    def back(self) -> None:
        """The step before."""

    def to_start(self) -> None:
        """The start of the timeline."""

    def to_end(self) -> None:
        """The end of the timeline."""

    def zoom_view(self, factor: float) -> None:
        """Magnify the plots."""

    def reset_view(self) -> None:
        """Show the whole of the plots."""

    @property
    def is_settled(self) -> bool:
        """Whether everything shown is finished and current."""
        return self.session.is_settled

    def picture(self, size: tuple[int, int]) -> QImage:
        """What the page shows, without its controls."""
        raise NotImplementedError

    def shut(self) -> None:
        """Stop its timers and workers, as the window is closing."""
