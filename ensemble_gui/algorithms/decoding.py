"""Two-class members vote on many classes through a code: the class with the nearest codeword wins."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .combining import Combiner, level_ties, winners
from .record import Record


@dataclass(frozen=True, eq=False)
class NearestCodeword(Combiner):
    """A member's answer lies (1 − answer × code)/2 from a class: 0 if they agree, 1 if not, ½ from a 0.

    Its ballot is 1 less that distance, and the outcome is each class's share of all the ballots.
    """

    is_soft: bool = False

    def answers(self, shares: Floats) -> Floats:
        """−1 or +1, or with soft voting anything between."""
        answers: Floats = shares[1] - shares[0] if self.is_soft else 2.0 * winners(shares) - 1
        return answers

    def ballot(self, values: Floats, record: Record) -> Floats:
        assert record.code is not None
        return (1 + record.code[:, None] * self.answers(values)) / 2

    def outcome(self, tally: Floats, total_say: float) -> Floats:
        if not total_say:
            return np.full_like(tally, 1 / len(tally))
        return level_ties(np.maximum(tally, 0.0) / tally.sum(axis=0))

    def decode(self, records: Sequence[Record], values: Floats) -> tuple[Floats, Floats]:
        """[row, member] answers and [row, class] distances."""
        codewords = np.empty((values.shape[1], len(records)))
        codes = np.empty((len(records), len(self.start)))
        for index, record in enumerate(records):
            codewords[:, index], codes[index] = self.answers(record.models[0].output(values)), record.code
        return codewords, (len(records) - codewords @ codes) / 2
