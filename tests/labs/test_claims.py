"""What each lab sets out to show holds over several seeds, and its words give the measured numbers."""

import numpy as np
import pytest

from ensemble_gui.algorithms import METHODS, AdaBoost
from ensemble_gui.data import Recipe
from ensemble_gui.scene.experiment import Data
from ensemble_gui.scene.labs.bias_variance import BiasVariance
from ensemble_gui.scene.labs.bias_variance_panels import (
    BIAS,
    ERROR,
    NOISE_PART,
    RELIEF,
    VARIANCE,
    splits_by_size,
)
from ensemble_gui.scene.labs.bootstrap import Bootstrap
from ensemble_gui.scene.labs.diversity import Diversity
from ensemble_gui.scene.labs.margins import Margins
from ensemble_gui.scene.labs.problems import Problems
from ensemble_gui.scene.labs.voters import Voters
from ensemble_gui.scene.labs.weak_learner import WeakLearner
from ensemble_gui.scene.words import percent

seeds = pytest.mark.parametrize("seed", range(4))


@pytest.mark.parametrize(
    ("example", "answer", "working"),
    [
        ("Three voters, 20 % wrong", "of 3 with 0.104:", "3 × 0.2² × 0.8  +  0.2³ = 0.104"),
        ("Three voters, a third wrong", "7/27 = 0.2593", "3 × (1/3)² × (2/3)  +  (1/3)³ = 7/27"),
        ("9,356 coin-flippers", "of 9,356 with 0.5:", "½ × P(exactly 4,678)"),
        ("Worse than chance", "0.648: voters who are worse than chance", "3 × 0.6² × 0.4"),
        ("Voters who think alike", "even 100,000 of them are wrong with probability 0.227", "beta-binomial"),
    ],
)
def test_the_voters_known_answers_are_shown(work, example, answer, working):
    slide = work(Voters(**Voters.examples[example])).slide()
    assert answer in slide.answer
    assert working in slide.working


@seeds
@pytest.mark.parametrize("controls", Voters.examples.values())
def test_simulated_crowds_fail_as_often_as_the_sum_says(work, controls, seed):
    worked = work(Voters(**controls, seed=seed))
    excess = 2 * worked.parts[0] - worked.lab.voters
    assert (excess > 0).mean() + (excess == 0).mean() / 2 == pytest.approx(worked.base.error, abs=0.035)


@seeds
def test_the_bootstrap_finds_the_standard_error_and_the_distinct_share(work, seed):
    worked = work(Bootstrap(seed=seed, resamples=4000))
    values, (resamples,) = worked.base.values, worked.parts
    assert resamples.statistics.std() == pytest.approx(values.std() / 10**0.5, rel=0.05)
    assert resamples.statistics.mean() == pytest.approx(values.mean(), abs=0.06)
    assert resamples.distinct.mean() == pytest.approx(0.6513, abs=0.006)
    assert f"standard error of {resamples.statistics.std(ddof=1):.3g}" in worked.slide().answer


@pytest.mark.parametrize(
    ("name", "statistic"), [("mean", np.mean), ("median", np.median), ("sd", lambda one: np.std(one, ddof=1))]
)
def test_the_tiles_on_show_give_the_statistic_on_show(work, name, statistic):
    worked = work(Bootstrap(statistic=name))
    for position in (10, 13, worked.steps):
        figure = worked.slide(position).panels[0]
        drawn = [float(tile.detail) for tile in figure.layers[0].tiles if tile.row]
        assert f"is {statistic(drawn):.4g} " in figure.note


def splits_of(worked):
    splits = splits_by_size(worked.base, tuple(worked.parts))
    parts = splits[:, BIAS] + splits[:, VARIANCE] - splits[:, RELIEF] + splits[:, NOISE_PART]
    assert parts == pytest.approx(splits[:, ERROR], rel=1e-12)
    return splits


@seeds
@pytest.mark.parametrize("example", BiasVariance.examples)
def test_bagging_cuts_variance_and_boosting_cuts_bias(work, example, seed):
    lab = BiasVariance(**BiasVariance.examples[example], sets=12, seed=seed)
    worked = work(lab.changed({"settings": {**dict(lab.settings), "n_estimators": 20}}))
    first, *_, last = splits_of(worked)
    name, cut, other = ("variance", VARIANCE, BIAS) if "Bagging" in example else ("bias", BIAS, VARIANCE)
    assert last[cut] < 0.8 * first[cut]
    assert first[cut] - last[cut] > first[other] - last[other]
    assert last[ERROR] < first[ERROR]
    assert f"to 20 cut {name}" in worked.slide().answer


