"""A tree's node diagram: where its nodes go, and what is written on each."""

from dataclasses import dataclass

import numpy as np

from ..algorithms.arrays import Floats, Ints
from ..algorithms.combining import winners
from ..algorithms.trees.tree import Tree
from .moment import Moment
from .words import clipped, counted, number, short, signed


@dataclass(frozen=True, eq=False)
class Layout:
    x: Floats  # from 0 to 1, each node midway between its children
    depth: Ints
    leaves: Ints  # below each node


def layout(tree: Tree) -> Layout:
    levels = [np.zeros(1, dtype=np.intp)]
    while len(inner := levels[-1][tree.feature[levels[-1]] >= 0]):
        levels[-1] = inner
        levels.append(np.concatenate([tree.left[inner], tree.left[inner] + 1]))
    parents = levels[:-1]
    leaves = np.ones(tree.size, dtype=np.intp)
    for inner in reversed(parents):
        leaves[inner] = leaves[tree.left[inner]] + leaves[tree.left[inner] + 1]
    first, depth = np.zeros(tree.size), np.zeros(tree.size, dtype=np.intp)
    for below, inner in enumerate(parents, 1):
        left = tree.left[inner]
        first[left], first[left + 1] = first[inner], first[inner] + leaves[left]
        depth[left] = depth[left + 1] = below
    x = (first + 0.5) / tree.leaves
    for inner in reversed(parents):
        x[inner] = (x[tree.left[inner]] + x[tree.left[inner] + 1]) / 2
    return Layout(x, depth, leaves)


@dataclass(frozen=True)
class NodeText:
    title: str  # its question, or a leaf's answer
    size: str
    contents: str
    shares: tuple[float, ...]  # of each class; empty for a number


def predicts_classes(moment: Moment) -> bool:
    return moment.has_classes and moment.round.residuals is None


def node_text(moment: Moment, node: int, is_leaf: bool) -> NodeText:
    tree = moment.tree
    value, weight, rows = tree.value[:, node], float(tree.weight[node]), int(tree.rows[node])
    is_weighted = moment.round.weights_before is not None and moment.round.counts is None
    if is_weighted:
        size = f"{counted(rows, 'row')} · weight {short(weight)}"
    elif moment.round.counts is not None:
        size = f"{counted(round(weight), 'draw')} · {rows:,} distinct"
    else:
        size = counted(rows, "row")
    if not predicts_classes(moment):
        is_step = moment.round.residuals is not None
        answer = signed(value[0]) if is_step else moment.plane.amount(value[0])
        contents = f"{'correction' if is_step else 'mean'} {answer}"
        return NodeText(answer if is_leaf else f"{moment.question(node)}?", size, contents, ())
    present = [label for label in np.argsort(-value, kind="stable") if value[label]]
    amounts = [
        f"{number(value[label] * weight, 3) if is_weighted else f'{round(value[label] * weight):,}'} "
        f"{clipped(moment.class_name(label), 10)}"
        for label in present
    ]
    title = moment.class_name(int(winners(value[:, None])[0])) if is_leaf else f"{moment.question(node)}?"
    return NodeText(title, size, " + ".join(amounts), tuple(value))
