"""The registry: one file and one line here for each method."""

from ..method import Method
from .adaboost import AdaBoost
from .bagging import Bagging
from .decision_tree import DecisionTree
from .gradient_boosting import GradientBoosting
from .random_forest import RandomForest

METHODS: dict[str, type[Method]] = {
    method.name: method
    for method in (
        DecisionTree,
        Bagging,
        RandomForest,
        AdaBoost,
        GradientBoosting,
    )
}

__all__ = ["METHODS", "AdaBoost", "Bagging", "DecisionTree", "GradientBoosting", "RandomForest"]
