"""Cross-validation, importances and verdicts, against scikit-learn and hand calculation."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import dummy, ensemble, inspection, metrics, model_selection, tree

from ensemble_gui.algorithms import METHODS, AdaBoost, Bagging, DecisionTree, GradientBoosting
from ensemble_gui.algorithms.analysis.importance import permutation_importance
from ensemble_gui.algorithms.analysis.validation import assign_folds, cross_validate, outcome_of
from ensemble_gui.algorithms.analysis.verdicts import Verdicts, confusion
from ensemble_gui.algorithms.training import Training


def problem(task, rows=240):
    random = np.random.default_rng(3)
    X = random.normal(size=(rows, 4)).astype(np.float32).astype(np.float64)
    amount = 2 * X[:, 0] + X[:, 1] + 0.4 * random.normal(size=rows)
    return X, amount if task == "regression" else np.digitize(amount, [-1.5, 0.4])


@pytest.mark.parametrize(
    ("task", "ours", "theirs", "guess", "score"),
    [
        (
            "classification",
            AdaBoost(n_estimators=12),
            ensemble.AdaBoostClassifier(n_estimators=12, random_state=0),
            dummy.DummyClassifier(),
            metrics.zero_one_loss,
        ),
        (
            "regression",
            GradientBoosting(n_estimators=15, max_depth=1),
            ensemble.GradientBoostingRegressor(n_estimators=15, max_depth=1, random_state=0),
            dummy.DummyRegressor(),
            metrics.mean_squared_error,
        ),
    ],
)
def test_each_fold_and_its_baseline_score_as_in_scikit_learn(task, ours, theirs, guess, score):
    X, y = problem(task)
    data = Training.of(X, y)
    folds = list(cross_validate(ours, data, 5, seed=1))
    split = model_selection.PredefinedSplit(assign_folds(data, 5, seed=1))
    scores = partial(model_selection.cross_val_score, X=X, y=y, cv=split, scoring=metrics.make_scorer(score))
    assert [fold.error for fold in folds] == pytest.approx(scores(theirs))
    assert [fold.baseline for fold in folds] == pytest.approx(scores(guess))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 4), min_size=2, max_size=80), st.integers(2, 12), st.integers(0, 99))
def test_folds_share_out_the_rows_and_each_class_evenly(labels, count, seed):
    data = Training.of(np.zeros((len(labels), 1)), labels)
    folds, count = assign_folds(data, count, seed), min(count, len(labels))
    assert np.array_equal(folds, assign_folds(data, count, seed))
    for some in (folds, *(folds[data.y == label] for label in range(data.width))):
        assert np.ptp(np.bincount(some, minlength=count)) <= 1


@pytest.mark.parametrize("name", [name for name, kind in METHODS.items() if kind.needs_labels])
def test_a_class_of_one_row_is_got_wrong_by_the_fold_that_lacks_it(name):
    X, y = problem("classification", 40)
    y = np.append(0, y[1:] + 1)
    method = METHODS[name]()
    method = method.changed({"n_estimators": 3}) if hasattr(method, "n_estimators") else method
    fold = next(one for one in cross_validate(method, Training.of(X, y), 3) if 0 in one.rows)
    assert not fold.outcome[0].any()
    assert fold.error == pytest.approx(np.mean(fold.run.predict(X[fold.rows]) != y[fold.rows]))


def test_a_count_of_rows_to_draw_is_cut_to_what_a_fold_has():
    folds = cross_validate(Bagging(n_estimators=2, max_samples=40), Training.of(*problem("regression", 40)))
    assert [fold.run.rounds[0].counts.sum() for fold in folds] == [32] * 5


def test_importances_agree_with_scikit_learn_within_the_chance_of_the_shuffles():
    X, y = problem("regression", 600)
    run = DecisionTree(max_depth=3).fit(X[:400], y[:400])
    peer = tree.DecisionTreeRegressor(max_depth=3).fit(X[:400], y[:400])
    ours = np.array(list(permutation_importance(partial(outcome_of, run, width=1), X[400:].T, y[400:], 100)))
    theirs = inspection.permutation_importance(
        peer, X[400:], y[400:], scoring="neg_mean_squared_error", n_repeats=100, random_state=0
    )
    assert ours.mean(axis=1) == pytest.approx(theirs.importances_mean, rel=0.04)
    assert ours.std(axis=1) == pytest.approx(theirs.importances_std, rel=0.3)
    assert not ours[2:].any()


def test_the_confusion_matrix_is_scikit_learns():
    truth, said = np.random.default_rng(0).integers(0, 4, (2, 90))
    assert np.array_equal(confusion(truth, said, 5), metrics.confusion_matrix(truth, said, labels=range(5)))


def test_verdicts_give_the_true_share_and_the_lead():
    run = DecisionTree().fit([[0], [1], [2]], [0, 1, 2])
    shares = np.array([[0.5, 0.1], [0.3, 0.1], [0.2, 0.8]])
    verdicts = Verdicts.of(run, np.zeros((1, 2)), shares, np.array([1, 3]))
    assert verdicts.predicted.tolist() == [0, 2]
    assert verdicts.fit.tolist() == [0.3, 0.0]
    assert verdicts.agreement == pytest.approx([0.2, 0.7])


def test_a_regression_row_is_disputed_by_the_spread_of_its_members():
    X, y = problem("regression", 50)
    run = Bagging(n_estimators=6).fit(X, y)
    sums = np.array([count * run.predict(X, members=count) for count in range(1, 7)])
    verdicts = Verdicts.of(run, X.T, run.predict(X)[None], y)
    assert verdicts.agreement == pytest.approx(np.diff(sums, axis=0, prepend=0).std(axis=0), abs=1e-9)
