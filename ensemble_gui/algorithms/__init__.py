"""Ensemble methods in numpy that record each round, so that it can be shown."""

from .analysis.voters import majority_error
from .method import Family, Method
from .methods import (
    METHODS,
    AdaBoost,
    Bagging,
    BetaBoost,
    DecisionTree,
    ExtraTrees,
    GradientBoosting,
    IsolationForest,
    MadaBoost,
    MultiBoost,
    NewtonBoosting,
    OutputCodes,
    RandomDecisionTrees,
    RandomForest,
    RandomSubspace,
    Stacking,
    Voting,
)
from .model import Model
from .round import Round
from .run import Run

__all__ = [
    "METHODS",
    "AdaBoost",
    "Bagging",
    "BetaBoost",
    "DecisionTree",
    "ExtraTrees",
    "Family",
    "GradientBoosting",
    "IsolationForest",
    "MadaBoost",
    "Method",
    "Model",
    "MultiBoost",
    "NewtonBoosting",
    "OutputCodes",
    "RandomDecisionTrees",
    "RandomForest",
    "RandomSubspace",
    "Round",
    "Run",
    "Stacking",
    "Voting",
    "majority_error",
]
