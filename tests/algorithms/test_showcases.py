"""Each method's showcase really shows its point, on average over fresh draws of the data."""

import numpy as np
import pytest

from ensemble_gui import algorithms as a
from ensemble_gui.data import GENERATORS, Recipe, generate, load_sample

RIVALS = {
    "tree": a.DecisionTree(max_depth=1),
    "adaboost": a.DecisionTree(max_depth=1),
    "beta-boost": a.DecisionTree(max_depth=1),
    "madaboost": a.AdaBoost(),
    "multiboost": a.AdaBoost(),
    "random-forest": a.Bagging(),
    "extra-trees": a.Bagging(),
    "output-codes": a.OutputCodes(code="one-vs-rest"),
    "stacking": a.Voting(),
}


def showcase(kind, seed):
    """X, y, and which rows are for training."""
    if kind.showcase in GENERATORS:
        table = generate(Recipe(kind.showcase, **kind.showcase_options), seed)
        is_training = ~table.held_out
    else:
        table = load_sample(kind.showcase)
        is_training = np.random.default_rng(seed).random(len(table.row_numbers)) < 0.7
    (target,) = (column for column in table.columns if column.name == table.target)
    X = np.column_stack([column.values for column in table.columns if column is not target])
    return X, target.values if kind.showcase in ("wave", "hills") else target.values.astype(int), is_training


@pytest.mark.parametrize("name", [name for name, kind in a.METHODS.items() if kind.needs_labels])
def test_a_method_beats_its_rival_on_its_showcase(name):
    kind, errors = a.METHODS[name], []
    for seed in range(8):
        X, y, is_training = showcase(kind, seed)
        methods = kind(), RIVALS.get(name, a.DecisionTree())
        predicted = np.array([one.fit(X[is_training], y[is_training]).predict(X) for one in methods])
        loss = (predicted - y) ** 2 if y.dtype.kind == "f" else predicted != y
        errors.append(loss[:, ~is_training].mean(axis=1))
    ours, rivals = np.mean(errors, axis=0)
    assert ours < rivals


def test_isolation_scores_rise_away_from_the_centres_of_its_showcase():
    X, y, _ = showcase(a.IsolationForest, 0)
    centres = np.array([X[y == label].mean(axis=0) for label in (0, 1)])
    distance = np.linalg.norm(X - centres[y], axis=1)
    scores = a.IsolationForest().fit(X).predict(X)[distance.argsort()]
    assert scores[: len(X) // 2].mean() < 0.5 < scores[-len(X) // 10 :].mean()
