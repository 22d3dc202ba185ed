"""Comparisons worth a click: each sets the data and the methods, and has a point that a run may bear out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...algorithms import AdaBoost, Bagging, DecisionTree, GradientBoosting, MadaBoost, Method, RandomForest
from ...data import Recipe, Table, load_sample
from ..experiment import Data, Experiment, View
from ..study import Study
from ..words import number, percent
from .lineup import Lineup


def _test(study: Study) -> float:
    return study.errors[-1].test or 0.0


def _wrong(study: Study) -> str:
    return percent(_test(study))


def _tree_and_bagging(tree: Study, bagging: Study) -> str:
    return (
        f"One tree fences off every stray point, and gets {_wrong(tree)} of the test points wrong. "
        f"A vote of {len(bagging.run)} such trees shrinks the fences, and gets {_wrong(bagging)} wrong."
    )


def _bagging_and_forest(bagging: Study, forest: Study) -> str:
    def commonest_opening(study: Study) -> int:
        return int(np.bincount([record.trees[0].feature[0] for record in study.run.records]).max())

    return (
        f"{commonest_opening(bagging)} of the {len(bagging.run)} bagged trees open with the same column, "
        f"and {commonest_opening(forest)} of the forest's do. The more varied vote gets {_wrong(forest)} "
        f"of the test rows wrong, against {_wrong(bagging)}."
    )


def _bagging_and_boosting(bagging: Study, boosting: Study) -> str:
    return (
        f"Bagged stumps repeat much the same cuts, and get {_wrong(bagging)} of the test points wrong. "
        f"Boosted stumps mend each other's mistakes and build a staircase: {_wrong(boosting)} wrong."
    )


def _stumps_and_depth_two(stumps: Study, deeper: Study) -> str:
    return (
        f"No sum of stumps can draw XOR: {len(stumps.run)} of them get {_wrong(stumps)} of the test points "
        f"wrong. Trees that ask a second question get {_wrong(deeper)} wrong."
    )


def _adaboost_and_madaboost(adaboost: Study, madaboost: Study) -> str:
    def heaviest(study: Study) -> str:
        weights = study.run.rounds[-1].weights
        assert weights is not None
        return number(float(weights.max()) * len(weights), 2)

    return (
        f"AdaBoost chases the flipped labels: its heaviest point weighs {heaviest(adaboost)} times the "
        f"average, and its test error is {_wrong(adaboost)}. MadaBoost caps the weights, here at "
        f"{heaviest(madaboost)} times, and gets {_wrong(madaboost)}."
    )


def _two_rates(fast: Study, slow: Study) -> str:
    curve = [errors.test or 0.0 for errors in fast.errors]
    return (
        f"The high rate is at its best in round {np.argmin(curve) + 1}, with a test MSE of "
        f"{number(min(curve))}, then fits the noise and ends at {number(_test(fast))}. "
        f"The low rate takes longer, and ends at {number(_test(slow))}."
    )


@dataclass(frozen=True)
class Pair:
    """The point of every pair is that its second method ends with the lower test error."""

    title: str
    source: Recipe | str  # or the name of a sample
    methods: tuple[Method, Method]
    moral: Callable[[Study, Study], str]

    def data(self, seed: int) -> Data:
        if isinstance(self.source, Recipe):
            return Data(self.source, seed=seed)
        # Half of a small table is held out, so that a few rows cannot decide the matter.
        return Data(load_sample(self.source), test_share=0.5, seed=seed)

    def put(self, experiment: Experiment) -> Experiment:
        seed = experiment.data.seed
        data = self.data(seed)
        view = View(
            data.source.axes or () if isinstance(data.source, Table) else (), experiment.view.shows_test
        )
        return Lineup(self.methods).with_seed(seed).put(replace(experiment, data=data, view=view))

    def is_shown(self, data: Data, methods: Sequence[Method]) -> bool:
        """With any seed, but with nothing else changed."""
        if repr(tuple(replace(method, random_state=0) for method in methods)) != repr(self.methods):
            return False
        own = self.data(data.seed)
        if isinstance(data.source, Table) and isinstance(own.source, Table):
            return _same_rows(data.source, own.source) and replace(data, source=own.source) == own
        return data == own

    def holds(self, first: Study, second: Study) -> bool:
        return _test(second) < _test(first)


def _same_rows(one: Table, other: Table) -> bool:
    return len(one.columns) == len(other.columns) and all(
        np.array_equal(a.values, b.values, equal_nan=True)
        for a, b in zip(one.columns, other.columns, strict=True)
    )


PAIRS = {
    "tree-bagging": Pair(
        "Tree against bagging",
        Recipe("moons", size=200, noise=0.3, flipped=0.1),
        (DecisionTree(), Bagging()),
        _tree_and_bagging,
    ),
    "bagging-forest": Pair(
        "Bagging against a forest", "wine", (Bagging(), RandomForest()), _bagging_and_forest
    ),
    "bagging-boosting": Pair(
        "Bagging against boosting",
        Recipe("diagonal", size=200, noise=0.0),
        (Bagging(max_depth=1), AdaBoost(n_estimators=100)),
        _bagging_and_boosting,
    ),
    "stumps-depth-two": Pair(
        "Stumps against depth two",
        Recipe("xor", size=200, noise=0.1),
        (AdaBoost(), AdaBoost(max_depth=2)),
        _stumps_and_depth_two,
    ),
    "adaboost-madaboost": Pair(
        "AdaBoost against MadaBoost",
        Recipe("diagonal", size=300, noise=0.0, flipped=0.1),
        (AdaBoost(n_estimators=200), MadaBoost(n_estimators=200)),
        _adaboost_and_madaboost,
    ),
    "learning-rates": Pair(
        "Two learning rates",
        Recipe("wave", size=120, noise=0.4),
        (GradientBoosting(max_depth=2, learning_rate=1.0), GradientBoosting(max_depth=2, learning_rate=0.1)),
        _two_rates,
    ),
}


def pair_shown(data: Data, methods: Sequence[Method]) -> Pair | None:
    return next((pair for pair in PAIRS.values() if pair.is_shown(data, methods)), None)
