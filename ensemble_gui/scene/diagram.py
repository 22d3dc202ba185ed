"""A tree's node diagram: where its nodes go, and what is written on each."""

from dataclasses import dataclass

import numpy as np

from ..algorithms.arrays import Floats, Ints
from ..algorithms.combining import winners
from ..algorithms.trees.tree import Tree
from .moment import Moment
from .palette import GREY, YES
from .words import counted, dustless, number, short, signed, spoken_class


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


def node_inks(moment: Moment) -> tuple[int, ...]:
    """The ink of each of the tree's classes; none if it predicts a number."""
    if moment.round.labels is not None:
        return GREY, YES
    return (
        tuple(range(len(moment.tree.value))) if moment.has_classes and moment.round.residuals is None else ()
    )


def node_text(moment: Moment, node: int, is_leaf: bool) -> NodeText:
    tree, round_ = moment.tree, moment.round
    value, weight, rows = tree.value[:, node], float(tree.weight[node]), int(tree.rows[node])
    weights = round_.samples[moment.part].weights
    is_weighted = weights is not None and weights.dtype.kind == "f"
    scale = 0.0 if round_.residuals is None else float(np.abs(round_.residuals).sum())
    if sums := round_.node_sums(tree):
        size = f"{counted(rows, 'row')} · G {number(dustless(sums[0][node], scale), 3)} · H {number(sums[1][node], 3)}"
    elif weights is None:
        size = counted(rows, "row")
    elif is_weighted:
        size = f"{counted(rows, 'row')} · weight {short(weight)}"
    else:
        nouns = ("copy", "copies") if round_.draws is None else ("draw", "draws")
        size = f"{counted(round(weight), *nouns)} · {rows:,} distinct"
    asked = "" if is_leaf else f"{moment.question(node)}?"
    if not node_inks(moment):
        kind, answer = "mean", moment.plane.amount(value[0])
        if round_.residuals is not None:
            kind, answer = "correction", signed(dustless(value[0], scale))
        elif not moment.study.is_labelled:
            kind, answer = "path", number(value[0])
        return NodeText(asked or answer, size, f"{kind} {answer}", ())
    names = ("−1", "+1") if round_.labels is not None else moment.study.class_names
    amounts = [
        f"{number(value[label] * weight, 3) if is_weighted else f'{round(value[label] * weight):,}'} "
        f"{spoken_class(names[label], 10)}"
        for label in np.argsort(-value, kind="stable")
        if value[label]
    ]
    answer = spoken_class(names[int(winners(value[:, None])[0])])
    return NodeText(
        asked or answer, size, " + ".join(amounts[:4]) + " + …" * (len(amounts) > 4), tuple(value)
    )
