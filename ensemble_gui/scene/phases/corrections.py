"""Boosting by gradients: the starting leaf, the residuals, and a shrunken correction for them."""

from dataclasses import replace

import numpy as np

from ...algorithms import Round
from ...algorithms.arrays import Floats, Ints
from ...algorithms.losses import HuberLoss
from ..axis import Axis
from ..frame import Line, Marks, Plot, Stroke, Thumbnail
from ..maps import ClassTints, CorrectionsMap, Look, Map, Ramp, TreeMap
from ..moment import Cue, Moment, Phase, lowered
from ..painter import hints
from ..palette import GREY, NEGATIVE, POSITIVE
from ..plane import FAR
from ..words import bracketed, counted, exact, listed, number, percent, plus, signed
from . import gradients, growth
from .fitting import Growing, leaves_text
from .voting import standing

_MOST_PRUNED_SHOWN = 60


def _layers(moment: Moment) -> Floats:
    """[tree of the round, row]."""
    residuals = moment.round.residuals
    assert residuals is not None
    return residuals.reshape(-1, moment.study.rows)


def shown_residuals(moment: Moment, of_this_tree: bool = False) -> Floats:
    """Each row's residual. With a tree for each class, that is this tree's, or else its own class's."""
    layers = _layers(moment)
    layer = moment.part if of_this_tree or len(layers) == 1 else moment.run.data.y
    residuals: Floats = layers[layer, np.arange(moment.study.rows)]
    return residuals


def _has_many_trees(moment: Moment) -> bool:
    return len(moment.round.record.models) > 1


def _steps(moment: Moment) -> Floats:
    """The values in the leaves of the round's trees."""
    return np.concatenate([tree.value[0, tree.feature < 0] for tree in moment.round.trees])


def _example(moment: Moment) -> tuple[int, int]:
    """The row whose sums are written out, and the layer of the model that they concern."""
    return 0, int(moment.run.data.y[0]) if _has_many_trees(moment) else 0


def _amount(moment: Moment, value: float) -> str:
    return number(value) if moment.has_classes else moment.plane.amount(value)


def _look(moment: Moment, limit: float) -> Ramp:
    limit = limit or 1.0
    if not moment.has_classes:
        return Ramp(-limit, limit, "residual", (NEGATIVE, POSITIVE))
    if _has_many_trees(moment) or moment.run.data.width == 1:
        return Ramp(-limit, limit, f"step for {moment.class_name(moment.part)}", (GREY, moment.part))
    return Ramp(-limit, limit, f"step towards {moment.class_name(1)}", (0, 1))


def _round_look(moment: Moment) -> Ramp:
    """A regression's points and leaves share one scale; log-odds steps have their own."""
    return _look(moment, float(np.abs(_steps(moment) if moment.has_classes else _misses(moment)).max()))


def correction_map(moment: Moment, scale: float = 1.0, look: Look | None = None) -> Map:
    """The round's whole correction. With no look given, its own largest step is the deepest colour."""
    steps = _steps(moment)
    if _has_many_trees(moment):
        return CorrectionsMap(moment.round.record, ClassTints(float(np.ptp(steps)) or 1.0), scale)
    return TreeMap(moment.tree, look or _look(moment, float(np.abs(steps).max())), scale=scale)


def correction_thumbnail(moment: Moment) -> Thumbnail:
    largest = float(np.abs(_steps(moment)).max())
    label = f"±{number(moment.round.say * largest, 2)}"
    return Thumbnail(correction_map(moment), label, y_axis=Axis("", 0.0, 1.2 * largest or 1.0))


def _misses(moment: Moment, of_this_tree: bool = False) -> Floats:
    """What the points show. A loss that keeps only signs still moves its leaves by the whole miss."""
    if moment.has_classes or isinstance(gradients.loss_of(moment), HuberLoss):
        return shown_residuals(moment, of_this_tree)
    misses: Floats = moment.run.data.y - gradients.model_before(moment)[0]
    return misses


def with_residuals(moment: Moment, plot: Plot, of_this_tree: bool = False) -> Plot:
    """Residuals as heights about zero, or as sizes; the scale is that of the first round throughout."""
    plane, start, misses = moment.plane, float(moment.run.combiner.start[0]), _misses(moment, of_this_tree)
    left_out = "hollow: left out" * ("hollow" in plot.hint)
    if plane.is_curve:
        axis = plane.y_axis.measured_from(start, "residual")
        zero = float(axis.to_unit(0.0))
        ink = np.where(misses < 0, NEGATIVE, POSITIVE)
        marks = replace(plot.marks, y=axis.to_unit(misses), stick=np.full(len(misses), zero), ink=ink)
        baseline = Line((-FAR, FAR, zero, zero), Stroke.BASELINE)
        return replace(
            plot, marks=marks, y_axis=axis, lines=(baseline,), hint=hints("stick: residual", left_out)
        )
    usual = 0.33 if moment.has_classes else float(np.abs(moment.run.data.y - start).mean()) / 1.5 or 1.0
    sized: Marks = replace(plot.marks, size=np.sqrt(np.abs(misses) / usual))
    plot = replace(plot, marks=sized, hint=hints("area: size of residual", left_out))
    if moment.has_classes:
        return plot
    look = _round_look(moment)
    return replace(plot, marks=replace(sized, ink=look.inks(misses)), ramp=look)


