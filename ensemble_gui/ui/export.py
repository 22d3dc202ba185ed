"""Pictures, drawn by the widgets that draw the screen."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile, Qt
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QApplication, QWidget

from ..scene.experiment import View
from ..scene.frame import Frame
from ..scene.plane import Box
from ..scene.story import Story
from . import theme
from .stage import Stage
from .widgets import column, holding

# A picture is laid out as if it were at least this large, and then scaled to its size.
_LAYOUT_SIZE = (1000, 620)


def picture_of(
    content: QWidget, size: tuple[int, int], once_laid_out: Callable[[], None] | None = None
) -> QImage:
    """`content` is a widget made for the purpose, and is deleted afterwards."""
    density = min(size[0] / _LAYOUT_SIZE[0], size[1] / _LAYOUT_SIZE[1])
    page = holding(column(content, margins=16), "page")
    page.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    page.setFixedSize(round(size[0] / density), round(size[1] / density))
    page.show()
    QApplication.sendPostedEvents()
    if once_laid_out:
        once_laid_out()
        QApplication.sendPostedEvents()
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(theme.colour(theme.palette().page))
    image.setDevicePixelRatio(density)
    page.render(image)
    page.close()
    page.deleteLater()
    image.setDevicePixelRatio(1)
    return image


def picture(story: Story, frame: Frame, view: View, size: tuple[int, int], box: Box | None = None) -> QImage:
    stage = Stage()

    def fill() -> None:
        stage.show_frame(frame, story.plane, view)
        if box:
            stage.member.view.set_box(box)
        for card in (stage.member, stage.ensemble):
            card.reset.hide()
            card.view.is_patient = True

    return picture_of(stage, size, fill)


def require_png(path: Path) -> None:
    if path.suffix.lower() != ".png":
        raise ValueError(f"A picture is saved as .png, which {path.name} is not.")


def save_png(image: QImage, path: Path) -> None:
    """A failure leaves no partial file, and any file already there as it was."""
    file = QSaveFile(str(path))
    is_open = file.open(QIODevice.OpenModeFlag.WriteOnly)
    if not (is_open and QImageWriter(file, b"png").write(image) and file.commit()):
        raise ValueError(f"{path} could not be written: {file.errorString()}.")
