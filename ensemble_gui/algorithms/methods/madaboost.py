"""MadaBoost (Domingo and Watanabe, 2000): AdaBoost with a cap on each row's weight."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array, Bools, Floats
from ..bases.reweighting import normalised
from ..round import Round
from ..settings import Choice
from ..training import Training
from .adaboost import WEIGHTING, WEIGHTS_AS, AdaBoost

# A draw that replaced the data would wipe out the factors that the cap is set on.
LASTING_WEIGHTING = replace(
    WEIGHTING,
    help="How the weights reach a member: in its counts, as copies of the rows, or as the chances in a draw.",
    kind=Choice(WEIGHTS_AS[:3]),
)


@dataclass(frozen=True, kw_only=True)
class MadaBoost(AdaBoost):
    """A row's state is the logarithm of its AdaBoost factor, the product of every e^±α so far."""

    name = "madaboost"
    title = "MadaBoost"
    summary = "AdaBoost with a cap on each weight, so that mislabelled points cannot take over."
    showcase = "diagonal"
    showcase_options = {"flipped": 0.2}  # noqa: RUF012
    can_regress = False

    weighting: str = LASTING_WEIGHTING.field("reweight")

    def first_row_state(self, data: Training) -> Floats:
        return np.zeros(data.rows)

    def reweigh(self, state: Floats, losses: Array, say: float, data: Training) -> Floats:
        return state + np.where(losses, say, -say)

    def row_weights(self, state: Floats) -> Floats:
        """In proportion to min(1, factor)."""
        capped = np.minimum(state, 0.0)
        return normalised(np.exp(capped - capped.max()))

    def capped_of(self, round_: Round) -> Bools | None:
        state = None if round_.is_rejected else round_.run.row_state(round_.index + 1)
        return None if state is None else state > 0
