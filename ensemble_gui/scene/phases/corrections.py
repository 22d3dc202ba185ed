"""Boosting by gradients: the starting leaf, the residuals, and a shrunken correction for them."""

from dataclasses import replace

import numpy as np

from ...algorithms import Round
from ...algorithms.arrays import Floats
from ...algorithms.trees.forest import leaves_of
from ..axis import Axis
from ..frame import Line, Marks, Plot, Stroke, Thumbnail
from ..maps import ClassTints, CorrectionsMap, Look, Map, Ramp, TreeMap
from ..moment import Cue, Moment, Phase
from ..palette import GREY, NEGATIVE, POSITIVE
from ..plane import FAR
from ..words import bracketed, counted, exact, listed, number, percent, plus, signed
from . import growth
from .fitting import Growing, leaves_text
from .voting import standing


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
    return np.concatenate([tree.value[0, tree.feature < 0] for tree in moment.round.record.models])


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
    return _look(moment, float(np.abs(_steps(moment) if moment.has_classes else _layers(moment)).max()))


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


def with_residuals(moment: Moment, plot: Plot, residuals: Floats) -> Plot:
    """Residuals as heights about zero, or as sizes; the scale is that of the first round throughout."""
    plane, start = moment.plane, float(moment.run.combiner.start[0])
    if plane.is_curve:
        axis = plane.y_axis.measured_from(start, "residual")
        zero = float(axis.to_unit(0.0))
        marks = replace(plot.marks, y=axis.to_unit(residuals), stick=np.full(len(residuals), zero))
        baseline = Line((-FAR, FAR, zero, zero), Stroke.BASELINE)
        return replace(plot, marks=marks, y_axis=axis, lines=(baseline,), hint="stick: residual")
    usual = 0.33 if moment.has_classes else float(np.abs(moment.run.data.y - start).mean()) / 1.5 or 1.0
    sized: Marks = replace(plot.marks, size=np.sqrt(np.abs(residuals) / usual))
    plot = replace(plot, marks=sized, hint="area: size of residual")
    if moment.has_classes:
        return plot
    look = _round_look(moment)
    return replace(plot, marks=replace(sized, ink=look.inks(residuals)), ramp=look)


class Start(Phase):
    label = "Start"

    def cues(self, name: str, round_: Round) -> list[Cue]:
        return [] if round_.index else [Cue(name)]

    def heading(self, moment: Moment) -> str:
        return "Start from one leaf, the best constant"

    def rule(self, moment: Moment) -> str:
        return self.working(moment, 1.0)

    def working(self, moment: Moment, progress: float) -> str:
        start, y = moment.run.combiner.start, moment.run.data.y
        if not moment.has_classes:
            return f"F₀ = mean of y = {moment.plane.amount(start[0])}"
        counts = np.bincount(y)
        if len(counts) == 2:
            return f"F₀ = ln({counts[1]}/{counts[0]}) = {number(start[0])}"
        return "F₀ = ln(share) = " + listed([number(value) for value in start])

    def caption(self, moment: Moment, progress: float) -> str:
        if not moment.has_classes:
            start = moment.plane.amount(moment.run.combiner.start[0])
            return f"Start with one leaf that predicts the mean, {start}, for every point."
        shares = np.bincount(moment.run.data.y) / moment.study.rows
        chances = listed(
            [f"{percent(share)} {moment.class_name(k)}" for k, share in enumerate(shares)], most=3
        )
        return f"Start with one leaf that gives every point the same chances: {chances}."


