"""The picture of a page, drawn without a window."""

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QImage

from ...scene.experiment import Experiment
from ..pages import make_page
from ..session import Session

_CHECK_MS = 20


def page_picture(experiment: Experiment, size: tuple[int, int]) -> QImage:
    """Waits until the page has finished its work."""
    owner, loop = QObject(), QEventLoop()
    session = Session(experiment, owner)
    failures: list[Exception] = []
    session.refused.connect(failures.append)
    page = make_page(experiment.page, session)
    check = QTimer(owner, interval=_CHECK_MS)

    def stop_if_done() -> None:
        if failures or (page.is_settled and session.is_settled):
            loop.quit()

    check.timeout.connect(stop_if_done)
    try:
        page.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        page.resize(*size)
        page.show()  # a page works only while it is seen
        check.start()
        loop.exec()
        if failures:
            raise failures[0]
        return page.picture(size)
    finally:
        check.stop()
        page.shut()
        session.close()
        page.close()
