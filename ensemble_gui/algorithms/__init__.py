"""Ensemble methods in numpy that record each round, so that it can be shown."""

from .method import Method
from .methods import METHODS, AdaBoost, Bagging, DecisionTree, GradientBoosting, RandomForest
from .run import Round, Run

__all__ = [
    "METHODS",
    "AdaBoost",
    "Bagging",
    "DecisionTree",
    "GradientBoosting",
    "Method",
    "RandomForest",
    "Round",
    "Run",
]