class Start(Phase):
    label = "Start"

    def cues(self, name: str, round_: Round) -> list[Cue]:
        return [] if round_.index else [Cue(name)]

    def heading(self, moment: Moment) -> str:
        return "Start from one leaf, the best constant"

    def rule(self, moment: Moment) -> str:
        start = moment.run.combiner.start
        if not moment.has_classes:
            return f"F₀ = {gradients.centre_name(moment)} of y = {moment.plane.amount(start[0])}"
        counts = self._counts(moment)
        if len(counts) == 2:
            return f"F₀ = ln({counts[1]}/{counts[0]}) = {number(start[0])}"
        return "F₀ = ln(share) = " + listed([number(value) for value in start])

    def caption(self, moment: Moment, progress: float) -> str:
        if not moment.has_classes:
            start = moment.plane.amount(moment.run.combiner.start[0])
            return f"Start with one leaf that predicts the {gradients.centre_name(moment)}, {start}, for every point."
        shares = self._counts(moment) / self._counts(moment).sum()
        chances = listed(
            [f"{percent(share)} {moment.class_name(k)}" for k, share in enumerate(shares)], most=3
        )
        return f"Start with one leaf that gives every point the same chances: {chances}."

    def member(self, moment: Moment, plot: Plot, progress: float) -> Plot:
        return _with_held_out(moment, plot)

    def _counts(self, moment: Moment) -> Ints:
        return np.bincount(moment.run.data.y[gradients.learning_rows(moment)])


def _with_held_out(moment: Moment, plot: Plot) -> Plot:
    if moment.run.validation_rows is None:
        return plot
    hollow = np.isin(np.arange(moment.study.rows), moment.run.validation_rows).astype(np.float64)
    return replace(plot, marks=replace(plot.marks, hollow=hollow), hint=hints(plot.hint, "hollow: left out"))


class Residuals(Phase):
    label = "Residuals"

    def heading(self, moment: Moment) -> str:
        return "Find what is still unexplained"

    def rule(self, moment: Moment) -> str:
        return gradients.residual_rule(moment)

    def working(self, moment: Moment, progress: float) -> str:
        row, layer = _example(moment)
        residual, y = float(_layers(moment)[layer, row]), moment.run.data.y[row]
        if moment.has_classes:
            label = layer if _has_many_trees(moment) else moment.run.data.width - 1
            is_label = int(y == label)
            rule = f"r = y − p({moment.class_name(label)})"
            terms = f"{is_label} − {number(is_label - residual)} = {number(residual)}"
        else:
            rule, predicted = self.rule(moment), float(gradients.model_before(moment)[0, row])
            terms = f"{_amount(moment, y)} {'+' if predicted < 0 else '−'} {_amount(moment, abs(predicted))}"
            terms += f" = {number(y - predicted)}" + (
                "" if residual == y - predicted else f", so {number(residual)}"
            )
        return f"{rule}\nrow {moment.study.row_number(row)}: {terms}"

    def caption(self, moment: Moment, progress: float) -> str:
        return gradients.residual_caption(moment, shown_residuals(moment))

    def member(self, moment: Moment, plot: Plot, progress: float) -> Plot:
        plot = replace(with_residuals(moment, plot), title=f"Residuals before {lowered(moment.name)}")
        return _with_held_out(moment, plot)


