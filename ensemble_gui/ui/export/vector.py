"""SVG and PDF, in which text stays text and points are shapes."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter, QPicture
from PySide6.QtSvg import QSvgGenerator

from .canvas import Canvas
from .svg import portable

_DOTS_AN_INCH = 96  # so that 1280x720 is the size of a wide slide
_MAKER = "Ensemble Explorer"


def svg_of(canvas: Canvas, title: str) -> bytes:
    # Widgets drawn straight to an SVG get their clips in the wrong place, so they are recorded first.
    recording = QPicture()
    with QPainter(recording) as painter:
        canvas.paint(painter)
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.1 can clip
    generator.setOutputDevice(buffer)
    generator.setResolution(recording.logicalDpiX())
    generator.setSize(QSize(*canvas.size))
    generator.setViewBox(QRect(0, 0, *canvas.size))
    generator.setTitle(title)
    generator.setDescription(f"Made with {_MAKER}")
    with QPainter(generator) as painter:
        recording.play(painter)
    return portable(bytes(buffer.data().data()), canvas.size)


class Handout:
    def __init__(self, writer: QPdfWriter, painter: QPainter) -> None:
        self._writer, self._painter = writer, painter
        self.pages = 0

    def add(self, canvas: Canvas) -> None:
        if self.pages:
            self._writer.newPage()
        self.pages += 1
        canvas.paint(self._painter)


@contextmanager
def handout(file: BinaryIO, size: tuple[int, int], title: str) -> Iterator[Handout]:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DOTS_AN_INCH)
    inches = QSizeF(*size) / _DOTS_AN_INCH
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator(_MAKER)
    with QPainter(writer) as painter:
        yield Handout(writer, painter)
    file.write(buffer.data().data())
