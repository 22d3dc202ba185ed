"""Methods and settings that no library has, against their definitions worked out here."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ensemble_gui import algorithms as a
from ensemble_gui.algorithms.limits import MAX_ATTEMPTS
from ensemble_gui.algorithms.training import Training
from ensemble_gui.algorithms.trees.forest import leaves_of

from .cases import moons, table


def wrong(round_):
    return round_.output.argmax(axis=0) != round_.run.data.y


def test_a_threshold_keeps_exactly_the_good_members_of_plain_bagging():
    X, y = moons(100)
    plain = a.Bagging(max_samples=20, n_estimators=200).fit(X, y)
    good = [round_ for round_ in plain.rounds if wrong(round_).mean() < 0.15][:10]
    run = a.Bagging(max_samples=20, n_estimators=10, max_error=0.15).fit(X, y)
    assert_array_equal([round_.draws for round_ in run.rounds], [round_.draws for round_ in good])
    assert sum(len(round_.attempts) for round_ in run.rounds) == good[-1].index - 9 > 0
    assert all(one.error == wrong(one).mean() >= 0.15 for round_ in run.rounds for one in round_.attempts)


@pytest.mark.parametrize(
    "method", [a.Bagging(max_error=0), a.BetaBoost(max_error=0.01)], ids=lambda one: one.name
)
def test_a_threshold_that_no_member_meets_ends_in_an_explained_stop(method):
    run = method.fit(*moons(100))
    assert (len(run), len(run.failed_attempts), run.oob_error) == (0, MAX_ATTEMPTS, None)
    assert "raise the threshold" in run.stop_reason
    assert len({attempt.draws.tobytes() for attempt in run.failed_attempts}) == MAX_ATTEMPTS


def test_a_partition_deals_every_row_once():
    X, y = moons(103)
    counts = np.array(
        [round_.counts for round_ in a.Bagging(sampling="partition", n_estimators=10).fit(X, y).rounds]
    )
    assert_array_equal(counts.sum(axis=0), 1)
    assert set(counts.sum(axis=1)) == {10, 11}
    short = a.Bagging(sampling="partition", n_estimators=200).fit(X, y)
    assert (len(short), short.stop_reason[:20]) == (103, "Every row has been d")
    picky = a.Bagging(sampling="partition", n_estimators=10, max_error=0.25).fit(X, y)
    assert len(picky) + sum(len(one.attempts) for one in picky.rounds) + len(picky.failed_attempts) == 10
    assert "Every part" in picky.stop_reason


def test_a_forest_with_all_features_is_bagging_and_draws_on_past_useless_ones():
    X, y = table()
    assert_array_equal(
        a.RandomForest(max_features=1.0).fit(X, y).predict_proba(X), a.Bagging().fit(X, y).predict_proba(X)
    )
    padded = np.column_stack([np.ones((120, 6)), X[:, 0]])
    assert all(
        not (wrong(one) * one.counts).any() for one in a.RandomForest(max_features=1).fit(padded, y).rounds
    )


def test_a_subspace_member_is_a_tree_on_its_own_columns():
    X, y = table(features=6)
    run = a.RandomSubspace(n_estimators=5).fit(X, y)
    assert len({tuple(round_.features) for round_ in run.rounds}) > 1
    for round_ in run.rounds:
        alone = a.DecisionTree().fit(X[:, round_.features], y).rounds[0].member
        assert len(round_.features) == 3
        assert_array_equal(round_.member.threshold, alone.threshold)


def test_labels_fill_random_trees_but_never_shape_them():
    X, y = table(gaps=0.1)
    method = a.RandomDecisionTrees(n_estimators=4, max_depth=None)
    for one, other in zip(method.fit(X, y).rounds, method.fit(X, y[::-1] * 1.0).rounds, strict=True):
        tree, leaves = one.member, leaves_of(one.member, X.T)
        assert_array_equal(tree.threshold, other.member.threshold)
        assert_array_equal(tree.rows > 3, tree.feature >= 0)
        assert_allclose(one.output[1], [y[leaves == leaf].mean() for leaf in leaves])
    assert {one.member.depth for one in a.RandomDecisionTrees(classic_depth=True).fit(X, y).rounds} == {3}


def test_random_trees_cut_a_category_once_on_a_path():
    X, y = table(200, 2, levels=10)

    def most_cuts(**marked):
        trees = [one.member for one in a.RandomDecisionTrees(n_estimators=8).fit(X, y, **marked).rounds]
        paths = [tree.feature[tree.path(node)] for tree in trees for node in range(tree.size)]
        return [max((path == feature).sum() for path in paths) for feature in (0, 1)]

    assert min(most_cuts()) > 1
    category, number = most_cuts(categorical=[True, False])
    assert (category, number > 1) == (1, True)


def test_resampling_draws_by_weight_and_measures_on_the_original_rows():
    run = a.AdaBoost(weighting="resample", n_estimators=3).fit(*moons(5000))
    first, second = run.rounds[:2]
    assert second.counts[wrong(first)].sum() / 5000 == pytest.approx(0.5, abs=0.02)
    assert second.error == pytest.approx(first.weights @ wrong(second))
    assert_array_equal(second.draw_weights, first.weights)


def test_resampling_restarts_after_a_member_no_better_than_chance():
    run = a.AdaBoost(weighting="resample", n_estimators=150).fit(*moons(30, noise=1))
    restarted = [round_ for round_ in run.rounds[1:] if round_.record.restarted]
    assert len(run) == 150
    assert restarted
    for round_ in restarted:
        assert_array_equal(round_.weights_inherited, run.rounds[round_.index - 1].weights)
        assert round_.attempts[0].error == pytest.approx(round_.weights_inherited @ wrong(round_.attempts[0]))
        assert_allclose(round_.weights_before, 1 / 30)
        assert round_.error == pytest.approx(wrong(round_).mean())


def test_a_draw_that_replaces_the_data_never_brings_a_row_back():
    run = a.AdaBoost(weighting="resample-reset", max_depth=2).fit(*moons(60))
    counts = np.array([round_.counts for round_ in run.rounds])
    assert_array_equal(counts[0], 1)
    assert not counts[1:][counts[:-1] == 0].any()
    assert_allclose([one.error for one in run.rounds], [wrong(one)[one.draws].mean() for one in run.rounds])
    assert "survived the draws" in run.stop_reason


def test_beta_boost_multiplies_mistakes_by_beta_and_takes_a_plain_vote():
    X, y = moons(80)
    run = a.BetaBoost(beta=2, n_estimators=21).fit(X, y)
    mistakes = np.array([wrong(round_) for round_ in run.rounds]).cumsum(axis=0)
    expected = 2.0**mistakes / (2.0**mistakes).sum(axis=1, keepdims=True)
    assert_allclose([round_.weights for round_ in run.rounds], expected)
    assert_array_equal(run.predict(X) != y, mistakes[-1] > 10)
    assert run.rounds[3].factors == (2, 1)


def test_madaboost_caps_the_adaboost_factor_at_one():
    X, y = moons(80)
    y[:8] ^= 1
    factor = np.ones(80)
    for round_ in a.MadaBoost(n_estimators=20).fit(X, y).rounds:
        error = np.minimum(1, factor) @ wrong(round_) / np.minimum(1, factor).sum()
        factor *= math.sqrt((1 - error) / error) ** np.where(wrong(round_), 1, -1)
        assert round_.error == pytest.approx(error)
        assert_allclose(round_.weights, np.minimum(1, factor) / np.minimum(1, factor).sum())
        assert_array_equal(round_.capped, factor > 1)


@pytest.mark.parametrize(("size", "starts"), [(None, [4, 9, 16]), (5, [5, 10, 15])])
def test_multiboost_is_adaboost_restarted_from_exponential_weights(size, starts):
    X, y = moons(3000)
    run, plain = (
        a.MultiBoost(n_estimators=20, committee_size=size).fit(X, y),
        a.AdaBoost(n_estimators=4).fit(X, y),
    )
    assert [round_.index for round_ in run.rounds if round_.record.restarted] == starts
    assert_array_equal(run.predict_proba(X, 4), plain.predict_proba(X))
    fresh = run.rounds[starts[1]]
    assert (fresh.weights_before * 3000 > 1).mean() == pytest.approx(math.exp(-1), abs=0.03)
    assert fresh.weights @ wrong(fresh) == pytest.approx(0.5)


def test_early_stopping_never_learns_from_the_held_out_rows():
    X, y = table(200, classes=0)
    method = a.GradientBoosting(n_iter_no_change=4, validation_fraction=0.2, learning_rate=0.5, loss="huber")
    run = method.fit(X, y)
    held = run.validation_rows
    rest = np.setdiff1d(np.arange(200), held)
    alone = method.changed({"n_iter_no_change": None, "n_estimators": len(run)}).fit(X[rest], y[rest])
    assert_allclose(run.predict(X), alone.predict(X))
    curve = [record.validation_loss for record in run.records]
    assert (len(held), np.argmin(curve)) == (40, len(run) - 5)
    assert f"since member {len(run) - 4}" in run.stop_reason


def test_the_held_out_loss_is_log_loss_on_the_same_share_of_each_class():
    X, y = table(200, classes=4)
    run = a.GradientBoosting(n_iter_no_change=2, n_estimators=3, subsample=0.5).fit(X, y)
    held, last = run.validation_rows, run.rounds[2]
    assert_array_equal(np.bincount(y[held]), 5)
    assert last.record.validation_loss == pytest.approx(-np.log(run.predict_proba(X)[held, y[held]]).mean())
    assert (last.counts.sum(), last.counts.max(), last.counts[held].sum()) == (90, 1, 0)


def test_newton_sums_gains_and_pruning_by_hand():
    """Residuals −10, 7, 8, −5 and λ = 1: the root's split gains 75 and the one below it 63⅓."""
    X, y = [[1], [2], [3], [4]], np.array([-10.0, 7, 8, -5])

    def first_round(gamma):
        return a.NewtonBoosting(max_depth=2, gamma=gamma, n_estimators=1).fit(X, y).rounds[0]

    whole = first_round(0)
    assert_allclose(whole.node_sums(whole.member), [[0, 10, -10, -15, 5], [4, 1, 3, 2, 1]], atol=1e-12)
    assert_allclose(whole.member.gain, [100 / 2 + 100 / 4, 0, 225 / 3 + 25 / 2 - 100 / 4, 0, 0])
    assert [first_round(gamma).member.leaves for gamma in (62, 63, 76)] == [3, 2, 1]
    cut = first_round(63)
    assert (cut.unpruned[0].leaves, cut.pruned[0].nonzero()[0].tolist()) == (3, [2])
    assert_allclose(cut.output, [[-5, 2.5, 2.5, 2.5]])


