"""The labs' mathematics, against known answers and independent workings."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from ensemble_gui.algorithms import AdaBoost, Run, majority_error
from ensemble_gui.algorithms.analysis import bias_variance, bootstrap, diversity, margins, stumps, voters
from ensemble_gui.algorithms.training import Training
from ensemble_gui.data import load_sample, make_dataset


@pytest.mark.parametrize(
    ("size", "error", "known"),
    [
        (3, 0.2, 0.104),
        (3, 1 / 3, 7 / 27),
        (4, 0.2, 0.104),
        (3, 0.6, 0.648),
        (1, 0.3, 0.3),
        (5, 0, 0),
        (6, 1, 1),
    ],
)
def test_known_majorities(size, error, known):
    assert majority_error(size, error) == pytest.approx(known, abs=1e-15)


def test_coin_flippers_give_exactly_a_half():
    assert {majority_error(size, 0.5, rho) for size in (1, 2, 9356, 100_000) for rho in (0, 0.3, 1)} == {0.5}


def test_correlated_voters_level_off():
    assert [round(majority_error(size, 0.3, 0.3), 3) for size in (10_001, 100_000)] == [0.227, 0.227]
    assert majority_error(100_000, 0.3, 0.3) == pytest.approx(stats.beta(0.7, 49 / 30).sf(0.5), abs=1e-5)
    assert majority_error(101, 0.3, 1) == pytest.approx(0.3)
    assert majority_error(101, 0.3, 1e-300) == pytest.approx(majority_error(101, 0.3))


@pytest.mark.parametrize("size", [2, 25, 1000, 99_999, 100_000])
@pytest.mark.parametrize(("error", "rho"), [(0.499, 0), (0.45, 0), (0.55, 0), (0.3, 0.01), (0.2, 0.9)])
def test_majorities_agree_with_scipy(size, error, rho):
    strength = 1 / rho - 1 if rho else None
    law = stats.betabinom(size, error * strength, (1 - error) * strength) if rho else stats.binom(size, error)
    chances = law.pmf(np.arange(size + 1))
    expected = chances[size // 2 + 1 :].sum() + (size % 2 == 0) * chances[size // 2] / 2
    assert majority_error(size, error, rho) == pytest.approx(expected, rel=1e-8, abs=0)


def test_a_majority_agrees_with_exact_fractions():
    error = Fraction(2, 7)
    exact = sum(math.comb(51, k) * error**k * (1 - error) ** (51 - k) for k in range(26, 52))
    assert majority_error(51, 2 / 7) == pytest.approx(float(exact), rel=1e-13, abs=0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(((size, 0.2), "voters") for size in (0, 100_001, 2.5, True, "3")),
        *(((3, error), "error") for error in (-0.1, 1.1, math.nan, None)),
        *(((3, 0.2, rho), "correlation") for rho in (-0.1, 2)),
    ],
)
def test_bad_voters_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=f"^{cause} must be"):
        majority_error(*arguments)


def test_simulated_voters_have_the_error_and_correlation_asked_for():
    wrong = voters.simulate_crowds(2, 0.3, 0.4, 200_000, np.random.default_rng(0))
    assert wrong.mean() / 2 == pytest.approx(0.3, abs=0.005)
    assert ((wrong == 2).mean() - 0.09) / 0.21 == pytest.approx(0.4, abs=0.015)


def test_known_distinct_shares():
    shares = [round(100 * bootstrap.expected_distinct_share(size), 2) for size in (1, 10, 100, 10**9)]
    assert shares == [100, 65.13, 63.40, 63.21]


def test_the_distinct_share_is_the_mean_over_every_resample():
    times = bootstrap.times_drawn(np.array(list(product(range(4), repeat=4))))
    assert (times > 0).mean() == pytest.approx(bootstrap.expected_distinct_share(4))


def test_the_spread_of_three_resampled_means():
    spread = bootstrap.spread_of(np.array([2.3, 4.5, 3.3]))
    assert (round(spread.mean, 3), round(spread.standard_error, 4)) == (3.367, 1.1015)


def test_a_squared_error_worked_by_hand():
    fits, y = np.array([[1.0], [3.0], [5.0]]), np.array([2.5])
    assert bias_variance.split_squared(fits, y).means() == pytest.approx([35 / 12, 1 / 4, 8 / 3, 0, 0])
    with_truth = bias_variance.split_squared(fits, y, np.array([2.0]))
    assert with_truth.means() == pytest.approx([47 / 12, 1, 8 / 3, 0, 1 / 4])


def test_a_zero_one_error_worked_by_hand():
    fits = np.array([[0, 1], [0, 1], [0, 1], [1, 0]])
    split = bias_variance.split_zero_one(fits, np.array([0, 0]), 2)
    assert np.array(split).tolist() == [[0.25, 0.75], [0, 1], [0.25, 0], [0, 0.25], [0, 0]]


def test_bayes_rule_between_two_blurred_points_is_their_bisector():
    lines = np.linspace(-3, 3, 61)
    found = bias_variance.likeliest_classes(
        np.array([[-1.0, -1], [1, 1]]), np.array([0, 1]), 0.5, lines, lines
    )
    side = np.add.outer(lines, lines)
    assert (found == (side > 0))[np.abs(side) > 0.01].all()


def test_kappa_and_correlation_agree_with_references():
    answers = np.random.default_rng(0).choice(3, (5, 80), p=[0.6, 0.3, 0.1])
    assert diversity.kappas(answers) == pytest.approx(
        np.array([[cohen_kappa_score(one, other) for other in answers] for one in answers])
    )
    assert diversity.mistake_correlations(answers > 0) == pytest.approx(np.corrcoef(answers > 0))
    assert np.isnan(diversity.mistake_correlations(np.array([[False, False], [True, False]]))[0, 1])


def test_margins_and_the_bound_worked_by_hand():
    shares = np.array([[0.5, 0.1], [0.3, 0.2], [0.2, 0.7]])
    assert margins.margins(shares, np.array([0, 1])) == pytest.approx([0.2, -0.5])
    assert margins.bound_factor(0.3, math.log(7 / 3) / 2) == pytest.approx(2 * math.sqrt(0.21))


def test_the_best_stumps_give_freund_and_schapires_example():
    ten = make_dataset(load_sample("ten-points"))
    run = Run(AdaBoost(), Training.of(ten.X, ten.y))
    for done in range(3):
        stumps.boost_by_hand(run, [stumps.best_stump(run.data, stumps.weights_after(run, done))[:2]])
    assert [record.error for record in run.records] == pytest.approx([3 / 10, 3 / 14, 3 / 22])
    assert [round(record.say, 4) for record in run.records] == [0.4236, 0.6496, 0.9229]
    assert (run.predict(ten.X) == ten.y).all()


@pytest.mark.parametrize("seed", range(6))
def test_the_exhaustive_searches_miss_nothing(seed):
    random = np.random.default_rng(seed)
    X, y = random.integers(5, size=(24, 2)).astype(float), np.arange(24) % 2
    cuts = [X[:, feature] <= level for feature in range(2) for level in range(5)]

    def least_wrong(rows):
        return min(
            sum(np.bincount(y[rows & side], minlength=2).min() for side in (cut, ~cut)) for cut in cuts
        )

    fewest = min(least_wrong(cut) + least_wrong(~cut) for cut in cuts)
    assert stumps.least_error_of_two_levels(Training.of(X, y)) == pytest.approx(fewest / 24)

    X[:3, 0], weights = np.nan, random.dirichlet(np.ones(24))
    data = Training.of(X, y)
    errors = [weights[(X[:, f] > level) != y].sum() for f in range(2) for level in np.unique(X[3:, f])]
    best = stumps.best_stump(data, weights)
    assert best.error == pytest.approx(min(*errors, 1 - max(errors)))
    assert weights[best.tree().output(data.values).argmax(axis=0) != y].sum() == pytest.approx(best.error)
