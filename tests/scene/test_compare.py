"""What a comparison says, against the methods fitted on their own."""

import colorsys
import json
import statistics
from dataclasses import replace

import numpy as np
import pytest

from ensemble_gui.algorithms import METHODS, AdaBoost, Bagging, DecisionTree, MadaBoost, RandomForest, Voting
from ensemble_gui.algorithms.analysis.validation import assign_folds
from ensemble_gui.algorithms.settings import settings_of
from ensemble_gui.data import Recipe, generate, load_sample
from ensemble_gui.scene.compare.contest import Contest
from ensemble_gui.scene.compare.lineup import Lineup
from ensemble_gui.scene.compare.names import names_of
from ensemble_gui.scene.compare.pairs import PAIRS, pair_shown
from ensemble_gui.scene.compare.race import Race
from ensemble_gui.scene.compare.scores import scores
from ensemble_gui.scene.experiment import Data, Experiment, View
from ensemble_gui.scene.frame import Plot
from ensemble_gui.scene.palette import PALETTES
from ensemble_gui.scene.words import number, percent

MOONS = Data(Recipe(size=60)).dataset()


def trained(dataset, methods):
    contest = Contest(dataset, methods)
    for one in contest.contenders:
        if one.study:
            one.study.trained()
    return contest


def race_of(pair, seed):
    experiment = pair.put(Experiment().with_seed(seed))
    methods = Lineup.of(experiment)[0].methods
    assert pair_shown(experiment.data, methods) is pair
    return Race(trained(experiment.data.dataset(), methods), experiment.view, pair)


def fitted(method, dataset):
    return method.fit(dataset.X[~dataset.is_test], dataset.y[~dataset.is_test])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("name", PAIRS)
def test_each_pair_makes_its_point(name, seed):
    race = race_of(PAIRS[name], seed)
    dataset = race.contest.dataset
    first, second = runs = [one.study.run for one in race.contest.contenders]
    X, y = dataset.X[dataset.is_test], dataset.y[dataset.is_test]
    has_classes = dataset.task == "classification"
    errors = [np.mean(run.predict(X) != y if has_classes else (run.predict(X) - y) ** 2) for run in runs]
    assert errors[1] < errors[0]
    caption = race.heat(race.length).caption
    assert caption == PAIRS[name].moral(*(one.study for one in race.contest.contenders))
    assert all((percent if has_classes else number)(error) in caption for error in errors)

    roots = [np.bincount([record.trees[0].feature[0] for record in run.records]) for run in runs]
    if name == "tree-bagging":
        assert first.errors[-1].train == 0
    elif name == "bagging-forest":
        assert first.data.features == 13
        assert roots[1].max() < roots[0].max()
    elif name == "bagging-boosting":
        assert errors[1] < errors[0] / 2
    elif name == "stumps-depth-two":
        assert errors[0] > 0.35 > 0.06 > errors[1]
    elif name == "adaboost-madaboost":
        clean = generate(replace(PAIRS[name].source, flipped=0.0), seed, 0).columns[-1].values
        is_flipped = first.data.y != clean
        assert first.rounds[-1].weights[is_flipped].sum() > 2 * is_flipped.mean()
        assert second.rounds[-1].weights.max() < first.rounds[-1].weights.max()
    else:
        fast, slow = ([one.test for one in run.errors] for run in runs)
        assert np.argmin(fast) < np.argmin(slow)
        assert fast[-1] > 1.1 * min(fast)


def test_a_moral_is_not_drawn_from_a_run_that_denies_it():
    pair = PAIRS["stumps-depth-two"]
    race = Race(trained(pair.data(0).dataset(), pair.methods[::-1]), View(), pair)
    assert race.heat(race.length).caption.startswith("The test error is")


def test_a_pair_is_known_only_by_its_own_data_and_settings():
    for pair in PAIRS.values():
        assert pair_shown(replace(pair.data(0), noise_columns=1), pair.methods) is None
        assert pair_shown(pair.data(0), (pair.methods[0], replace(pair.methods[1], max_depth=5))) is None
    assert pair_shown(Data(load_sample("iris"), test_share=0.5), PAIRS["bagging-forest"].methods) is None


