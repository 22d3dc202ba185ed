"""Agreement to rounding where no splits tie, and on average where chance is involved.

Two features that cut off the same few rows tie, and scikit-learn picks between them at random, so trees
are kept shallow or compared on their training rows.
"""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import ensemble, multiclass
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import PredefinedSplit
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ensemble_gui.algorithms import (
    AdaBoost,
    Bagging,
    DecisionTree,
    GradientBoosting,
    IsolationForest,
    OutputCodes,
    Stacking,
    Voting,
)

from .cases import outcome, small, table

QUERIES = table(900, seed=7)[0]


def theirs(model, X):
    return model.predict_proba(X) if hasattr(model, "classes_") else model.predict(X)


def learner(name, classes):
    if name == "tree":
        return (DecisionTreeClassifier if classes else DecisionTreeRegressor)(max_depth=2, random_state=0)
    model = {
        "knn": KNeighborsClassifier() if classes else KNeighborsRegressor(),
        "naive-bayes": GaussianNB(),
        "logistic": LogisticRegression(tol=1e-12, solver="newton-cg"),
        "linear": LinearRegression(),
    }
    return make_pipeline(StandardScaler(), model[name])


@pytest.mark.parametrize("gaps", [0, 0.15])
@pytest.mark.parametrize(
    "limits",
    [{"max_depth": 3}, {"max_leaf_nodes": 9}, {"min_samples_leaf": 60}],
    ids=lambda one: next(iter(one)),
)
@pytest.mark.parametrize(
    ("criterion", "classes"), [("gini", 2), ("gini", 4), ("entropy", 2), ("entropy", 4), ("squared_error", 0)]
)
def test_a_tree(criterion, classes, limits, gaps):
    X, y = table(600, classes=classes, gaps=gaps, seed=3)
    run = DecisionTree(criterion=criterion, **limits).fit(X, y)
    peer = (DecisionTreeClassifier if classes else DecisionTreeRegressor)(criterion=criterion, random_state=0)
    peer.set_params(**limits).fit(X, y)
    queries = table(900, seed=7, gaps=0.1)[0]
    assert run.rounds[0].member.leaves == peer.get_n_leaves()
    assert_allclose(outcome(run, queries), theirs(peer, queries), atol=1e-12)
    assert_allclose(run.importances, peer.feature_importances_, atol=1e-9)


@pytest.mark.parametrize(("classes", "depth", "rate"), [(2, 1, 1.0), (2, 1, 0.3), (3, 1, 1.0), (5, 2, 0.7)])
def test_adaboost(classes, depth, rate):
    X, y = table(500, classes=classes)
    run = AdaBoost(max_depth=depth, learning_rate=rate, n_estimators=30).fit(X, y)
    stump = DecisionTreeClassifier(max_depth=depth)
    peer = ensemble.AdaBoostClassifier(stump, n_estimators=30, learning_rate=rate, random_state=0).fit(X, y)
    assert_allclose([round_.error for round_ in run.rounds], peer.estimator_errors_)
    assert_allclose([2 * round_.say for round_ in run.rounds], peer.estimator_weights_)
    for members, predicted in enumerate(peer.staged_predict(X), 1):
        assert_array_equal(run.predict(X, members), predicted)


def test_adaboost_r2_given_the_same_members():
    """scikit-learn's draws differ, so its own update and median are run on our members."""
    X, y = table(200, classes=0)
    run = AdaBoost(max_depth=3, n_estimators=15, learning_rate=0.8).fit(X, y)
    members = iter(run.records)

    class Replayed(LinearRegression):
        def fit(self, X, y):
            self.model = next(members).models[0]
            return self

        def predict(self, X):
            return self.model.output(X.T)[0]

    peer = ensemble.AdaBoostRegressor(Replayed(), n_estimators=15, learning_rate=0.8).fit(X, y)
    assert_allclose([round_.error for round_ in run.rounds], peer.estimator_errors_)
    assert_allclose([round_.say for round_ in run.rounds], peer.estimator_weights_)
    for count, predicted in enumerate(peer.staged_predict(QUERIES), 1):
        assert_array_equal(run.predict(QUERIES, count), predicted)


