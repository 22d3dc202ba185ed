"""Changing settings, and training in the background."""

import os
import signal

import numpy as np
import pytest

from ensemble_gui.algorithms import METHODS, AdaBoost
from ensemble_gui.algorithms.settings import settings_of

SLOW = ("--points", 30_000, "--noise", 0.5, "--method", "bagging", "--set", "n_estimators=2000")


def test_a_setting_retrains_and_keeps_the_playhead(start):
    user = start()
    user.click(user.page.strip, user.page.strip.rect_of(6).center())
    user.press("Left", "Left")
    user.type(user.page.method.fields["learning_rate"].entry, "0,5")
    user.settle()
    data = user.session.story.run.data
    expected = AdaBoost(learning_rate=0.5).fit(data.values.T, data.y).rounds[6].say
    assert user.heading == "Round 7 of 50 · Say"
    assert f"α = {expected:.4g}" in user.caption


def test_the_playhead_returns_when_a_run_grows_long_enough_again(start):
    user = start()
    user.click(user.page.strip, user.page.strip.rect_of(8).center())
    for members, heading in ((3, "Round 3 of 3 · Vote"), (20, "Round 9 of 20 · Vote")):
        user.type(user.page.method.fields["n_estimators"].entry, str(members))
        user.settle()
        assert user.heading == heading


@pytest.mark.parametrize(
    ("typed", "cause"), [("0", "from 1 to 2,000"), ("many", "'many'"), ("2.5", "whole number")]
)
def test_a_bad_value_names_the_cause_and_changes_nothing(start, typed, cause):
    user = start()
    before, entry = user.session.experiment, user.page.method.fields["n_estimators"].entry
    user.type(entry, typed)
    assert cause in user.message
    assert user.session.experiment == before
    assert entry.text() == "50"


def test_settings_changed_faster_than_training_end_on_the_last(start):
    user = start("--points", 3000, "--method", "bagging")
    slider = user.page.method.fields["n_estimators"].slider
    for members in (150, 30, 199, 12):
        slider.setValue(members - 1)
        user.qtbot.wait(20)
    user.settle()
    assert len(user.session.story.run) == len(user.session.story.errors) == 12


def test_long_training_shows_progress_plays_and_can_be_cancelled(start):
    user = start(*SLOW, settled=False)
    user.wait(lambda: user.window.progress.isVisible() and user.session.story.length > 1)
    user.step()
    assert user.heading == "Round 1 of 2,000 · Draw"
    user.click(user.window.progress.cancel)
    kept = len(user.session.story.run)
    assert user.message == f"Training was cancelled after {kept:,} members."
    assert not user.window.progress.isVisible()
    user.press("End")
    assert user.heading == f"Round {kept:,} of {kept:,} · Vote"


def test_a_killed_worker_is_reported_and_the_next_setting_still_trains(start):
    user = start(*SLOW, settled=False)
    user.wait(lambda: user.session.story.length)
    os.kill(user.session.worker.process_id, signal.SIGTERM)
    user.wait(lambda: user.message)
    assert "was stopped" in user.message
    user.type(user.page.method.fields["n_estimators"].entry, "2")
    user.settle()
    assert len(user.session.story.run) == 2
    assert not user.message


def test_the_window_holds_the_same_run_as_python_does(start):
    user = start("penguins", "--method", "random-forest", "--seed", 7)
    run = user.session.story.run
    own = METHODS["random-forest"](random_state=7).fit(run.data.values.T, run.data.y)
    assert np.array_equal(run.predict_proba(run.watched.T), own.predict_proba(run.watched.T))
    assert user.session.story.errors[-1].oob == own.oob_error


def test_every_method_can_be_picked_and_has_a_form_with_tooltips(start):
    user = start("--points", 30)
    for name, kind in METHODS.items():
        user.pick(user.page.method.picker, kind.title)
        user.settle()
        assert user.session.story.run.method.name == name
        assert user.page.method.fields.keys() <= settings_of(kind).keys()
        assert all(field.toolTip() for field in user.page.method.fields.values())
        for tab in ("Rows", "Tree", "Votes", "Steps"):
            user.open_tab(tab)
            user.step()
            user.window.grab()
        user.press("Home")


def test_a_method_that_does_not_fit_says_why_and_offers_data_that_do(start):
    user = start("wave", "--method", "bagging")
    panel = user.page.method
    user.pick(panel.picker, "Output codes")
    assert "at least two classes" in panel.unfit.text()
    assert user.session.experiment.method.name == "bagging"
    user.click(panel.showcase)
    user.settle()
    assert user.session.story.run.method.name == "output-codes"
    assert len(user.session.story.run.classes) >= 4
    assert not panel.showcase.isVisible()


def test_a_method_gives_way_when_the_data_no_longer_fit_it(start):
    user = start("--method", "beta-boost")
    user.click(user.page.data.tiles["wave"])
    user.settle()
    assert user.session.story.run.method.name == "adaboost"
    assert user.page.method.unfit.text().endswith("so it needs classes. AdaBoost stands in.")


def test_a_setting_that_the_new_data_rule_out_is_not_reset_in_silence(start):
    user = start("--method", "bagging", "--set", "learner=naive-bayes")
    user.click(user.page.data.tiles["wave"])
    assert user.session.experiment.method.learner == "tree"
    assert user.page.method.unfit.isVisible()
    assert user.page.method.unfit.text().startswith("“Learner” did not suit these data")


def test_a_run_that_stumps_cannot_carry_offers_deeper_trees(start):
    user = start("wave", "--set", "n_estimators=200")
    stumps = user.session.story.errors[-1].test
    assert user.message.startswith("Stopped early.")
    user.click(user.window.banner.offers[0])
    user.settle()
    assert user.session.experiment.method.max_depth == 3
    assert user.session.story.errors[-1].test < stumps / 2


def test_the_learners_of_a_vote_are_ticked(start):
    user = start("--method", "voting")
    ticks = user.page.method.fields["learners"].ticks
    for name in ("tree", "knn", "logistic"):
        user.click(ticks[name])
    user.settle()
    assert [round_.member.title for round_ in user.session.story.run.rounds] == ["Naive Bayes"]
    assert not ticks["naive-bayes"].isEnabled()


def test_an_impossible_threshold_plays_its_rejections_and_explains_the_stop(start):
    user = start("--method", "bagging", "--set", "max_error=0")
    assert "raise the threshold" in user.message
    user.step(3)
    assert user.frame.member.stamp == "Rejected"
    user.press("End")
    assert user.caption.endswith("So are the next 47. The run ends here.")
    assert user.frame.members == 0