def test_the_sentence_and_plots_follow_the_round():
    methods = (Bagging(n_estimators=20), AdaBoost(n_estimators=5), DecisionTree())
    race = Race(trained(MOONS, methods), View(probe=(0.5, 0.25)))
    X, y = MOONS.X[MOONS.is_test], MOONS.y[MOONS.is_test]
    runs = [fitted(method, MOONS) for method in methods]
    assert race.length == 20
    for round_ in (1, 7, 20):
        heat = race.heat(round_)
        said = [run.predict(X, min(round_, len(run))) for run in runs]
        assert f"disagree on {np.count_nonzero(np.ptp(said, axis=0))} of the 500 test" in heat.caption
        for place, (plot, run, classes) in enumerate(zip(heat.plots, runs, said, strict=True)):
            assert f"test {percent(np.mean(classes != y))}" in plot.note
            assert race.curve(place, True)[:round_][-1] == pytest.approx(np.mean(classes != y))
            assert plot.banner.startswith("AB"[run.predict([[0.5, 0.25]], min(round_, len(run)))[0]])
    assert race.heat(6.5).plots[0].earlier_map == race.heat(6).plots[0].map


def test_lone_trees_are_compared_split_by_split():
    race = Race(trained(MOONS, (DecisionTree(max_depth=1), DecisionTree())), View())
    assert race.heat(3).heading == f"Split 3 of {fitted(DecisionTree(), MOONS).rounds[0].member.splits}"
    assert [plot.title for plot in race.heat(3).plots] == [
        "Tree depth 1: 2 leaves",
        "Tree depth full: 4 leaves",
    ]


def test_the_table():
    methods = (AdaBoost(n_estimators=8), RandomForest(n_estimators=5))
    contest = Contest(MOONS, methods, seed=3).completed()
    table = scores(contest, percent)
    data = contest.rows.labelled
    folds, X = assign_folds(data, 5, 3), data.values.T
    for method, column in zip(methods, table.columns, strict=True):
        run = fitted(method, MOONS)
        errors = [
            np.mean(
                method.fit(X[folds != k], data.y[folds != k]).predict(X[folds == k]) != data.y[folds == k]
            )
            for k in range(5)
        ]
        assert column.cells[:3] == (
            percent(np.mean(run.predict(MOONS.X[MOONS.is_test]) != MOONS.y[MOONS.is_test])),
            f"{100 * statistics.mean(errors):.1f} ± {percent(statistics.stdev(errors))}",
            f"{sum(round_.member.leaves for round_ in run.rounds)}\u00a0leaves",
        )
    assert table.columns[0].cells[3] == str(8 * 2 * 59)
    assert [column.order for column in table.columns] == ["8 in turn", "all 5 at once"]
    assert not contest.entries()


@pytest.mark.parametrize(
    "data",
    [
        Data(Recipe("blobs", size=30, classes=3)),
        Data(Recipe("wave", size=30)),
        Data(Recipe("hills", size=30)),
        Data(load_sample("marathon")),
        Data(Recipe(size=2)),
    ],
    ids=["classes", "curve", "surface", "no test rows", "two points"],
)
def test_every_method_is_shown_or_excused(data):
    dataset, earlier = data.dataset(), None
    for kind in METHODS.values():
        method = kind(n_estimators=3) if hasattr(kind, "n_estimators") else kind()
        earlier = Contest(dataset, (method, Bagging(n_estimators=2)), earlier=earlier).completed()
        race = Race(earlier, View(row=0))
        for heat in (race.heat(1), race.heat(race.length)):
            for plot in (*heat.plots, heat.differences):
                if isinstance(plot, Plot) and plot.map:
                    field = plot.map.field(race.plane.grid((-1, 1, -1, 1), 6, 5))
                    assert np.isfinite(field.values.cells).all()
                else:
                    assert getattr(plot, "note", plot).endswith(".")
        assert "…" not in scores(earlier, race.error_text).text()


