"""How members' predictions become the ensemble's.

Each member casts a ballot, ballots add up to a tally, and the tally gives the outcome. All three are
[width, row] arrays, where a "row" may equally be a leaf or a cell of a map.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from .arrays import Floats, Ints
from .record import Record
from .trees.forest import forests
from .trees.level import joined

# Shares this close are equal but for rounding.
TIE = 1e-12


def winners(shares: Floats) -> Ints:
    """The class with the largest share; a tie goes to the first."""
    if len(shares) == 2:
        return (shares[1] > shares[0] + TIE).astype(np.intp)
    best: Ints = (shares >= shares.max(axis=0) - TIE).argmax(axis=0)
    return best


def _level_ties(shares: Floats) -> Floats:
    """Make shares that tie for first place exactly equal, whatever order they were summed in."""
    top = shares.max(axis=0)
    np.copyto(shares, top, where=shares >= top - TIE)
    return shares


@dataclass(frozen=True, eq=False)
class Combiner:
    start: Floats  # [width]: the tally before any member

    is_sum: ClassVar[bool] = True

    def ballot(self, values: Floats, record: Record) -> Floats:
        return record.say * values

    def outcome(self, tally: Floats, total_say: float) -> Floats:
        """Class shares, or the predicted number."""
        raise NotImplementedError

    def empty_tally(self, rows: int) -> Floats:
        return self.start[:, None].repeat(rows, axis=1)

    def ballots(self, records: Sequence[Record], values: Floats) -> Iterator[Floats]:
        """Each member's ballot on the rows of `values[feature, row]`."""
        trees = [tree for record in records for tree in record.models]
        reached = (leaves for forest in forests(trees, values.shape[1]) for leaves in forest.leaves(values))
        for record in records:
            yield joined([self._leaf_ballots(tree.value, next(reached), record) for tree in record.models])

    def _leaf_ballots(self, node_values: Floats, leaves: Ints, record: Record) -> Floats:
        if len(leaves) < node_values.shape[1]:
            return self.ballot(node_values.take(leaves, axis=1), record)
        return self.ballot(node_values, record).take(leaves, axis=1)

    def combine(self, records: Sequence[Record], values: Floats) -> Floats:
        tally = self.empty_tally(values.shape[1])
        for ballot in self.ballots(records, values):
            tally += ballot
        return self.outcome(tally, total_say(records))


def total_say(records: Sequence[Record]) -> float:
    return sum(record.say for record in records)


class SoftVote(Combiner):
    """The mean of the members' class shares."""

    def outcome(self, tally: Floats, total_say: float) -> Floats:
        if not total_say:
            return np.full_like(tally, 1 / len(tally))
        return _level_ties(np.clip(tally / total_say, 0.0, 1.0))


class HardVote(SoftVote):
    """Each member gives its whole say to one class."""

    def ballot(self, values: Floats, record: Record) -> Floats:
        classes = np.arange(len(values))[:, None]
        ballot: Floats = record.say * (winners(values) == classes)
        return ballot


class Mean(Combiner):
    def outcome(self, tally: Floats, total_say: float) -> Floats:
        return tally / total_say if total_say else np.full_like(tally, np.nan)


class Sum(Combiner):
    """The starting leaf plus each member's shrunken correction."""

    def outcome(self, tally: Floats, total_say: float) -> Floats:
        return tally


class LogOdds(Combiner):
    """A sum of log-odds: one for two classes, or one for each of more."""

    def outcome(self, tally: Floats, total_say: float) -> Floats:
        return _level_ties(probabilities(tally))


class OneClass(Combiner):
    """With one class there are no odds to take."""

    def outcome(self, tally: Floats, total_say: float) -> Floats:
        return np.ones_like(tally)


def probabilities(log_odds: Floats) -> Floats:
    if len(log_odds) == 1:
        log_odds = np.concatenate([np.zeros_like(log_odds), log_odds])
    odds = np.exp(log_odds - log_odds.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds


class WeightedMedian(Combiner):
    """The lowest prediction that, with those below it, holds half of the say."""

    is_sum: ClassVar[bool] = False

    def ballot(self, values: Floats, record: Record) -> Floats:
        return values

    def combine(self, records: Sequence[Record], values: Floats) -> Floats:
        if not records:
            return np.full((1, values.shape[1]), np.nan)
        step = max(1, 1_000_000 // len(records))
        parts = [
            self.middle(np.concatenate(list(self.ballots(records, values[:, first : first + step]))), records)
            for first in range(0, max(1, values.shape[1]), step)
        ]
        return np.concatenate(parts)[None]

    @staticmethod
    def middle(predictions: Floats, records: Sequence[Record]) -> Floats:
        """The weighted median of `predictions[member, row]` for each row."""
        by_row = np.ascontiguousarray(predictions.T)
        order = by_row.argsort(axis=1)
        say_so_far = np.array([record.say for record in records]).take(order).cumsum(axis=1)
        place = (say_so_far >= (0.5 - TIE) * total_say(records)).argmax(axis=1)
        rows = np.arange(len(by_row))
        median: Floats = by_row[rows, order[rows, place]]
        return median
