"""Random forests (Breiman, 2001): bagging in which each node sees only a few of the features."""

import math
from dataclasses import dataclass, replace

from ..method import Family
from ..settings import Amount, Setting
from ..training import Training
from ..trees.grower import Growth
from .bagging import Bagging

MAX_FEATURES = Setting(
    "Features per split",
    "How many features are drawn at each node. Auto is the square root of their number for classes, "
    "and a third for regression.",
    Amount("features", rules=("auto", "sqrt", "log2")),
    order=3,
)


def features_offered(amount: int | float | str | None, data: Training) -> int:
    if isinstance(amount, int):
        return amount
    if amount == "auto":
        amount = "sqrt" if data.task == "classification" else 1 / 3
    if isinstance(amount, str):
        return max(1, int({"sqrt": math.sqrt, "log2": math.log2}[amount](data.features)))
    # The nudge keeps 0.29 of 100 from rounding down to 28.
    return max(1, int((amount or 1.0) * data.features + 1e-9))


@dataclass(frozen=True, kw_only=True)
class RandomForest(Bagging):
    name = "random-forest"
    title = "Random forest"
    summary = "Bagging, with each split chosen from a few features drawn at random."
    family = Family.CHANCE

    max_features: int | float | str | None = MAX_FEATURES.field("auto")

    def growth(self, data: Training) -> Growth:
        offered = features_offered(self.max_features, data)
        return replace(super().growth(data), max_features=offered if offered < data.features else None)

    def misfits(self, data: Training) -> dict[str, str]:
        reasons = super().misfits(data)
        if features_offered(self.max_features, data) > data.features:
            reasons["max_features"] = f"max_features is {self.max_features}, but there are {data.features}."
        return reasons
