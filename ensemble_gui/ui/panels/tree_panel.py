"""The member's node diagram: the whole tree small, and one neighbourhood large enough to read."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from ...algorithms.arrays import Floats
from ...algorithms.combining import winners
from ...algorithms.trees.forest import leaves_of
from ...algorithms.trees.tree import Tree
from ...scene.diagram import layout, node_inks, node_text
from ...scene.experiment import View
from ...scene.moment import Moment
from ...scene.palette import GREY
from ...scene.playhead import Playhead
from ...scene.story import Story
from ...scene.words import counted, exact, number
from .. import theme
from ..plots.sprites import Style, atlas, sprite_keys
from ..plots.surface import segments
from ..widgets import CENTRE, RIGHT, Drawing, text_height, write, write_wrapped
from .votes_panel import draw_shares

_EDGE = 12
_BOX = 84  # the height of a node's box
_LINK = 22
_MOST_IN_OVERVIEW = 3001
_layout = lru_cache(maxsize=2)(layout)


@dataclass(frozen=True)
class _Shown:
    moment: Moment
    splits: int
    focus: int


class TreePanel(Drawing):
    """Click a node to pick out its rectangle on the plot; click the plot to find a leaf here."""

    box_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Tree diagram. Up goes to the parent; comma and slash go to the children")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(330)
        self.picked: int | None = None
        self.boxes: dict[int, QRectF] = {}
        self._shown: _Shown | None = None
        self._probed: tuple[object, ...] = ()

    @property
    def tree(self) -> Tree:
        assert self._shown
        return self._shown.moment.tree

    def picked_box(self) -> tuple[float, float, float, float] | None:
        return self._shown.moment.box(self.picked) if self._shown and self.picked else None

    def show_tree(self, story: Story, playhead: Playhead, view: View) -> None:
        if not story.length or not story.cue_at(playhead)[1].has_tree:
            self._shown, self.picked = None, None
            self.update()
            return
        moment, splits = story.cue_at(playhead)[1], story.splits_shown(playhead)
        if not self._shown or moment.tree is not self.tree or (self.picked or 0) > 2 * splits:
            self.picked = None
        point = story.plane.probed(view)
        if (probed := (view.probe, view.row)) != self._probed:
            self._probed = probed
            self.picked = (
                None if point is None else int(leaves_of(moment.tree.after(splits), point[:, None])[0])
            )
        latest = int(moment.tree.split_nodes()[splits - 1]) if 0 < splits < moment.tree.splits else 0
        shown = _Shown(moment, splits, latest if self.picked is None else self.picked)
        if shown != self._shown:
            self._shown = shown
            self.update()

    def draw(self, painter: QPainter) -> None:
        if self._shown is None:
            rect = QRectF(self.rect()).adjusted(16, 0, -16, 0)
            write_wrapped(painter, rect, "The current member is not a tree.", 12, theme.palette().muted)
            return
        moment, colours = self._shown.moment, theme.palette()
        top = QRectF(_EDGE + 4, 0, self.width() - 2 * _EDGE - 8, 18)
        whose = f" for {moment.class_name(moment.part)}" if len(moment.round.record.models) > 1 else ""
        name = f"{moment.name}{whose}" if moment.run.planned_members > 1 else "The tree"
        write(
            painter,
            top,
            f"{name}: {counted(self._shown.splits + 1, 'leaf', 'leaves')}",
            13,
            colours.text,
            strong=True,
        )
        self._draw_overview(painter)
        self._draw_neighbourhood(painter)
        foot = QRectF(_EDGE, self.height() - 20, self.width() - 2 * _EDGE, 18)
        if moment.study.is_labelled:
            write(painter, foot, f"Outlined node: {self._measure()}", 12, colours.muted, CENTRE)

    def _measure(self) -> str:
        assert self._shown
        moment, node = self._shown.moment, self._shown.focus
        if "prune" not in moment.painter.phase_names:
            return f"{moment.criterion} {exact(moment.impurity(node))}"
        return "a leaf" if self._is_leaf(node) else f"gain {number(self.tree.gain[node])}"

    def _is_leaf(self, node: int) -> bool:
        assert self._shown
        return bool(self.tree.feature[node] < 0 or self.tree.left[node] > 2 * self._shown.splits)

    def _overview_rect(self) -> QRectF:
        return QRectF(_EDGE, 28, self.width() - 2 * _EDGE, self.height() - 28 - 2 * (_BOX + _LINK) - 62)

    def _overview_places(self) -> tuple[Floats, Floats]:
        places, rect = _layout(self.tree), self._overview_rect()
        pitch = min(56.0, rect.height() / max(1, int(places.depth.max())))
        return rect.x() + places.x * rect.width(), rect.y() + places.depth * pitch

    def _draw_overview(self, painter: QPainter) -> None:
        assert self._shown
        tree, colours = self.tree, theme.palette()
        x, y = self._overview_places()
        nodes = np.arange(min(2 * self._shown.splits + 1, _MOST_IN_OVERVIEW))
        parents = tree.split_nodes().repeat(2)[: len(nodes) - 1]
        path = np.array(tree.path(self._shown.focus))
        for above, below, pen in (
            (parents, nodes[1:], theme.pen(colours.faint)),
            (path[:-1], path[1:], theme.pen(colours.accent, 2.2)),
        ):
            if len(below):
                painter.setPen(pen)
                painter.drawPath(segments(x[above], y[above], x[below], y[below]))
        leaves = np.setdiff1d(nodes, parents)
        inks = node_inks(self._shown.moment)
        ink = np.take(inks, winners(tree.value[:, leaves])) if inks else np.full(len(leaves), GREY)
        diameter = np.full(len(leaves), min(10.0, max(3.0, 0.8 * self.width() / tree.leaves)))
        sprites = atlas(colours, self.devicePixelRatioF())
        sprites.draw(
            painter, sprite_keys(Style.FILLED, ink, diameter), x[leaves], y[leaves], np.ones(len(leaves))
        )
        painter.setPen(theme.pen(colours.accent, 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(QPointF(x[path[-1]], y[path[-1]]), 7, 7)

    def _draw_neighbourhood(self, painter: QPainter) -> None:
        """A node over its two children; a leaf is shown as one of those children."""
        assert self._shown
        tree, focus, colours = self.tree, self._shown.focus, theme.palette()
        path = tree.path(focus)
        path = path[:-1] if self._is_leaf(focus) and focus else path
        width, top = self.width() - 2 * _EDGE, self.height() - 2 * _BOX - _LINK - 24.0
        head = QRectF(_EDGE + width * 0.14, top, width * 0.72, _BOX)
        self.boxes = {path[-1]: head}
        if len(path) > 1:
            self.boxes[path[-2]] = above = QRectF(head.x(), top - 26, head.width(), 22)
            answer = "yes" if path[-1] == tree.left[path[-2]] else "no"
            write(
                painter,
                above,
                f"↑ {self._shown.moment.question(path[-2])}? {answer}",
                12,
                colours.accent,
                CENTRE,
            )
        self._draw_node(painter, path[-1])
        if self._is_leaf(path[-1]):
            return
        for side, answer in enumerate(("yes", "no")):
            child = int(tree.left[path[-1]]) + side
            box = QRectF(_EDGE + side * (width + 6) / 2, head.bottom() + _LINK, (width - 6) / 2, _BOX)
            self.boxes[child] = box
            start = QPointF(head.center().x() + (side - 0.5) * 30, head.bottom())
            painter.setPen(theme.pen(colours.faint, 1.4))
            painter.drawLine(start, QPointF(box.center().x(), box.top()))
            beside = QRectF(box.center().x() - 40 + 46 * side, head.bottom(), 34, _LINK - 2)
            write(painter, beside, answer, 11.5, colours.muted, *(() if side else (RIGHT,)))
            self._draw_node(painter, child)

    def _draw_node(self, painter: QPainter, node: int) -> None:
        assert self._shown
        colours, box, is_leaf = theme.palette(), self.boxes[node], self._is_leaf(node)
        text = node_text(self._shown.moment, node, is_leaf)
        painter.setPen(
            theme.pen(colours.accent, 2) if node == self._shown.focus else theme.pen(colours.border)
        )
        painter.setBrush(theme.colour(colours.card if is_leaf else colours.page))
        painter.drawRoundedRect(box, 7, 7)
        inside = box.adjusted(5, 3, -5, -9)
        title = min(32.0, text_height(text.title, inside.width(), 13, strong=True))
        above, below = inside.adjusted(0, 0, 0, title - inside.height()), inside.adjusted(0, title + 1, 0, 0)
        write_wrapped(painter, above, text.title, 13, colours.text, strong=True, centred=True)
        write_wrapped(painter, below, f"{text.size}\n{text.contents}", 11.5, colours.muted, centred=True)
        draw_shares(
            painter,
            QRectF(box.x() + 8, box.bottom() - 8, box.width() - 16, 4),
            text.shares,
            node_inks(self._shown.moment),
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._shown is None:
            return
        place = event.position()
        node = next((node for node, box in self.boxes.items() if box.contains(place)), None)
        if node is None and self._overview_rect().adjusted(-9, -9, 9, 9).contains(place):
            x, y = (along[: 2 * self._shown.splits + 1] for along in self._overview_places())
            node = int(np.hypot(x - place.x(), y - place.y()).argmin())
        self._pick(node)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._shown is None:
            return
        focus, key = self._shown.focus, event.key()
        if key == Qt.Key.Key_Up:
            self._pick(self.tree.path(focus)[-2:][0])
        elif key in (Qt.Key.Key_Comma, Qt.Key.Key_Down, Qt.Key.Key_Slash) and not self._is_leaf(focus):
            self._pick(int(self.tree.left[focus]) + (key == Qt.Key.Key_Slash))

    def _pick(self, node: int | None) -> None:
        self.picked = node
        self.box_changed.emit()
