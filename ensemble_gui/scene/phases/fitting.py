"""Fitting a tree to the labels: of a sample, or of weighted points."""

from dataclasses import replace

from ...algorithms.scoring import losses
from ..axis import HOME
from ..frame import Plot
from ..maps import TreeMap
from ..moment import Moment, Phase
from ..painter import hints
from ..tween import ease
from ..words import counted, number
from . import growth


def judged(moment: Moment, plot: Plot) -> Plot:
    """The member's mistakes, or its residuals, marked on the points."""
    painter = moment.painter
    marks = painter.judged(plot.marks, moment.round.output, slice(moment.study.rows))
    return replace(plot, marks=marks, hint=hints(painter.judged_hint, plot.hint))


def leaves_text(moment: Moment) -> str:
    return counted(moment.tree.leaves, "leaf", "leaves")


class Growing(Phase):
    """A phase during which a tree grows split by split."""

    lead_in = 0.1
    shows_model = True

    def seconds(self, moment: Moment) -> float:
        return growth.growth_seconds(moment.tree.splits)

    def splits_shown(self, moment: Moment, progress: float) -> int | None:
        return None if progress >= 1 else int(growth.splits_made(moment, progress)) + 1

    def working(self, moment: Moment, progress: float) -> str:
        node = growth.node_being_split(moment, progress)
        if node is None:
            return f"{counted(moment.tree.splits, 'split')}, {leaves_text(moment)}"
        return f"split {self.splits_shown(moment, progress):,}: {moment.question(node)}"

    def caption(self, moment: Moment, progress: float) -> str:
        node = growth.node_being_split(moment, progress)
        if node is None:
            return self.grown_caption(moment)
        split = f"Split {self.splits_shown(moment, progress):,} of {moment.tree.splits:,}"
        if growth.draws_features(moment):
            return f"{split} is {growth.offer_text(moment, node).replace(':', ' only', 1)}, and asks: {moment.question(node)}?"
        return f"{split} divides {counted(int(moment.tree.rows[node]), 'point')} by asking: {moment.question(node)}?"

    def grown_caption(self, moment: Moment) -> str:
        raise NotImplementedError


class Grow(Growing):
    label = "Grow"

    def heading(self, moment: Moment) -> str:
        return f"Grow a {moment.kind} on the sample"

    def rule(self, moment: Moment) -> str:
        offered = moment.run.method.growth(moment.run.data).max_features
        among = (
            "all features" if offered is None else f"{offered} of {moment.run.data.features} features, drawn"
        )
        return f"each split: lowest {moment.criterion} among {among}"

    def working(self, moment: Moment, progress: float) -> str:
        return f"{self.rule(moment)}\n{super().working(moment, progress)}"

    def grown_caption(self, moment: Moment) -> str:
        grew = f"{moment.name} grew {leaves_text(moment)}"
        counts = moment.round.counts
        if counts is None or counts.all():
            return f"{grew}."
        loss = losses(moment.round.output, moment.run.data.y)[counts == 0]
        unseen = f"the {counted(len(loss), 'point')} it never saw"
        if moment.has_classes:
            return f"{grew}, and gets {int(loss.sum()) or 'none'} of {unseen} wrong."
        return f"{grew}. On {unseen}, its mean squared error is {number(loss.mean())}."

    def member(self, moment: Moment, plot: Plot, progress: float) -> Plot:
        plot = replace(plot, title=f"{moment.name} on its sample", gauge=None)
        plot = growth.growing(moment, plot, moment.painter.member_look, progress)
        return judged(moment, replace(plot, note=leaves_text(moment))) if progress >= 1 else plot


class Fit(Growing):
    """Each feature's best stump is shown, and the winner's boundary sweeps in. Deeper trees just grow."""

    label = "Fit"
    lead_in = 0.3

    def seconds(self, moment: Moment) -> float:
        return 2.0 if moment.tree.splits == 1 else super().seconds(moment)

    def heading(self, moment: Moment) -> str:
        return f"Fit a {moment.kind} to the weighted points"

    def rule(self, moment: Moment) -> str:
        return f"lowest weighted {moment.criterion} of any feature"

    def working(self, moment: Moment, progress: float) -> str:
        return (
            growth.candidate_table(moment, 0)
            if moment.tree.splits == 1
            else super().working(moment, progress)
        )

    def caption(self, moment: Moment, progress: float) -> str:
        if moment.tree.splits != 1:
            return super().caption(moment, progress)
        best, *others = growth.ranked(moment, 0)
        scored = f"weighted {moment.criterion} {number(best.score or 0)}"
        if not others:
            return f"The best stump asks {moment.question(0)}, with {scored}."
        rival = growth.candidate_question(moment, others[0])
        if growth.is_tied(moment, 0):
            return f"{moment.question(0)} ties with {rival} at {scored}, and the earlier column is taken."
        return f"{moment.question(0)} wins with {scored}, against {number(others[0].score or 0)} for {rival}."

    def grown_caption(self, moment: Moment) -> str:
        if not moment.tree.splits:
            return f"No split is possible or needed, so {moment.name.lower()} is a single leaf."
        return f"{moment.name} grew {leaves_text(moment)}, caring most about the heaviest points."

    def member(self, moment: Moment, plot: Plot, progress: float) -> Plot:
        look = moment.painter.member_look
        plot = replace(plot, gauge=None)
        if moment.tree.splits != 1:
            return replace(
                growth.growing(moment, plot, look, progress), title=moment.name, note=leaves_text(moment)
            )
        sweep = ease((progress - 0.25) / 0.75)
        plot = replace(
            plot,
            title=f"{moment.name}: {moment.question(0)}",
            lines=growth.candidate_lines(moment, 0, is_decided=progress > 0.25),
            banner=growth.hidden_note(moment, 0),
        )
        if not sweep:
            return plot
        threshold = None if sweep >= 1 or plot.banner else _swept_threshold(moment, sweep)
        return replace(
            plot, map=TreeMap(moment.tree, look, root_threshold=threshold), mix=min(1.0, 4 * sweep)
        )


def _swept_threshold(moment: Moment, sweep: float) -> float:
    """On its way from the far edge of the plot to its place."""
    plane = moment.plane
    axis = plane.x_axis if moment.tree.feature[0] == plane.plotted[0] else plane.y_axis
    place = float(axis.to_unit(moment.tree.threshold[0]))
    edge = HOME[0] if place > 0 else HOME[1]
    return float(axis.from_unit(edge + sweep * (place - edge)))
