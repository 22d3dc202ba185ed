"""Cases whose answers are published, or can be worked by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ensemble_gui.algorithms import AdaBoost, Bagging, DecisionTree, GradientBoosting, RandomForest
from ensemble_gui.algorithms.combining import HardVote, Mean, winners
from ensemble_gui.algorithms.record import Record

TEN_POINTS = (
    [(1, 5), (2, 2), (6, 8), (7, 9), (8, 7), (3, 1), (4, 6), (6, 5), (9, 8), (10, 2)],
    [1] * 5 + [-1] * 5,
)
MARATHON = (
    [(22, 0, 0), (28, 0, 0), (33, 1, 0), (38, 1, 0), (44, 0, 1), (51, 1, 1), (57, 0, 0), (63, 1, 1)],
    list("YNNYYNNY"),
)


def combined(combiner, outputs):
    records = [Record(()) for _ in outputs]
    ballots = [combiner.ballot(np.array(one)[:, None], Record(())) for one in outputs]
    return combiner.merge(ballots, records, 1)


def test_the_mean_of_resampled_means():
    assert combined(Mean(np.zeros(1)), [[2.3], [4.5], [3.3]]).item() == pytest.approx(3.367, abs=5e-4)


def test_a_majority_wins_and_a_tie_goes_to_the_first_class():
    blue, red = [0.6, 0.4], [0.0, 1.0]
    assert_allclose(combined(HardVote(np.zeros(2)), [blue, blue, red, blue, red]), [[0.6], [0.4]])
    tie = combined(HardVote(np.zeros(2)), [red, blue])
    assert (tie[0], winners(tie)) == (tie[1], 0)


@pytest.mark.parametrize(("rows", "share"), [(10, 0.6513), (100, 0.6340)])
def test_the_share_of_distinct_rows_in_a_bootstrap(rows, share):
    run = Bagging(n_estimators=1500).fit(np.zeros((rows, 1)), np.zeros(rows))
    assert np.mean([round_.counts > 0 for round_ in run.rounds]) == pytest.approx(share, abs=0.06 / rows)


@pytest.mark.parametrize("criterion", ["gini", "error"])
def test_the_marathon_table(criterion):
    first = AdaBoost(criterion=criterion).fit(*MARATHON).rounds[0]
    assert (first.error, first.say) == pytest.approx((3 / 8, 0.2554), abs=5e-5)
    assert_allclose(first.weights, np.where(first.losses, 1 / 6, 1 / 10))
    assert first.factors == pytest.approx(((5 / 3) ** 0.5, (3 / 5) ** 0.5))


@pytest.mark.parametrize("weighting", ["reweight", "replicate"])
def test_freund_and_schapires_ten_points(weighting):
    run = AdaBoost(weighting=weighting, stop_when_perfect=True).fit(*TEN_POINTS)
    assert [round_.error for round_ in run.rounds] == pytest.approx([3 / 10, 3 / 14, 3 / 22])
    assert [round_.say for round_ in run.rounds] == pytest.approx([0.4236, 0.6496, 0.9229], abs=5e-5)
    assert_array_equal(run.predict(TEN_POINTS[0]), TEN_POINTS[1])
    assert "every training row right" in run.stop_reason
    if weighting == "replicate":
        assert [set(round_.counts) for round_ in run.rounds] == [{1}, {3, 7}, {3, 7, 11}]


def test_statquests_body_weights():
    X = [(1.6, 0, 1), (1.6, 1, 0), (1.5, 0, 0), (1.8, 2, 1), (1.5, 1, 1), (1.4, 0, 0)]
    run = GradientBoosting(max_leaf_nodes=4, n_estimators=2).fit(X, [88.0, 76, 56, 73, 77, 57])
    assert [run.predict(X, members)[0] for members in range(3)] == pytest.approx(
        [71.17, 72.85, 74.37], abs=0.006
    )


def test_hasties_ten_normals():
    X = np.random.default_rng(0).standard_normal((12_000, 10))
    y = (X**2).sum(axis=1) > 9.34

    def error(method):
        return (method.fit(X[:2000], y[:2000]).predict(X[2000:]) != y[2000:]).mean()

    assert error(DecisionTree(max_depth=1)) == pytest.approx(0.46, abs=0.015)
    assert 0.105 < error(AdaBoost(n_estimators=400)) < 0.13
    assert 0.045 < error(GradientBoosting(n_estimators=400, max_depth=1, learning_rate=1)) < 0.065


def test_ensembles_come_between_a_tree_and_the_bayes_rule_on_ripleys_mixture():
    """Fresh draws from the mixture behind his synthetic data, whose Bayes error is about 8 %."""
    centres = np.array([(-0.7, 0.3), (0.3, 0.3), (-0.3, 0.7), (0.4, 0.7)])
    errors = []
    for seed in range(6):
        random, cloud = np.random.default_rng(seed), np.arange(2250) % 4
        X, y = centres[cloud] + 0.03**0.5 * random.standard_normal((2250, 2)), cloud // 2
        runs = [
            method.fit(X[:250], y[:250]) for method in (DecisionTree(), Bagging(), RandomForest(), AdaBoost())
        ]
        errors.append([(run.predict(X[250:]) != y[250:]).mean() for run in runs])
    tree, *ensembles = np.mean(errors, axis=0)
    assert 0.125 < tree < 0.17
    assert all(0.09 < error < tree - 0.01 for error in ensembles)


def test_training_error_stays_under_the_product_bound():
    X = np.random.default_rng(1).standard_normal((200, 2))
    run = AdaBoost(n_estimators=80).fit(X, (X**2).sum(axis=1) > 1.4)
    bound = np.cumprod([2 * (round_.error * (1 - round_.error)) ** 0.5 for round_ in run.rounds])
    assert (np.array([errors.train for errors in run.errors]) <= bound).all()