class Residuals(Phase):
    label = "Residuals"

    def seconds(self, moment: Moment) -> float:
        return 1.2

    def heading(self, moment: Moment) -> str:
        return "Find what is still unexplained"

    def rule(self, moment: Moment) -> str:
        return "r = y − p" if moment.has_classes else "r = y − F(x)"

    def working(self, moment: Moment, progress: float) -> str:
        row, layer = _example(moment)
        residual, y = float(_layers(moment)[layer, row]), moment.run.data.y[row]
        if moment.has_classes:
            label = layer if _has_many_trees(moment) else moment.run.data.width - 1
            is_label = int(y == label)
            rule = f"r = y − p({moment.class_name(label)})"
            terms = f"{is_label} − {number(is_label - residual)}"
        else:
            rule, predicted = self.rule(moment), float(moment.run.tally(moment.index)[0, row])
            terms = f"{_amount(moment, y)} {'+' if predicted < 0 else '−'} {_amount(moment, abs(predicted))}"
        return f"{rule}\nrow {moment.study.row_number(row)}: {terms} = {number(residual)}"

    def caption(self, moment: Moment, progress: float) -> str:
        sizes = np.abs(shown_residuals(moment))
        spread = f"{number(sizes.mean(), 3)} on average, and {number(sizes.max(), 3)} at most"
        if moment.has_classes:
            return f"Each residual is the probability still missing from the point's own class: {spread}."
        return f"Each residual is how far the model still misses a point: {spread}."

    def member(self, moment: Moment, plot: Plot, progress: float) -> Plot:
        title = f"Residuals before {moment.name.lower()}"
        return replace(with_residuals(moment, plot, shown_residuals(moment)), title=title)


class FitResiduals(Growing):
    label = "Fit"

    def cues(self, name: str, round_: Round) -> list[Cue]:
        return [Cue(name, part) for part in range(len(round_.record.models))]

    def seconds(self, moment: Moment) -> float:
        return super().seconds(moment) * (0.4 if _has_many_trees(moment) else 0.7)

    def heading(self, moment: Moment) -> str:
        return f"Fit a {moment.kind} to " + (
            "each class's residuals" if _has_many_trees(moment) else "the residuals"
        )

    def rule(self, moment: Moment) -> str:
        if not moment.has_classes:
            return "leaf = mean of its r"
        classes = moment.run.data.width
        return f"leaf = {f'{classes - 1}/{classes} × ' * (classes > 2)}Σ r / Σ p(1 − p)"

    def working(self, moment: Moment, progress: float) -> str:
        if progress < 1:
            return f"{self.rule(moment)}\n{super().working(moment, progress)}"
        row, _ = _example(moment)
        leaves = leaves_of(moment.tree, moment.run.data.values)
        residuals = _layers(moment)[moment.part, leaves == leaves[row]]
        below = (np.abs(residuals) * (1 - np.abs(residuals))).sum() if moment.has_classes else len(residuals)
        classes = moment.run.data.width
        terms = (
            f"{f'{classes - 1}/{classes} × ' * (classes > 2)}{bracketed(residuals.sum())} / {number(below)}"
        )
        value = number(moment.tree.value[0, leaves[row]])
        return f"{self.rule(moment)}\nrow {moment.study.row_number(row)}'s leaf: {terms} = {value}"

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
            plot = with_residuals(moment, plot, shown_residuals(moment, of_this_tree=True))
            title = f"{moment.name} for {moment.class_name(moment.part)}"
        plot = replace(
            plot, title=title, note=leaves_text(moment), ramp=None if moment.plane.is_curve else look
        )
        return growth.growing(moment, plot, look, progress)


class Shrink(Phase):
    label = "Shrink"

    def seconds(self, moment: Moment) -> float:
        return 1.1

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
        plot = replace(plot, title=f"{moment.name} × {number(rate)}", map=correction_map(moment, rate, look))
        if _has_many_trees(moment):
            plot = with_residuals(moment, plot, shown_residuals(moment))
            trees = counted(len(moment.round.record.models), moment.kind)
            return replace(plot, ramp=None, note=trees, hint=f"{plot.hint} · colour: class gaining most")
        if moment.plane.is_curve:
            return replace(
                plot, ghosts=(correction_map(moment, 1.0, look),), hint=f"{plot.hint} · faint: unshrunk"
            )
        return plot


class Add(Phase):
    label = "Add"
    adds_member = True

    def seconds(self, moment: Moment) -> float:
        return 1.1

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
        return text

    def caption(self, moment: Moment, progress: float) -> str:
        return f"{moment.name} is added. The model now {standing(moment, moment.errors)}."
