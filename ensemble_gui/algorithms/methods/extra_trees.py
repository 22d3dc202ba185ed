"""Extremely randomised trees (Geurts, Ernst and Wehenkel, 2006): every row, but random thresholds."""

from dataclasses import dataclass, replace

from ..bases.learning import TreeMethod, plain_vote
from ..bases.parallel import Parallel
from ..bases.shared_settings import MAX_FEATURES, VOTING, features_per_split
from ..combining import Combiner
from ..method import Family
from ..training import Training
from ..trees.growth import Growth
from ..trees.random_cuts import ExtraGrowth


@dataclass(frozen=True, kw_only=True)
class ExtraTrees(Parallel, TreeMethod):
    name = "extra-trees"
    title = "Extra trees"
    summary = "Each feature offers one random threshold, and the best offer is taken."
    family = Family.CHANCE
    showcase = "spirals"

    # All by default: with one of two features on offer there would be no best to take.
    max_features: int | float | str | None = MAX_FEATURES.field(1.0)
    voting: str = VOTING.field("hard")

    def growth(self, data: Training) -> Growth:
        offered = features_per_split(self.max_features, data)
        return ExtraGrowth(**vars(replace(super().growth(data), max_features=offered)))

    def combiner(self, data: Training) -> Combiner:
        return plain_vote(data, self.voting)

    def phases(self, data: Training) -> tuple[str, ...]:
        return ("offer", "grow", "vote")
