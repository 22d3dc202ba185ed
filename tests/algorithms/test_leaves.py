"""Every route from rows to leaves, against a walk down the tree for one row at a time."""

from copy import copy

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ensemble_gui.algorithms import Bagging, DecisionTree, GradientBoosting, canvas
from ensemble_gui.algorithms.trees import forest, sieve

from .cases import small, table


def walked(tree, x):
    node = 0
    while tree.feature[node] >= 0:
        value = x[tree.feature[node]]
        goes_left = tree.missing_left[node] if np.isnan(value) else value <= tree.threshold[node]
        node = tree.left[node] + (not goes_left)
    return node


@pytest.mark.parametrize("gaps", [0, 0.2])
@pytest.mark.parametrize(
    "route", ["descent", "descent in parts", "sieve, then descent in parts", "sieve", "sieve of ranks"]
)
def test_each_route_reaches_the_same_leaves(route, gaps, monkeypatch):
    run = small("random-forest").fit(*table(200, classes=3, gaps=0.2, levels=12))
    trees = [round_.member for round_ in run.rounds] + [run.rounds[0].member.after(0)]
    X = table(150, seed=1, gaps=gaps, levels=24)[0] / 2  # on the thresholds, too
    X[:20, 0], X[10:30, 1], X[25:50, 2] = np.inf, -np.inf, np.inf
    monkeypatch.setattr(forest, "_ROWS_PER_QUESTION", 1 if route in ("sieve", "sieve of ranks") else 10**6)
    monkeypatch.setattr(forest, "_CHUNK", 64 if "parts" in route else 10**6)
    monkeypatch.setattr(sieve, "_QUESTIONS_WORTH_RANKING", 1 if "ranks" in route else 10**6)
    monkeypatch.setattr(forest, "_HEAD_SPLITS", 5 if "then" in route else 0)
    expected = [[walked(tree, x) for x in X] for tree in trees]
    assert any(np.isinf(tree.threshold[tree.feature >= 0]).any() for tree in trees)
    assert_array_equal(list(forest.leaves_by_tree(trees, X.T)), expected)
    assert_array_equal([forest.leaves_of(tree, X.T) for tree in trees], expected)


@pytest.mark.parametrize("rows", [256, 257])
def test_the_deepest_tree_that_a_sieve_takes_and_the_next(rows):
    X, y = np.arange(rows)[:, None], np.arange(rows) % 2
    run = DecisionTree().fit(X, y)
    assert run.rounds[0].member.depth == rows - 1
    assert_array_equal(run.predict(X.repeat(60, axis=0)), y.repeat(60))
    assert_array_equal(run.regions(X[:, 0], [0])[0, :, 1], y)


def test_a_huge_leaf_leaves_no_dust_on_the_map():
    X, y = table(40, 1, classes=0)
    y[7] = 1e15
    run, xs = small("bagging").fit(X, y), np.sort(X[:, 0])
    assert_allclose(run.regions(xs, [0])[0], run.predict(xs[:, None]), rtol=1e-12)


@pytest.mark.parametrize("lines", [12, 90])  # a cell for every point, and only those that edges make
@pytest.mark.parametrize("classes", [0, 2, 4])
@pytest.mark.parametrize(
    "method",
    [
        Bagging(n_estimators=20),
        Bagging(n_estimators=20, voting="soft", max_depth=3),
        GradientBoosting(n_estimators=20),
    ],
)
def test_a_map_is_the_same_to_the_last_bit_whichever_came_before(method, classes, lines, monkeypatch):
    monkeypatch.setattr(canvas, "_BAND", 500)
    X, y = table(80, 2, classes=classes)
    if not classes:
        y[:4] = 1e9, 1e-9, 0.0, -1e4
    run, xs = method.fit(X, y), np.linspace(X.min(), X.max(), lines)
    points = np.stack(np.meshgrid(xs, xs), axis=-1).reshape(-1, 2)
    alone = [copy(run).regions(xs, xs, members) for members in range(21)]
    for members in [*range(21), 20, 19, 0, 9, 15, 2, 20]:
        assert_array_equal(run.regions(xs, xs, members), alone[members])
    predicted = run.predict_proba(points) if classes else run.predict(points)
    assert_allclose(alone[20].reshape(predicted.shape), predicted, rtol=1e-9)


@pytest.mark.parametrize(
    "xs",
    [
        [0.5],
        [0.5] * 3,
        [-np.inf, 0, 1, np.inf],
        [-1e308, 1e308],
        np.arange(-4, 20) / 2,
        np.arange(6) ** 2 / 2,
    ],
)
def test_grid_lines_may_be_spaced_in_any_way(xs):
    run = DecisionTree().fit(np.arange(9)[:, None], np.arange(9.0))
    assert_array_equal(run.regions(xs, [0])[0], run.predict(np.array(xs)[:, None]))
