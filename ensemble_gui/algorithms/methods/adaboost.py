"""AdaBoost: SAMME (Zhu et al., 2009) for classes, AdaBoost.R2 (Drucker, 1997) for regression."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Floats
from ..combining import TIE, Combiner, HardVote, WeightedMedian, winners
from ..method import LEARNING_RATE, MAX_DEPTH, MEMBERS, Family, TreeMethod
from ..record import Record, Stop
from ..run import Round
from ..settings import Flag, Setting
from ..training import Training
from ..trees.forest import leaves_of
from ..trees.grower import grow
from ..trees.level import Sample

STOP_WHEN_PERFECT = Setting(
    "Stop at zero training error",
    "End the run as soon as the vote gets every training row right.",
    Flag(),
    task="classification",
)
# No weight falls below this, so that its square can still be stored.
LIGHTEST = 1e-100


@dataclass(frozen=True, kw_only=True)
class AdaBoost(TreeMethod):
    name = "adaboost"
    title = "AdaBoost"
    summary = "Each member concentrates on the points that those before it got wrong."
    family = Family.ROWS_SEQUENCE

    max_depth: int | None = MAX_DEPTH.field(1)
    n_estimators: int = MEMBERS.field(50)
    learning_rate: float = LEARNING_RATE.field(1.0)
    stop_when_perfect: bool = STOP_WHEN_PERFECT.field(False)

    def rounds(self, data: Training) -> Iterator[Record]:
        growth, combiner = self.growth(data), self.combiner(data)
        weights = self.first_row_state(data)
        tally, total_say = combiner.empty_tally(data.rows), 0.0
        for number in range(1, self.n_estimators + 1):
            (tree,) = grow(data.columns, [Sample(data.y, weights=weights)], growth)
            output = tree.value.take(leaves_of(tree, data.values), axis=1)
            loss = row_losses(output, data)
            error = float((weights * loss).sum())

            if error == 0:
                yield Record((tree,), say=total_say + 1, error=0.0)
                raise Stop(f"Member {number} makes no mistakes, so it decides alone.")
            if error < LIGHTEST * 1e10:
                raise Stop(
                    f"The weight has collapsed onto a few rows by member {number}; lower the learning rate."
                )
            if error >= chance_error(data) - TIE:
                if number == 1 and data.task == "regression":
                    yield Record((tree,), error=error)  # there is no median of nothing
                raise Stop(_no_better_than_chance(number, error, data))

            record = Record((tree,), self.say(error, data), error)
            yield record
            weights = self.reweigh(weights, loss, record.say, data)

            total_say += record.say
            if self.stop_when_perfect and data.task == "classification":
                tally += combiner.ballot(output, record)
                if (winners(tally / total_say) == data.y).all():
                    raise Stop(f"The vote gets every training row right after member {number}.")

    def say(self, error: float, data: Training) -> float:
        """α = ½ [ln((1 − ε)/ε) + ln(K − 1)] for classes; ln(1/β) with β = ε/(1 − ε) for regression."""
        log_odds = math.log((1 - error) / error)
        if data.task == "regression":
            return self.learning_rate * log_odds
        return self.learning_rate * (log_odds + math.log(data.width - 1)) / 2

    def reweigh(self, weights: Floats, loss: Array, say: float, data: Training) -> Floats:
        """Wrong rows × e^α and right rows × e^−α, or for regression × β^(1 − loss); then normalise.

        Both are divided through by the worst row's factor, which cannot overflow.
        """
        if data.task == "regression":
            weights = weights * np.exp(say * (loss - 1))
        else:
            weights = weights * np.where(loss, 1.0, math.exp(-2 * say))
        weights /= weights.sum()
        return np.maximum(weights, LIGHTEST, out=weights)

    def combiner(self, data: Training) -> Combiner:
        return (WeightedMedian if data.task == "regression" else HardVote)(np.zeros(data.width))

    def phases(self, data: Training) -> tuple[str, ...]:
        return ("fit", "error", "say", "reweight", "vote")

    def first_row_state(self, data: Training) -> Floats:
        return np.full(data.rows, 1 / data.rows)

    def next_row_state(self, state: Floats, round_: Round) -> Floats:
        data = round_.run.data
        if not 0 < (round_.error or 0) < chance_error(data) - TIE:
            return state
        return self.reweigh(state, row_losses(round_.output, data), round_.say, data)

    def samples_of(self, round_: Round) -> list[Sample]:
        return [Sample(round_.run.data.y, weights=round_.weights_before)]


def row_losses(output: Floats, data: Training) -> Array:
    """Whether each row is wrong; for regression, its miss as a share of the largest miss."""
    if data.task == "classification":
        is_wrong: Array = winners(output) != data.y
        return is_wrong
    miss: Floats = np.abs(output[0] - data.y)
    return miss / miss.max() if miss.any() else miss


def chance_error(data: Training) -> float:
    return 0.5 if data.task == "regression" else 1 - 1 / data.width


def _no_better_than_chance(number: int, error: float, data: Training) -> str:
    if data.task == "regression":
        return f"Member {number}'s weighted loss is {error:.3f}, and boosting needs less than 0.5; try deeper trees."
    return (
        f"The best member {number} is wrong on {100 * error:.1f} % of the weight, no better than guessing; "
        "try deeper trees."
    )