def test_a_method_that_cannot_use_the_data_says_why():
    race = Race(trained(Data(Recipe("wave")).dataset(), (MadaBoost(), Bagging(n_estimators=3))), View())
    heat = race.heat(3)
    assert "needs classes" in heat.plots[0]
    assert "no other model" in heat.caption


def test_finished_work_is_kept_for_the_same_data_alone():
    first = Contest(MOONS, (AdaBoost(n_estimators=3), DecisionTree())).completed()
    methods = (AdaBoost(n_estimators=4), DecisionTree(), DecisionTree())
    assert [entry.place for entry in Contest(MOONS, methods, earlier=first).entries()] == [0, 2]
    assert len(Contest(Data(Recipe(size=61)).dataset(), methods, earlier=first).entries()) == 3


def test_names_tell_the_methods_apart():
    def names(*methods):
        return [name.short for name in names_of(methods, "classification")]

    assert names(Bagging(), AdaBoost()) == ["Bagging", "AdaBoost"]
    assert names(Bagging(), Bagging(max_samples=0.5)) == ["Sample size 100 %", "Sample size 50 %"]
    assert names(Bagging(), Bagging(voting="soft"), Voting())[:2] == [
        "Bagging, voting hard",
        "Bagging, voting soft",
    ]
    assert names(Bagging(), Bagging()) == ["No. 1", "No. 2"]


@pytest.mark.parametrize("kind", METHODS.values())
def test_the_state_is_plain_json_with_every_setting(kind):
    lineup = Lineup((kind(random_state=4), Voting(learners=("knn", "tree")), Bagging(max_samples=1)), 7)
    state = lineup.put(Experiment()).page_states["compare"]
    assert json.loads(json.dumps(state, allow_nan=False)) == state
    assert list(state["methods"][0]["settings"]) == list(settings_of(kind))
    read, damage = Lineup.of(Experiment().with_page_state("compare", json.loads(json.dumps(state))))
    assert (repr(read), damage) == (repr(lineup), "")


TREE = {"name": "tree", "settings": {}}


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ([], "2 to 4 methods"),
        ({}, "2 to 4 methods"),
        ({"methods": "tree"}, "2 to 4 methods"),
        ({"methods": [TREE] * 5}, "2 to 4 methods"),
        ({"methods": [TREE, None]}, "None does not describe"),
        ({"methods": [TREE, {"name": ["tree"]}]}, "does not describe"),
        ({"methods": [TREE, {"name": "oracle"}]}, "'oracle'"),
        ({"methods": [TREE, {"name": "tree", "settings": [1]}]}, "settings of tree"),
        ({"methods": [TREE, {"name": "tree", "settings": {"colour": 1}}]}, "no setting 'colour'"),
        ({"methods": [TREE, {"name": "tree", "settings": {"max_depth": {}}}]}, "max_depth must be"),
        ({"methods": [TREE, {"name": "voting", "settings": {"learners": [[]]}}]}, "learners must be"),
        ({"methods": [TREE, TREE], "round": 0}, "round must be"),
        ({"methods": [TREE, TREE], "round": True}, "round must be"),
    ],
)
def test_a_damaged_state_gives_a_sentence_and_the_usual_lineup(state, cause):
    lineup, damage = Lineup.of(Experiment().with_page_state("compare", state))
    assert lineup == Lineup.usual(0)
    assert cause in damage


@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_disagreement_is_the_colour_that_its_key_names(palette):
    plot = Race(trained(MOONS, (DecisionTree(), AdaBoost(n_estimators=2))), View()).heat(2).differences
    hue = colorsys.rgb_to_hsv(*palette.inks[plot.map.look.ends[1]])[0]
    assert plot.hint.startswith("purple")
    assert 250 < 360 * hue < 290


def test_a_run_that_ends_in_rejections_is_compared_up_to_its_last_member():
    methods = (METHODS["beta-boost"](max_error=0.3, n_estimators=200), Bagging(n_estimators=200))
    contest = Contest(Data(Recipe("moons", 40)).dataset(), methods, 0).completed()
    run = contest.contenders[0].study.run
    assert len(run) > 0
    assert run.failures
    race = Race(contest, View())
    assert race.heat(race.length).plots[0].title.endswith(f"{len(run)} members, stopped early")
