"""Small widgets in the application's style. Text given to any of them is shown as typed, never as markup."""

import html
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QKeySequence, QPainter, QPaintEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListView,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from . import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop

Margins = int | tuple[int, int, int, int]
Box = TypeVar("Box", bound=QBoxLayout)


def row(*items: QWidget | QLayout | None, spacing: int = 8, margins: Margins = 0) -> QHBoxLayout:
    """None is a stretch."""
    return _filled(QHBoxLayout(), items, spacing, margins)


def column(*items: QWidget | QLayout | None, spacing: int = 8, margins: Margins = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def _filled(box: Box, items: Sequence[QWidget | QLayout | None], spacing: int, margins: Margins) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for item in items:
        if item is None:
            box.addStretch()
        elif isinstance(item, QWidget):
            box.addWidget(item)
        else:
            box.addLayout(item)
    return box


def holding(layout: QLayout, name: str = "") -> QFrame:
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()


def tooltip(text: str) -> str:
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def with_native_keys(text: str) -> str:
    """On macOS, Ctrl+ is ⌘."""
    command = QKeySequence("Ctrl+A").toString(QKeySequence.SequenceFormat.NativeText)
    return text.replace("Ctrl+", command.removesuffix("A"))


def label(text: str = "", role: str = "", wraps: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wraps)
    if wraps:
        made.setMinimumWidth(1)  # a long unbroken name must not widen its panel
    return made


def write(
    painter: QPainter, rect: QRectF, text: str, size: float, ink: str, align: Any = LEFT, strong: bool = False
) -> None:
    """One line, set a little smaller if that makes it fit, and otherwise cut short."""
    text = " ".join(text.splitlines())
    for shrunk in (size, size * 0.92, size * 0.84):
        metrics = QFontMetricsF(font := theme.font(shrunk, strong))
        if metrics.horizontalAdvance(text) <= rect.width():
            break
    else:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.setFont(font)
    painter.setPen(theme.colour(ink))
    painter.drawText(rect, align, text)


def text_width(text: str, size: float, strong: bool = False) -> float:
    return QFontMetricsF(theme.font(size, strong)).horizontalAdvance(text)


def text_height(text: str, width: float, size: float, strong: bool = False) -> float:
    return (
        QFontMetricsF(theme.font(size, strong)).boundingRect(QRectF(0, 0, width, 1e4), WRAPPED, text).height()
    )


def write_wrapped(
    painter: QPainter,
    rect: QRectF,
    text: str,
    size: float,
    ink: str,
    strong: bool = False,
    centred: bool = False,
) -> None:
    """Several lines, set as much smaller as it takes to fit."""
    while size > 9 and text_height(text, rect.width(), size, strong) > rect.height() + 1:
        size -= 1
    painter.setFont(theme.font(size, strong))
    painter.setPen(theme.colour(ink))
    painter.drawText(rect, WRAPPED | Qt.AlignmentFlag.AlignHCenter if centred else WRAPPED, text)


class Drawing(QWidget):
    """A widget that paints itself."""

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)


class Button(QPushButton):
    """Space belongs to the timeline, so Enter presses a focused button; a click leaves the focus alone."""

    def __init__(
        self, text: str, action: Callable[[], object] | None = None, role: str = "", icon: str = ""
    ) -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._icon = ""
        self.show_as(text, icon)
        if action:
            self.clicked.connect(lambda: action())

    def show_as(self, text: str, icon: str = "") -> None:
        self.setAccessibleName(text)
        if self.property("role") in ("icon", "quiet", "tile"):
            self.setToolTip(tooltip(with_native_keys(text)))
        else:
            self.setText(" " * bool(icon) + text.replace("&", "&&"))  # Qt sets text hard against an icon
        if icon != self._icon:
            self._icon = icon
            self._paint_icon()

    def set_role(self, role: str) -> None:
        if role != self.property("role"):
            self.setProperty("role", role)
            self.style().polish(self)
            self._paint_icon()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._paint_icon()
        super().changeEvent(event)

    def _paint_icon(self) -> None:
        if self._icon:
            is_primary = self.property("role") == "primary"
            self.setIcon(theme.icon(self._icon, theme.palette().on_accent if is_primary else None))


class Chips(QWidget):
    """A row of choices, at most one of them lit."""

    chosen = Signal(int)

    def __init__(self, names: Sequence[str] = ()) -> None:
        super().__init__()
        self.buttons: list[Button] = []
        self._row = row(spacing=2)
        self.setLayout(self._row)
        self.set_names(names)

    def set_names(self, names: Sequence[str]) -> None:
        if list(names) == [button.accessibleName() for button in self.buttons]:
            return
        clear(self._row)
        self.buttons = [Button(name, role="chip") for name in names]
        for index, button in enumerate(self.buttons):
            button.setCheckable(True)
            button.clicked.connect(lambda _=False, index=index: self._choose(index))
            self._row.addWidget(button)

    def light(self, lit: int | None) -> None:
        for index, button in enumerate(self.buttons):
            button.setChecked(index == lit)

    def _choose(self, index: int) -> None:
        self.light(index)
        self.chosen.emit(index)


class Picker(QComboBox):
    """A list of (label, value). An entry whose value is HEADING only names a group."""

    HEADING = object()
    picked = Signal(object)

    def __init__(self, name: str, entries: Sequence[tuple[str, Any]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setView(QListView())
        self.setMaxVisibleItems(28)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._entries: list[tuple[str, Any]] = []
        self.set_entries(entries)
        self.activated.connect(lambda index: self.picked.emit(self._entries[index][1]))

    def set_entries(self, entries: Sequence[tuple[str, Any]]) -> None:
        if list(entries) == self._entries:
            return
        self._entries = list(entries)
        self.clear()
        self.addItems([text for text, _ in entries])
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        for index, (_, value) in enumerate(entries):
            if value is self.HEADING:
                model.item(index).setFlags(Qt.ItemFlag.NoItemFlags)
                model.item(index).setFont(theme.font(11, strong=True))

    @property
    def value(self) -> Any:
        return self._entries[self.currentIndex()][1]

    def select(self, value: Any) -> None:
        self.setCurrentIndex(next((i for i, entry in enumerate(self._entries) if entry[1] == value), -1))

    def describe(self, value: Any, text: str) -> None:
        index = [entry[1] for entry in self._entries].index(value)
        self.setItemData(index, tooltip(text), Qt.ItemDataRole.ToolTipRole)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change its settings
