"""The Edit menu."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from ..session import Session


def fill_edit_menu(menu: QMenu, session: Session, add: Callable[..., QAction]) -> None:
    undo = add(menu, "&Undo", session.undo, QKeySequence.StandardKey.Undo)
    redo = add(menu, "&Redo", session.redo, "Ctrl+Shift+Z", "Ctrl+Y")
    menu.addSeparator()
    edit = add(menu, "&Edit points", lambda: session.set_editing(not session.is_editing), "E")
    edit.setCheckable(True)
    add(menu, "&Draw on a blank page", session.start_drawing)

    def follow() -> None:
        undo.setEnabled(bool(session.history.past))
        redo.setEnabled(bool(session.history.future))
        edit.setChecked(session.is_editing)

    session.changed.connect(follow)
    follow()
