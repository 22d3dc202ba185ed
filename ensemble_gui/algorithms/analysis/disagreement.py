"""How far several models' predictions differ."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ..arrays import Floats
from ..combining import winners
from ..trees.painting import Patchwork


def disagreement(outcomes: Sequence[Floats], has_classes: bool) -> Floats:
    """At each point of `outcomes[model][width, ...]`: the share of the pairs of models that name different
    classes, or for regression the highest prediction less the lowest."""
    if not has_classes:
        gap: Floats = np.ptp([outcome[0] for outcome in outcomes], axis=0)
        return gap
    pairs = combinations([winners(outcome) for outcome in outcomes], 2)
    share: Floats = np.mean([first != second for first, second in pairs], axis=0)
    return share


def disagreement_map(maps: Sequence[Patchwork], has_classes: bool) -> Patchwork:
    """For maps of one grid, each divided into cells of its own."""
    # Cell numbers never fall along the grid, so their sum changes just where any of them does.
    _, rows, row_of = np.unique(np.sum([one.row_of for one in maps], axis=0), True, True)
    _, columns, column_of = np.unique(np.sum([one.column_of for one in maps], axis=0), True, True)
    cells = [one.cells.take(one.column_of[columns], axis=2).take(one.row_of[rows], axis=1) for one in maps]
    return Patchwork(disagreement(cells, has_classes)[None], row_of, column_of)
