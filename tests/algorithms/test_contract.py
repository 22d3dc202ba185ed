"""What every method, and every variant of one, must do."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ensemble_gui.algorithms import METHODS, Family, Run
from ensemble_gui.algorithms.canvas import model_map
from ensemble_gui.algorithms.method import PHASES
from ensemble_gui.algorithms.settings import settings_of
from ensemble_gui.algorithms.training import Training
from ensemble_gui.algorithms.trees.explain import explain
from ensemble_gui.algorithms.trees.painting import Grid

from .cases import VARIANTS, label, outcome, reason_against, small, suited, table

each_variant = pytest.mark.parametrize(("method", "classes"), suited())
each_method = pytest.mark.parametrize("name", METHODS)
QUERIES = table(40, seed=9, gaps=0.1)[0]


@each_variant
def test_a_run_repeats_from_its_seed_and_survives_pickling(method, classes):
    X, y = table(classes=classes, gaps=0.05)
    run = method.fit(X, y)
    assert len(run) > 0
    expected = outcome(run, QUERIES)
    assert np.isfinite(expected).all()
    assert_array_equal(outcome(method.fit(X, y), QUERIES), expected)
    errors = run.errors
    copy = pickle.loads(pickle.dumps(run))
    assert_array_equal(outcome(copy, QUERIES), expected)
    assert (copy.method, copy.errors) == (method, errors)
    if not method.is_random:
        assert_array_equal(outcome(replace(method, random_state=1).fit(X, y), QUERIES), expected)


@each_variant
def test_adding_members_keeps_the_earlier_ones(method, classes):
    X, y = table(classes=classes)
    run = method.fit(X, y)
    if hasattr(method, "learners"):
        fewer = replace(method, learners=method.learner_names(run.task)[:2])
    elif hasattr(method, "n_estimators") and getattr(method, "sampling", "") != "partition":
        fewer = replace(method, n_estimators=3)
    else:
        fewer = method  # the number of parts decides what is in each
    shorter = fewer.fit(X, y)
    assert_allclose(outcome(shorter, QUERIES), outcome(run, QUERIES, len(shorter)), atol=1e-12)


@each_variant
def test_regions_equal_predictions_at_any_round(method, classes):
    X, y = table(classes=classes, gaps=0.05, levels=12)
    run = method.fit(X, y)
    # Half steps, so that grid lines fall exactly on thresholds.
    grid = Grid(np.arange(-7, 7, 0.5), np.arange(-5, 6.0), (2, 0), np.array([0, np.nan if classes else 1, 0]))
    for members in (len(run), 0, 1, len(run) // 2):
        regions = run.regions(grid.xs, grid.ys, members, axes=grid.axes, at=grid.at)
        expected = outcome(run, grid.points().T, members)
        assert regions.shape == (len(grid.ys), len(grid.xs), *expected.shape[1:])
        assert_allclose(regions.reshape(expected.shape), expected, atol=1e-11)
        if run.classes is not None:
            assert_allclose(expected.sum(axis=1), 1)
            assert_array_equal(regions.argmax(axis=2).ravel(), expected.argmax(axis=1))
    member = run.rounds[-1].member
    assert_allclose(model_map(member, grid).expanded().reshape(-1, 28 * 11), member.output(grid.points()))
    assert run.is_painted_from_leaves == all(round_.trees for round_ in run.rounds)


@each_variant
def test_error_curves_agree_with_predictions(method, classes):
    X, y = table(160, classes=classes)
    run = Run(method, Training.of(X[:120], y[:120]), (X[120:].T, y[120:]))
    for number, _ in enumerate(run.train()):
        if number == 1:
            assert len(run.errors) == 2  # the curve can be read while training goes on
    assert len(run.errors) == len(run)
    for members, errors in enumerate(run.errors, 1):
        predicted = run.predict(X, members)
        loss = predicted != y if classes else (predicted - y) ** 2
        expected = (loss[:120].mean(), loss[120:].mean()) if method.needs_labels else (None, None)
        assert errors[:2] == pytest.approx(expected)
        assert run.errors_after(members)[:2] == pytest.approx(expected)


@each_variant
def test_every_fact_of_every_round_can_be_read(method, classes):
    run = method.fit(*table(classes=classes, gaps=0.05))
    phases = set(method.phases(run.data))
    assert phases <= PHASES
    needs = {
        "draws": {"draw", "partition", "subsample", "weighted-draw"},
        "counts": {"draw", "partition", "subsample", "weighted-draw", "replicate"},
        "features": {"choose-features"},
        "weights": {"reweight"},
        "weights_before": {"reweight"},
        "weights_inherited": {"reweight"},
        "draw_weights": {"weighted-draw"},
        "residuals": {"residuals"},
        "pruned": {"prune"},
        "labels": {"relabel"},
    }
    attempts = [attempt for round_ in run.rounds for attempt in round_.attempts] + run.failed_attempts
    for round_ in [*run.rounds, *attempts]:
        for fact, shown_by in needs.items():
            assert (getattr(round_, fact) is not None) == bool(phases & shown_by), fact
        assert round_.member.title
        assert round_.record.nbytes > 0
        assert (round_.error is None) == bool(phases & {"residuals", "score"})
        if "accept" in phases and classes:
            assert (round_.error >= round_.threshold - 1e-12) == round_.is_rejected
    assert run.importances.sum() == pytest.approx(1) or not run.importances.any()


@each_variant
def test_splits_can_be_explained_from_the_replayed_sample(method, classes):
    run = method.fit(*table(classes=classes, gaps=0.05, levels=12))
    round_, growth = run.rounds[-1], method.growth(run.data)
    assert len(round_.samples) == len(round_.record.models)
    for tree, sample in zip(round_.trees, round_.samples, strict=False):
        for node in tree.split_nodes()[:: 1 + tree.splits // 4]:
            explanation = explain(tree, node, run.data.columns, sample, growth)
            assert len(explanation.rows) == tree.rows[node]
            (chosen,) = (one for one in explanation.candidates if one.feature == tree.feature[node])
            assert (chosen.threshold, chosen.gain) == pytest.approx((tree.threshold[node], tree.gain[node]))
            assert all(one.gain is None or one.gain <= chosen.gain + 1e-9 for one in explanation.candidates)
            assert (chosen.score is not None) == growth.is_scored


AWKWARD = {
    "one row": ([[1.0, 2.0]], [0]),
    "two rows": ([[1.0, 2.0], [2.0, 1.0]], [0, 1]),
    "one class": (table(9, 2)[0], [1] * 9),
    "constant features": (np.ones((8, 2)), [0, 1] * 4),
    "nothing but gaps": (np.full((8, 2), np.nan), [0, 1, 1, 1] * 2),
    "a class of one": (table(20, 2)[0], [0, 1] * 9 + [1, 2]),
    "largest doubles": ([[-1.7e308, 0], [1.7e308, 1e-320], [1e308, 0], [-1e308, 5e-324]], [0, 1, 1, 0]),
}


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize(("name", "settings"), VARIANTS, ids=[label(*variant) for variant in VARIANTS])
def test_awkward_data_train_or_are_refused_in_a_sentence(name, settings, case):
    method, (X, labels) = small(name, 3, **settings), AWKWARD[case]
    for y in (np.array(labels), np.array(labels, dtype=float)):
        if reason := reason_against(method, X, y):
            with pytest.raises(ValueError, match=r"\.$") as refusal:
                method.fit(X, y)
            assert str(refusal.value) == reason
            continue
        run = method.fit(X, y)
        assert len(run) == run.planned_members or run.stop_reason.endswith(".")
        assert len(run.errors) == len(run)
        if len(run):
            assert np.isfinite(outcome(run, [*X, [np.nan, np.inf], [-np.inf, 0]])).all()
            assert np.isfinite(run.regions([-1, 0, 1], [0, 2])).all()
            assert len(run.predict(np.empty((0, 2)))) == 0


@each_method
def test_a_method_describes_itself(name):
    kind = METHODS[name]
    assert kind.summary.endswith(".")
    assert kind.title
    assert isinstance(kind.family, Family)
    assert all(setting.label and setting.help.endswith(".") for setting in settings_of(kind).values())


@each_method
@pytest.mark.parametrize(
    "bad", [-1, float("nan"), "nonsense", [], -(10**400), 1j], ids=lambda bad: str(bad)[:9]
)
def test_bad_settings_raise_value_error(name, bad):
    for setting in settings_of(METHODS[name]):
        with pytest.raises(ValueError, match=f"^{setting} must be"):
            METHODS[name](**{setting: bad})
    with pytest.raises(ValueError, match="has no setting"):
        METHODS[name]().changed({"nonsense": bad})


@each_method
def test_bad_arguments_raise_value_error(name):
    method, (X, y) = small(name, 2), table(20)
    run = method.fit(X, y)
    calls = [
        lambda: method.fit(X[:, 0], y),
        lambda: method.fit(X[:0], y[:0]),
        lambda: method.fit([["a"]] * 20, y),
        lambda: method.fit(X * np.inf, y),
        lambda: method.fit(X * 1j, y),
        lambda: method.fit(X, y, task="ranking"),
        lambda: method.fit(X, y, categorical=[True]),
        lambda: run.predict(X[:, :2]),
        lambda: run.predict(X, members=len(run) + 1),
        lambda: run.predict(X, members=0.5),
        lambda: run.regions([1, 0], [0, 1]),
        lambda: run.regions([0, 1], []),
        lambda: run.regions([0, 1], [0, 1], axes=(1, 1)),
        lambda: run.regions([0, 1], [0, 1], at=[0]),
    ]
    if method.needs_labels:
        calls += [
            lambda: method.fit(X),
            lambda: method.fit(X, y[1:]),
            lambda: method.fit(X, y * np.nan),
            lambda: method.fit(X, y * 1e200),
            lambda: method.fit(X, [None, *y[1:]]),
            lambda: method.fit(X, [{}] * 20),
            lambda: method.fit(X, y.astype(str), task="regression"),
            lambda: method.fit(X, y, task="outliers"),
        ]
    for call in calls:
        with pytest.raises(ValueError, match=r"\.$"):
            call()
