"""Every route from rows to leaves, against a walk down the tree for one row at a time."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ensemble_gui.algorithms import DecisionTree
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
@pytest.mark.parametrize("route", ["descent", "descent in parts", "sieve", "sieve of ranks"])
def test_each_route_reaches_the_same_leaves(route, gaps, monkeypatch):
    run = small("random-forest").fit(*table(200, classes=3, gaps=0.2, levels=12))
    trees = [round_.member for round_ in run.rounds] + [run.rounds[0].member.after(0)]
    X = table(150, seed=1, gaps=gaps, levels=24)[0] / 2  # on the thresholds, too
    X[:20, 0], X[10:30, 1], X[25:50, 2] = np.inf, -np.inf, np.inf
    monkeypatch.setattr(forest, "_ROWS_PER_QUESTION", 1 if "sieve" in route else 10**6)
    monkeypatch.setattr(forest, "_CHUNK", 64 if "parts" in route else 10**6)
    monkeypatch.setattr(sieve, "_QUESTIONS_WORTH_RANKING", 1 if "ranks" in route else 10**6)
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
