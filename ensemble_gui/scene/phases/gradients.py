"""How each loss of gradient boosting is put into words and sums."""

import numpy as np

from ...algorithms.arrays import Floats, Ints
from ...algorithms.bases.additive import Additive
from ...algorithms.losses import AbsoluteLoss, HuberLoss, Loss
from ...algorithms.trees.forest import leaves_of
from ...algorithms.trees.newton import SecondOrder
from ..moment import Moment
from ..words import bracketed, number, plus


def learning_rows(moment: Moment) -> Ints:
    """Those that early stopping does not hold out."""
    held_out = moment.run.validation_rows
    return np.delete(np.arange(moment.study.rows), [] if held_out is None else held_out)


def model_before(moment: Moment) -> Floats:
    return moment.run.tally(moment.index)[:, : moment.study.rows]


def loss_of(moment: Moment) -> Loss:
    method, rows = moment.run.method, learning_rows(moment)
    assert isinstance(method, Additive)
    return method.loss_for(moment.run.data).tuned(moment.run.data.y[rows], model_before(moment)[:, rows])


def centre_name(moment: Moment) -> str:
    return "median" if isinstance(loss_of(moment), AbsoluteLoss) else "mean"


def residual_rule(moment: Moment) -> str:
    loss = loss_of(moment)
    if isinstance(loss, HuberLoss):
        return "r = y − F(x), clipped to ±δ"
    if isinstance(loss, AbsoluteLoss):
        return "r = sign of y − F(x)"
    return "r = y − p" if moment.has_classes else "r = y − F(x)"


def residual_caption(moment: Moment, residuals: Floats) -> str:
    loss, sizes = loss_of(moment), np.abs(residuals)
    if isinstance(loss, HuberLoss):
        clipped = np.count_nonzero(np.abs(moment.run.data.y - model_before(moment)[0]) > loss.delta)
        return f"Huber loss clips each residual at δ = {number(loss.delta)}, which tames the {clipped:,} largest."
    if isinstance(loss, AbsoluteLoss):
        above, below = np.count_nonzero(residuals > 0), np.count_nonzero(residuals < 0)
        return f"Absolute loss keeps only each residual's sign: {above:,} points lie above the model, {below:,} below."
    spread = f"{number(sizes.mean(), 3)} on average, and {number(sizes.max(), 3)} at most"
    if moment.has_classes:
        return f"Each residual is the probability still missing from the point's own class: {spread}."
    return f"Each residual is how far the model still misses a point: {spread}."


def _class_factor(moment: Moment) -> str:
    classes = moment.run.data.width
    return f"{classes - 1}/{classes} × " if classes > 2 else ""


def leaf_rule(moment: Moment) -> str:
    loss = loss_of(moment)
    if isinstance(moment.growth.criterion, SecondOrder):
        return "leaf = −G / (H + λ)"
    if isinstance(loss, HuberLoss):
        return "leaf = median of y − F + mean clipped gap"
    if isinstance(loss, AbsoluteLoss):
        return "leaf = median of its y − F"
    return f"leaf = {_class_factor(moment)}Σ r / Σ p(1 − p)" if moment.has_classes else "leaf = mean of its r"


def leaf_sum(moment: Moment, row: int) -> str:
    """The value of the leaf that this row reaches, worked out."""
    tree, criterion, sample = moment.tree, moment.growth.criterion, moment.round.samples[moment.part]
    leaves = leaves_of(tree, moment.run.data.values)
    leaf = leaves[row]
    value = number(tree.value[0, leaf])
    residuals = sample.target[(leaves if sample.rows is None else leaves[sample.rows]) == leaf]
    if isinstance(criterion, SecondOrder):
        return f"{number(residuals.sum())} / ({number(tree.weight[leaf])} {plus(criterion.reg_lambda)}) = {value}"
    if isinstance(loss_of(moment), AbsoluteLoss):
        return f"{value}, from {len(residuals):,} points"
    below = (np.abs(residuals) * (1 - np.abs(residuals))).sum() if moment.has_classes else len(residuals)
    return f"{_class_factor(moment)}{bracketed(residuals.sum())} / {number(below)} = {value}"
