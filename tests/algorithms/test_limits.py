"""Work that grows with the square of the rows is refused at once, or left out with a note."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ensemble_gui.algorithms import AdaBoost, Bagging, DecisionTree, Stacking, Voting
from ensemble_gui.algorithms.training import Training


def noise(rows, features):
    random = np.random.default_rng(0)
    return random.normal(size=(rows, features)), random.integers(2, size=rows)


@pytest.mark.parametrize(("features", "limit"), [(2, 20_000), (3, 7_500), (21, 2_500), (201, 1_000)])
@pytest.mark.parametrize("method", [Bagging(learner="knn"), AdaBoost(learner="knn"), Voting(learners="knn")])
def test_neighbours_that_were_asked_for_are_refused_over_their_limit(method, features, limit):
    assert not method.misfits(Training.of(*noise(limit, features)))
    with pytest.raises(ValueError, match=f"up to {limit:,} training rows of {features} features"):
        method.fit(*noise(limit + 1, features))


@pytest.mark.parametrize("kind", [Voting, Stacking])
@pytest.mark.parametrize(("target", "rest"), [(int, "tree,naive-bayes,logistic"), (float, "tree,linear")])
def test_the_default_mix_leaves_them_out_and_says_so(kind, target, rest):
    X, y = noise(7_501, 3)
    y = y.astype(target)
    run, plain = kind().fit(X, y), kind(learners=rest).fit(X, y)
    assert run.notes == (
        "Nearest neighbours take up to 7,500 training rows of 3 features, and there are 7,501, "
        "so they are left out.",
    )
    assert run.method == plain.method
    assert len(run) == run.planned_members == kind().planned_members(run.data)
    assert_allclose(run.predict(X), plain.predict(X))
    assert not plain.notes
    assert not kind().notes(Training.of(X[1:], y[1:]))


def test_splitting_by_error_needs_a_limit_on_large_data():
    X, y = noise(5_001, 2)
    with pytest.raises(ValueError, match="set a depth of 100 or less"):
        DecisionTree(criterion="error").fit(X, y)
    assert not DecisionTree(criterion="error").misfits(Training.of(X[1:], y[1:]))
    for limit in ({"max_depth": 100}, {"max_leaf_nodes": 100}):
        assert DecisionTree(criterion="error", **limit).fit(X, y).rounds[0].member.depth <= 100


@pytest.mark.parametrize(("features", "levels"), [(1, 0), (2, 0), (2, 3), (6, 0), (6, 1)])
def test_neighbours_among_many_rows_are_those_that_a_full_search_finds(features, levels):
    X, queries = np.split(noise(1_800, features)[0], [1_500])
    if levels:
        X, queries = (X * levels).round(), (queries * levels).round()
    y = noise(1_500, 1)[0][:, 0]
    distances = (((queries[:, None] - X) / X.std(axis=0)) ** 2).sum(axis=2).round(9)
    kth = np.sort(distances, axis=1)[:, [4]]
    nearer, tied = distances < kth, distances == kth
    shares = nearer + tied * (5 - nearer.sum(axis=1, keepdims=True)) / tied.sum(axis=1, keepdims=True)
    assert_allclose(Voting(learners="knn").fit(X, y).predict(queries), shares @ y / 5, atol=1e-12)