def test_an_exhaustive_code_and_its_decoding():
    X, y = table(classes=4)
    run = a.OutputCodes(code="exhaustive").fit(X, y)
    rows = ["".join("+" if side > 0 else "-" for side in row) for row in run.codebook]
    assert rows == ["+++++++", "----+++", "--++--+", "-+-+-+-"]
    assert_array_equal(run.rounds[2].labels, np.array([1, -1, 1, -1])[y])
    codewords, distances = run.decode(X)
    assert_array_equal(distances, (codewords[:, None] != run.codebook).sum(axis=2))
    assert_array_equal(run.predict(X), distances.argmin(axis=1))
    with pytest.raises(ValueError, match="use random"):
        a.OutputCodes(code="exhaustive").fit(*table(classes=12))


def test_a_one_against_one_member_is_judged_on_its_own_two_classes():
    X, y = table(classes=3)
    round_ = a.OutputCodes(code="one-vs-one", max_depth=1).fit(X, y).rounds[1]
    own = y != 1
    alone = a.DecisionTree(max_depth=1).fit(X[own], y[own])
    assert round_.error == pytest.approx(alone.errors[0].train)


def test_isolation_by_hand():
    """Three rows at 0 and one at 1: every first cut isolates the one, and leaves c(3) for the three."""
    X = [[0], [0], [0], [1]]
    c3, c4 = (2 * (math.log(n - 1) + 0.5772156649) - 2 * (n - 1) / n for n in (3, 4))
    run = a.IsolationForest(n_estimators=5).fit(X, list("abcd"))
    assert (run.task, run.classes, run.rounds[0].error) == ("outliers", None, None)
    assert_allclose(run.rounds[0].output, [[1 + c3] * 3 + [1]])
    assert_allclose(run.predict(X), [2 ** (-(1 + c3) / c4)] * 3 + [2 ** (-1 / c4)])
    assert a.Run(a.IsolationForest(), Training.of(X, list("abcd"))).task == "outliers"


def test_neighbours_that_tie_share_the_last_place():
    run = a.Voting(learners="knn", n_neighbors=2).fit([[0], [-1], [1]], list("ABC"))
    assert_allclose(run.predict_proba([[0], [np.nan], [0.4]]), [[0.5, 0.25, 0.25]] * 2 + [[0.5, 0, 0.5]])


def test_naive_bayes_takes_a_gap_as_no_evidence():
    X, y = table(features=2, classes=3)
    both, first = (a.Voting(learners="naive-bayes").fit(columns, y) for columns in (X, X[:, :1]))
    assert_allclose(both.predict_proba(X * [1, np.nan]), first.predict_proba(X[:, :1]))