class FitResiduals(Growing):
    label = "Fit"

    def cues(self, name: str, round_: Round) -> list[Cue]:
        return [Cue(name, part, is_unpruned=True) for part in range(len(round_.trees))]

    def seconds(self, moment: Moment) -> float:
        return super().seconds(moment) * (0.4 if _has_many_trees(moment) else 0.7)

    def heading(self, moment: Moment) -> str:
        return f"Fit a {moment.kind} to " + (
            "each class's residuals" if _has_many_trees(moment) else "the residuals"
        )

    def rule(self, moment: Moment) -> str:
        return gradients.leaf_rule(moment)

    def working(self, moment: Moment, progress: float) -> str:
        node = growth.node_being_split(moment, progress)
        if node is not None:
            gain = f", gain {number(moment.tree.gain[node])}" * ("prune" in moment.painter.phase_names)
            return f"{self.rule(moment)}\n{super().working(moment, progress)}{gain}"
        row, _ = _example(moment)
        return f"{self.rule(moment)}\nrow {moment.study.row_number(row)}'s leaf: {gradients.leaf_sum(moment, row)}"

    def grown_caption(self, moment: Moment) -> str:
        steps = moment.tree.value[0, moment.tree.feature < 0]
        whose = (
            f"{moment.class_name(moment.part)}'s residuals" if _has_many_trees(moment) else "the residuals"
        )
        return (
            f"{moment.name} sorts {whose} into {leaves_text(moment)}, "
            f"whose corrections run from {signed(steps.min(), 3)} to {signed(steps.max(), 3)}."
        )

    def member(self, moment: Moment, plot: Plot, progress: float) -> Plot:
        look, title = _round_look(moment), f"{moment.name} on the residuals"
        if _has_many_trees(moment):
            plot = with_residuals(moment, plot, of_this_tree=True)
            title = f"{moment.name} for {moment.class_name(moment.part)}"
        plot = replace(
            plot, title=title, note=leaves_text(moment), ramp=None if moment.plane.is_curve else look
        )
        return growth.growing(moment, plot, look, progress)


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
            return f"Pruning removes {len(lost):,} of the {counted(len(gains), 'split')}, for gaining less than γ = {gamma}."
        if gains.min() < self._gamma(moment):
            return (
                f"Nothing is pruned: every split that gains less than γ = {gamma} has a better one below it."
            )
        return (
            f"The weakest split gains {number(gains.min())}, no less than γ = {gamma}, so nothing is pruned."
        )

    def member(self, moment: Moment, plot: Plot, progress: float) -> Plot:
        if _has_many_trees(moment):
            return _with_all_trees(moment, plot, 1.0)
        whole = Moment(moment.painter, moment.round, moment.index, Cue("", is_unpruned=True))
        lost = np.flatnonzero((moment.round.pruned or [[]])[0])[:_MOST_PRUNED_SHOWN]
        spans = [
            moment.plane.cut(int(whole.tree.feature[n]), float(whole.tree.threshold[n]), whole.box(n))
            for n in lost
        ]
        lines = tuple(Line(span, Stroke.CANDIDATE) for span in spans if span)
        return replace(
            plot,
            map=TreeMap(moment.tree, _round_look(moment)),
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


def _with_all_trees(moment: Moment, plot: Plot, scale: float) -> Plot:
    plot = with_residuals(moment, plot)
    return replace(
        plot,
        title=moment.name,
        map=correction_map(moment, scale),
        ramp=None,
        note=f"{counted(len(moment.round.trees), moment.kind)} together",
        hint=hints(plot.hint, "colour: class gaining most"),
    )


class Shrink(Phase):
    label = "Shrink"

    def heading(self, moment: Moment) -> str:
        return "Shrink it by the learning rate"

    def rule(self, moment: Moment) -> str:
        return f"step = {number(moment.round.say)} × leaf"

    def working(self, moment: Moment, progress: float) -> str:
        row, layer = _example(moment)
        leaf, rate = float(moment.round.output[layer, row]), moment.round.say
        return (
            f"row {moment.study.row_number(row)}: {number(rate)} × {bracketed(leaf)} = {number(rate * leaf)}"
        )

    def caption(self, moment: Moment, progress: float) -> str:
        steps, rate = _steps(moment), moment.round.say
        largest = float(steps[np.abs(steps).argmax()])
        if rate == 1:
            return (
                f"At a learning rate of 1 nothing is shrunk: the largest correction stays {signed(largest)}."
            )
        return (
            f"Every correction is multiplied by the learning rate, {number(rate)}: "
            f"the largest goes from {signed(largest)} to {signed(rate * largest)}."
        )

    def member(self, moment: Moment, plot: Plot, progress: float) -> Plot:
        rate, look = moment.round.say, _round_look(moment)
        title = f"{moment.name} × {number(rate)}"
        if _has_many_trees(moment):
            return replace(_with_all_trees(moment, plot, rate), title=title)
        lines = tuple(line for line in plot.lines if line.stroke is Stroke.BASELINE)
        hint = plot.hint.removesuffix(" · dashed: pruned")
        plot = replace(plot, title=title, map=correction_map(moment, rate, look), lines=lines, hint=hint)
        if moment.plane.is_curve:
            return replace(
                plot, ghosts=(correction_map(moment, 1.0, look),), hint=f"{plot.hint} · faint: unshrunk"
            )
        return plot


class Add(Phase):
    label = "Add"
    adds_member = True

    def heading(self, moment: Moment) -> str:
        return "Add it to the model"

    def rule(self, moment: Moment) -> str:
        return "F(x) ← F(x) + step"

    def working(self, moment: Moment, progress: float) -> str:
        row, layer = _example(moment)
        before, after = (float(moment.run.tally(moment.index + done)[layer, row]) for done in (0, 1))
        step = moment.round.say * float(moment.round.output[layer, row])
        text = f"row {moment.study.row_number(row)}: {_amount(moment, before)} {plus(step)} = {_amount(moment, after)}"
        if moment.has_classes:
            label = layer if _has_many_trees(moment) else moment.run.data.width - 1
            chance = moment.run.watched_outcome(moment.index + 1)[label, row]
            text += f"\np({moment.class_name(label)}) = {exact(float(chance))}"
        if (held_out := moment.round.record.validation_loss) is not None:
            text += f"\nloss on the held-out rows: {number(held_out)}"
        return text

    def caption(self, moment: Moment, progress: float) -> str:
        return f"{moment.name} is added. The model now {standing(moment, moment.errors)}."
