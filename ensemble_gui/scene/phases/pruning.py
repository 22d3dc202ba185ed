"""Newton boosting's pruning of splits that gain too little."""

from dataclasses import replace

import numpy as np

from ...algorithms.arrays import Floats
from ..frame import Line, Plot, Stroke
from ..maps import TreeMap
from ..moment import Cue, Moment, Phase
from ..painter import hints
from ..words import counted, number
from .fitting import leaves_text
from .residuals import (
    has_many_trees,
    round_look,
    with_all_trees,
)

_MOST_PRUNED_SHOWN = 60


class Prune(Phase):
    label = "Prune"

    def heading(self, moment: Moment) -> str:
        return "Prune splits that gain too little"

    def rule(self, moment: Moment) -> str:
        return f"gain = Σ G²/(H + λ) of the sides − the node's; keep if ≥ γ = {number(self._gamma(moment))}"

    def working(self, moment: Moment, progress: float) -> str:
        gains = self._gains(moment)[0]
        spread = f"gains from {number(gains.min())} to {number(gains.max())}" if len(gains) else "no splits"
        return f"{self.rule(moment)}\n{spread}"

    def caption(self, moment: Moment, progress: float) -> str:
        (gains, lost), gamma = self._gains(moment), number(self._gamma(moment))
        if not len(gains):
            return "No split gained anything, so there is nothing to prune."
        if len(lost):
            removed = f"{len(lost):,} of the {counted(len(gains), 'split')}"
            return f"Pruning removes {removed}, for gaining less than γ = {gamma}."
        if gains.min() < self._gamma(moment):
            return (
                f"Nothing is pruned: every split that gains less than γ = {gamma} has a better one below it."
            )
        return (
            f"The weakest split gains {number(gains.min())}, no less than γ = {gamma}, so nothing is pruned."
        )

    def member(self, moment: Moment, plot: Plot, progress: float) -> Plot:
        if has_many_trees(moment):
            return with_all_trees(moment, plot, 1.0)
        whole = Moment(moment.painter, moment.round, moment.index, Cue("", is_unpruned=True))
        assert moment.round.pruned is not None
        lost = np.flatnonzero(moment.round.pruned[0])[:_MOST_PRUNED_SHOWN]
        spans = [
            moment.plane.cut(int(whole.tree.feature[n]), float(whole.tree.threshold[n]), whole.box(n))
            for n in lost
        ]
        lines = tuple(Line(span, Stroke.CANDIDATE) for span in spans if span)
        return replace(
            plot,
            map=TreeMap(moment.tree, round_look(moment)),
            note=leaves_text(moment),
            lines=(*plot.lines, *lines),
            hint=hints(plot.hint, "dashed: pruned" * bool(lines)),
        )

    def _gamma(self, moment: Moment) -> float:
        return float(getattr(moment.run.method, "gamma", 0.0))

    def _gains(self, moment: Moment) -> tuple[Floats, Floats]:
        """Of every split that was grown, and of those that were pruned."""
        trees, pruned = moment.round.unpruned, moment.round.pruned or []
        lost = [tree.gain[weak] for tree, weak in zip(trees, pruned, strict=True)]
        return np.concatenate([tree.gain[tree.feature >= 0] for tree in trees]), np.concatenate(lost)
