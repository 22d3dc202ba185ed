"""The display of a page that has no plots."""

from .. import theme
from ..page import Page
from ..widgets import CENTRE, column, label
from .base import Display

_MESSAGE = "This page has no plots to show; open a lesson or another page first."


class NoDisplay(Display):
    def __init__(self, page: Page, zoom: float) -> None:
        super().__init__(page)
        words = label(_MESSAGE, wraps=True)
        words.setFont(theme.font(19 * zoom))
        words.setAlignment(CENTRE)
        self.setLayout(column(words))

    def refresh(self) -> None:
        """Nothing changes."""

    def require_content(self) -> None:
        raise ValueError(_MESSAGE)
