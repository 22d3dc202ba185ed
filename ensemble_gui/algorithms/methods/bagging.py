"""Bagging (Breiman, 1996): each member learns from its own bootstrap sample, and all get one vote."""

from dataclasses import dataclass

from ..bases.learning import OneLearner
from ..bases.resampling import Resampling
from ..method import Family


@dataclass(frozen=True, kw_only=True)
class Bagging(Resampling, OneLearner):
    name = "bagging"
    title = "Bagging"
    summary = "Each member sees its own resample of the data; all get one vote."
    family = Family.ROWS_PARALLEL
