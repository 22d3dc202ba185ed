"""A comparison as a picture, drawn by the board that draws the screen."""

from PySide6.QtGui import QImage

from ...scene.compare.race import Race
from ...scene.experiment import View
from ...scene.plane import Box
from ..export import picture_of
from .board import Board

# Two rows of cards need smaller type than the explorer's one.
_ZOOM = 0.8


def picture(race: Race, position: float, view: View, size: tuple[int, int], box: Box | None = None) -> QImage:
    board = Board(_ZOOM)
    board.show_race(race)

    def fill() -> None:
        board.show_heat(race, race.heat(position, view), view)
        if box:
            board.set_box(box)
        for slot in (*board.slots, board.differences):
            slot.card.reset.hide()
            slot.card.view.is_patient = True

    return picture_of(board, size, fill)