@pytest.mark.parametrize("limits", [{"max_depth": 2}, {"max_depth": None, "max_leaf_nodes": 5}], ids=str)
@pytest.mark.parametrize(
    ("loss", "classes"),
    [("squared_error", 0), ("absolute_error", 0), ("huber", 0), ("log_loss", 2), ("log_loss", 4)],
)
def test_gradient_boosting(loss, classes, limits):
    X, y = table(600, classes=classes, seed=3)
    settings = {
        "loss": loss,
        "n_estimators": 8 if loss == "absolute_error" else 25,
        "min_samples_leaf": 10,
    } | limits
    run = GradientBoosting(**settings).fit(X, y)
    kind = ensemble.GradientBoostingClassifier if classes else ensemble.GradientBoostingRegressor
    assert_allclose(
        outcome(run, QUERIES), theirs(kind(**settings, random_state=0).fit(X, y), QUERIES), atol=1e-9
    )


@pytest.mark.parametrize("classes", [3, 0])
@pytest.mark.parametrize(
    "name", ["bagging", "random-forest", "extra-trees", "random-subspace", "gradient-boosting"]
)
def test_random_ensembles_differ_from_the_peer_no_more_than_it_does_from_itself(name, classes):
    X, y = table(150, 5, classes)
    queries = table(400, 5, seed=8)[0]
    kind, settings, theirs_only = {
        "bagging": ("RandomForest", {}, {"max_features": None}),
        "random-forest": ("RandomForest", {"max_features": 2}, {}),
        "extra-trees": ("ExtraTrees", {"max_features": 2}, {}),
        "random-subspace": ("Bagging", {"max_features": 3}, {"bootstrap": False}),
        "gradient-boosting": ("GradientBoosting", {"subsample": 0.5, "learning_rate": 0.02}, {}),
    }[name]
    peer = getattr(ensemble, kind + ("Classifier" if classes else "Regressor"))
    one, other = (
        theirs(peer(n_estimators=100, random_state=seed, **settings, **theirs_only).fit(X, y), queries)
        for seed in (0, 1)
    )
    ours = [outcome(small(name, 100, random_state=seed, **settings).fit(X, y), queries) for seed in (0, 1)]
    between = np.mean([np.abs(mine - peers).mean() for mine in ours for peers in (one, other)])
    assert between < 1.2 * (np.abs(one - other).mean() + np.abs(ours[0] - ours[1]).mean()) / 2


LEARNERS = [("knn", 3), ("knn", 0), ("naive-bayes", 3), ("logistic", 2), ("logistic", 4), ("linear", 0)]


@pytest.mark.parametrize(("name", "classes"), LEARNERS)
def test_a_learner_on_all_rows_and_on_a_bootstrap(name, classes):
    X, y = table(200, classes=classes)
    X, queries = X * [1, 100, 0.01] + 5, QUERIES * [1, 100, 0.01] + 5
    alone = Voting(learners=name).fit(X, y)
    assert_allclose(outcome(alone, queries), theirs(learner(name, classes).fit(X, y), queries), atol=1e-6)
    bagged = Bagging(learner=name, n_estimators=1, voting="soft").fit(X, y)
    draws = bagged.rounds[0].draws
    peer = learner(name, classes).fit(X[draws], y[draws])
    assert_allclose(outcome(bagged, queries), theirs(peer, queries), atol=1e-6)


