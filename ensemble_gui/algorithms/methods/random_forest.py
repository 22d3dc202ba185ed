"""Random forests (Breiman, 2001): bagging in which each node sees only a few of the features."""

from dataclasses import dataclass, replace

from ..bases.resampling import Resampling
from ..bases.shared_settings import MAX_FEATURES, features_per_split
from ..method import Family
from ..training import Training
from ..trees.growth import Growth


@dataclass(frozen=True, kw_only=True)
class RandomForest(Resampling):
    name = "random-forest"
    title = "Random forest"
    summary = "Bagging, with each split chosen from a few features drawn at random."
    family = Family.FEATURES
    showcase = "wine"

    max_features: int | float | str | None = MAX_FEATURES.field("auto")

    def growth(self, data: Training) -> Growth:
        return replace(super().growth(data), max_features=features_per_split(self.max_features, data))

    def phases(self, data: Training) -> tuple[str, ...]:
        draw, *rest = super().phases(data)
        return (draw, *rest) if self.growth(data).max_features is None else (draw, "offer", *rest)