@pytest.mark.parametrize("data", ["wave", "penguins"])
@pytest.mark.parametrize("method", [name for name, kind in METHODS.items() if kind.needs_labels])
def test_every_methods_parts_add_up_to_its_error(work, method, data):
    settings = {"n_estimators": 3} if hasattr(METHODS[method](), "n_estimators") else {}
    try:
        worked = work(BiasVariance(data=data, method=method, settings=settings, sets=3))
    except ValueError as error:
        assert data == "wave"
        assert "classes" in str(error)
    else:
        assert splits_of(worked)[-1, ERROR] > 0
        assert worked.slide().answer.startswith("Error")


def test_the_split_error_is_that_of_independent_fits(work):
    worked = work(BiasVariance(data="wave", method="tree", sets=40))
    splits, tests = splits_of(worked), Data(Recipe("wave", 80, 0.3), seed=99).dataset()
    errors = []
    for seed in range(40):
        one = Data(Recipe("wave", 80, 0.3), seed=100 + seed).dataset()
        run = METHODS["tree"]().fit(one.X[~one.is_test], one.y[~one.is_test])
        errors.append(((run.predict(tests.X) - tests.y) ** 2).mean())
    assert splits[0, ERROR] == pytest.approx(np.mean(errors), rel=0.12)
    assert splits[0, NOISE_PART] == pytest.approx(0.09, rel=0.15)


@seeds
def test_fewer_features_give_worse_trees_that_vote_better(work, seed):
    worked = work(Diversity(seed=seed))
    every, one = worked.parts[0], worked.parts[-1]
    assert one.correlation < every.correlation
    assert one.pair_kappas.mean() < every.pair_kappas.mean()
    assert one.member_error > every.member_error
    assert min(forest.vote_error for forest in worked.parts[-3:]) < every.vote_error
    assert all(forest.independent_error < forest.vote_error < forest.member_error for forest in worked.parts)
    assert f"the vote gets {percent(one.vote_error)} wrong" in worked.slide().answer


def tallies_of(worked):
    return [tally for part in worked.parts for tally in part.tallies]


@seeds
def test_margins_grow_after_the_training_error_is_zero(work, seed):
    worked = work(Margins(seed=seed, rounds=80))
    tallies = tallies_of(worked)
    perfect = next(tally for tally in tallies if not tally.train)
    assert tallies[-1].least > perfect.least + 0.05
    assert worked.base.is_mislabelled.mean() == 0.05
    assert np.mean([tally.held for tally in tallies[20:]]) > 0.15
    assert "the least margin has grown" in worked.slide().answer


@seeds
@pytest.mark.parametrize("data", ["moons", "iris"])
def test_the_bound_holds_in_every_round(work, data, seed):
    worked = work(Margins(data=data, seed=seed, rounds=30, depth=1, flipped=0.1))
    tallies, run = tallies_of(worked), worked.base.study.run
    assert all(tally.train <= tally.bound for tally in tallies)
    if data == "moons":
        errors = np.array(
            [one.error for one in AdaBoost(n_estimators=30).fit(run.data.values.T, run.data.y).rounds]
        )
        assert [tally.bound for tally in tallies] == pytest.approx(
            (2 * np.sqrt(errors * (1 - errors))).cumprod()
        )


def test_labels_flipped_on_the_explore_page_count_as_mislabelled(work):
    worked = work(Margins(data="explore", flipped=0.0, rounds=2), Data(Recipe(size=100, flipped=0.2)))
    assert worked.base.is_mislabelled.sum() == 20


def solved(work, problem, seed):
    (part,) = work(Problems(problem=problem, seed=seed)).parts
    return part, part.alone.run.errors_after(1), part.together.study.errors[-1]


@seeds
def test_a_vote_of_perfect_fits_beats_the_average_fit(work, seed):
    part, _, vote = solved(work, "statistical", seed)
    assert not any(one.train for one in part.member_errors)
    assert vote.test < np.mean([one.test for one in part.member_errors])


@seeds
def test_greedy_search_misses_the_best_tree_and_a_vote_does_not_suffer(work, seed):
    part, alone, vote = solved(work, "computational", seed)
    assert alone.train > part.least_error + 0.05
    assert vote.test < min(0.15, np.mean([one.test for one in part.member_errors]))


@seeds
def test_a_vote_of_stumps_follows_a_diagonal_that_no_stump_can(work, seed):
    _, alone, vote = solved(work, "representational", seed)
    assert alone.test > 0.2
    assert vote.test < 0.1


@seeds
def test_boosting_makes_a_strong_learner_of_careless_cuts(work, seed):
    random = np.random.default_rng(seed)
    cuts = [(int(random.integers(2)), float(random.uniform(-1.5, 1.5))) for _ in range(150)]
    game = work(WeakLearner(data="moons", noise=0.1, seed=seed, stumps=cuts)).base
    assert all(best.error <= own.error + 1e-12 for own, best in game.rounds)
    assert game.plane.study.errors[-1].train <= 0.025 < game.rounds[0][1].error
