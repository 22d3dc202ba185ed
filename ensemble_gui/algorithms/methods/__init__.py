"""The registry: one file and one line here for each method, in the order of the picker."""

from ..method import Method
from .adaboost import AdaBoost
from .bagging import Bagging
from .beta_boost import BetaBoost
from .decision_tree import DecisionTree
from .extra_trees import ExtraTrees
from .gradient_boosting import GradientBoosting
from .isolation_forest import IsolationForest
from .madaboost import MadaBoost
from .multiboost import MultiBoost
from .newton_boosting import NewtonBoosting
from .output_codes import OutputCodes
from .random_forest import RandomForest
from .random_subspace import RandomSubspace
from .random_trees import RandomDecisionTrees
from .stacking import Stacking
from .voting import Voting

METHODS: dict[str, type[Method]] = {
    method.name: method
    for method in (
        DecisionTree,
        Bagging,
        AdaBoost,
        GradientBoosting,
        NewtonBoosting,
        BetaBoost,
        MadaBoost,
        MultiBoost,
        RandomForest,
        RandomSubspace,
        OutputCodes,
        Voting,
        Stacking,
        ExtraTrees,
        RandomDecisionTrees,
        IsolationForest,
    )
}

__all__ = [
    "METHODS",
    "AdaBoost",
    "Bagging",
    "BetaBoost",
    "DecisionTree",
    "ExtraTrees",
    "GradientBoosting",
    "IsolationForest",
    "MadaBoost",
    "MultiBoost",
    "NewtonBoosting",
    "OutputCodes",
    "RandomDecisionTrees",
    "RandomForest",
    "RandomSubspace",
    "Stacking",
    "Voting",
]