@pytest.mark.parametrize("features", [1, 2, 12])
@pytest.mark.parametrize("k", [1, 7, 300])
def test_nearest_neighbours_short_lists_lose_no_neighbour(features, k):
    X, y = table(300, features, classes=0)
    queries = 2 * table(4000, features, seed=5)[0]
    peer = make_pipeline(StandardScaler(), KNeighborsRegressor(k)).fit(X, y)
    assert_allclose(Voting(learners="knn", n_neighbors=k).fit(X, y).predict(queries), peer.predict(queries))


@pytest.mark.parametrize(("voting", "classes"), [("hard", 3), ("soft", 3), ("soft", 0)])
def test_voting(voting, classes):
    X, y = table(300, classes=classes)
    run = Voting(voting=voting, max_depth=2).fit(X, y)
    mix = [(name, learner(name, classes)) for name in run.method.learner_names(run.task)]
    peer = ensemble.VotingClassifier(mix, voting=voting) if classes else ensemble.VotingRegressor(mix)
    assert_allclose(run.predict(QUERIES), peer.fit(X, y).predict(QUERIES))


@pytest.mark.parametrize("classes", [2, 3, 0])
def test_stacking(classes):
    """Their out-of-fold predictions, and their non-negative least squares with a heavy row for Σw = 1."""
    X, y = table(300, classes=classes)
    run = Stacking(max_depth=2).fit(X, y)
    folds = PredefinedSplit(run.method.folds(run.data))
    mix = [(name, learner(name, classes)) for name in run.method.learner_names(run.task)]
    seen = []

    class Spy(LogisticRegression if classes else LinearRegression):
        def fit(self, X, y):
            seen.append(X)
            return super().fit(X, y)

    peer = (ensemble.StackingClassifier if classes else ensemble.StackingRegressor)(mix, Spy(), cv=folds).fit(
        X, y
    )
    truth = np.eye(classes)[y][:, classes == 2 :] if classes else y[:, None]
    out_of_fold = seen[0].reshape(300, len(mix), -1).transpose(0, 2, 1)
    for count, round_ in enumerate(run.rounds, 1):
        table_ = np.vstack([out_of_fold[:, :, :count].reshape(-1, count), np.full(count, 1e5)])
        weights = (
            LinearRegression(positive=True, fit_intercept=False).fit(table_, [*truth.ravel(), 1e5]).coef_
        )
        assert_allclose(round_.record.blend, weights, atol=1e-5)
        expected = sum(
            w * theirs(model, QUERIES) for w, model in zip(weights, peer.estimators_, strict=False)
        )
        assert_allclose(outcome(run, QUERIES, count), expected, atol=1e-4)
        own = out_of_fold[:, :, count - 1]
        wrong = (own[:, 0] > 0.5 if classes == 2 else own.argmax(axis=1)) != y
        assert round_.record.out_of_fold_error == pytest.approx(
            (wrong if classes else (own - truth) ** 2).mean()
        )


def test_output_codes():
    X, y = table(300, classes=5)
    base = GaussianNB()
    rest = OutputCodes(code="one-vs-rest", learner="naive-bayes", voting="soft").fit(X, y)
    assert_array_equal(rest.predict(QUERIES), multiclass.OneVsRestClassifier(base).fit(X, y).predict(QUERIES))

    pairs = OutputCodes(code="one-vs-one", learner="naive-bayes").fit(X, y)
    wins = multiclass.OneVsOneClassifier(base).fit(X, y).decision_function(QUERIES).round()
    # Of ten members, six leave a class out and count ½ each, and it loses 4 − wins of the others.
    assert_allclose(pairs.decode(QUERIES)[1], 3 + 4 - wins)


def test_isolation_forest():
    X = np.vstack([table(400, 2)[0], [[6, 6]]])
    run = IsolationForest(n_estimators=400).fit(X)
    expected = -ensemble.IsolationForest(n_estimators=400, random_state=0).fit(X).score_samples(X)
    assert_allclose(run.predict(X), expected, atol=0.035)
    assert abs((run.predict(X) - expected).mean()) < 0.004
    assert run.predict(X).argmax() == 400
