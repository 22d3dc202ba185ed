"""SVG and PDF, in which text stays text and points are shapes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from .canvas import Canvas

_DOTS_AN_INCH = 96  # so that 1280x720 is the size of a wide slide
_MAKER = "Ensemble Explorer"
# Those that follow Inter are narrower, so nothing overlaps where it is not installed.
_FAMILIES = "Inter, Helvetica, Arial, 'Liberation Sans', sans-serif"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def svg_of(canvas: Canvas, title: str) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.1 can clip
    generator.setOutputDevice(buffer)
    generator.setResolution(_DOTS_AN_INCH)
    generator.setSize(QSize(*canvas.size))
    generator.setViewBox(QRect(0, 0, *canvas.size))
    generator.setTitle(title)
    generator.setDescription(f"Made with {_MAKER}")
    with QPainter(generator) as painter:
        canvas.paint(painter)
    text = bytes(buffer.data().data()).decode(errors="replace")
    text = re.sub(r"<g [^>]*>\s*</g>\s*", "", text)  # Qt opens a group at every change of pen
    text = re.sub(r'(<[^<>]*font-family=")Inter"', rf'\1{_FAMILIES}"', text)
    return _NOT_XML.sub("\ufffd", text).encode()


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
