"""Drawing a member's sample, row by row."""

import math
from dataclasses import replace

import numpy as np

from ...algorithms.arrays import Ints
from ..frame import Gauge, Plot
from ..moment import Moment, Phase
from ..painter import hints
from ..words import counted, percent, raised


def drawn_so_far(moment: Moment, progress: float) -> Ints:
    """The first draws can be followed one by one; the rest come ever faster."""
    draws = moment.round.draws
    assert draws is not None
    return draws if progress >= 1 else draws[: int(2 * (len(draws) / 2 + 1) ** progress) - 2]


def counts_of(moment: Moment, draws: Ints) -> Ints:
    return np.bincount(draws, minlength=moment.study.rows)


def with_counts(plot: Plot, counts: Ints) -> Plot:
    """Left-out points go hollow, and repeats grow and show their count."""
    size = np.where(counts > 1, np.sqrt(counts) * 1.12, 1.0)
    marks = replace(plot.marks, hollow=(counts == 0).astype(np.float64), digit=counts, size=size)
    return replace(plot, marks=marks, hint=hints("hollow: left out · digit: times drawn"))


class Draw(Phase):
    label = "Draw"
    lead_in = 0.12

    def seconds(self, moment: Moment) -> float:
        return 3.6

    def heading(self, moment: Moment) -> str:
        return f"Draw {counted(len(drawn_so_far(moment, 1)), 'point')}, with replacement"

    def rule(self, moment: Moment) -> str:
        return "distinct share ≈ 1 − (1 − 1/n)ⁿ"

    def working(self, moment: Moment, progress: float) -> str:
        rows, draws = moment.study.rows, len(drawn_so_far(moment, 1))
        distinct = _distinct(moment, progress)
        return (
            f"distinct: {distinct:,} of {rows:,} = {percent(distinct / rows)}\n"
            f"expected: 1 − (1 − 1/{rows}){raised(draws)} = {percent(_expected(moment))}\n"
            f"as n grows: {percent(1 - math.exp(-draws / rows))}"
        )

    def caption(self, moment: Moment, progress: float) -> str:
        rows, total = moment.study.rows, len(drawn_so_far(moment, 1))
        draws, distinct = len(drawn_so_far(moment, progress)), _distinct(moment, progress)
        if progress < 1:
            return (
                f"Draw {draws:,} of {total:,}, putting each point back: "
                f"{counted(distinct, 'different point')} so far, and {counted(draws - distinct, 'repeat')}."
            )
        return (
            f"{counted(total, 'draw')} picked {distinct:,} of the {counted(rows, 'point')} "
            f"({percent(distinct / rows)}) and left {rows - distinct:,} out."
        )

    def member(self, moment: Moment, plot: Plot, progress: float) -> Plot:
        draws = drawn_so_far(moment, progress)
        share, expected = _distinct(moment, progress) / moment.study.rows, _expected(moment)
        return replace(
            with_counts(plot, counts_of(moment, draws)),
            title=f"Bootstrap sample {moment.round.index + 1}",
            gauge=Gauge(share, f"{percent(share)} distinct", expected, f"expected {percent(expected)}"),
            spotlight=int(draws[-1]) if len(draws) and progress < 1 else None,
        )


def _distinct(moment: Moment, progress: float) -> int:
    return int(np.count_nonzero(counts_of(moment, drawn_so_far(moment, progress))))


def _expected(moment: Moment) -> float:
    return 1 - (1 - 1 / moment.study.rows) ** len(drawn_so_far(moment, 1))
