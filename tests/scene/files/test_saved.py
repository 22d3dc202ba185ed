import json
import random
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest

from ensemble_gui.algorithms import METHODS
from ensemble_gui.algorithms.settings import settings_of
from ensemble_gui.data import Column, DataError, Recipe, Roles, Table, generators
from ensemble_gui.data.files import writing
from ensemble_gui.scene.drawing import without_points
from ensemble_gui.scene.experiment import Data, Experiment, View
from ensemble_gui.scene.files.saved import load, save
from ensemble_gui.scene.files.script import script
from ensemble_gui.scene.playhead import END, Playhead
from ensemble_gui.scene.story import Story
from ensemble_gui.scene.study import Study

FIXTURE = Path(__file__).with_name("version-1.ensemble")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.ensemble"


def test_a_file_of_the_first_version_still_opens():
    experiment = load(FIXTURE)
    method, dataset = experiment.method, experiment.data.dataset()
    assert (method.name, method.n_estimators, method.max_depth, method.random_state) == ("bagging", 4, 2, 3)
    assert (dataset.X.shape[0], dataset.target.name, experiment.view.axes) == (8, "fit", ("age", "exercise"))
    assert (experiment.playhead.round, experiment.playhead.fraction) == (1, 1.0)


@pytest.mark.parametrize("name", METHODS)
def test_every_field_and_setting_is_written_and_comes_back(name, path):
    experiment = Experiment(
        Data(Recipe("blobs", 30, classes=3), seed=7, noise_columns=2),
        METHODS[name](random_state=2**63 - 1),
        View(("x₂", "x₁"), True, (0.1, -1e-300), 4, "row"),
        Playhead(3, 1, 0.25),
        "compare",
        {"compare": {"methods": ["a", {"b": None}], "at": 1.5}},
    )
    save(experiment, path)
    assert load(path) == experiment
    written = json.loads(path.read_text(encoding="utf-8"))
    assert set(written["method"]["settings"]) == set(settings_of(METHODS[name]))
    assert set(written["data"]) == {entry.name for entry in fields(Data)} - {"source"}


def test_numbers_come_back_to_the_last_bit(path):
    values = np.array([0.1 + 0.2, np.nan, -0.0, 1.7976931348623157e308, 5e-324, 2.0**53 + 2])
    target = Column('"y"\n😀', "category", np.array([0, 1, 0, 1, 0, np.nan]), ("=1+1", "<b>"))
    table = Table("t", (Column("x", "number", values, span=(-1.0, 2.0)), target), np.arange(6) + 2)
    save(Experiment(Data(table, Roles(target.name), 0.0), playhead=END), path)
    opened = load(path)
    assert opened.data.source.has_same_cells(table)
    assert opened.data.source.columns[0].values.tobytes() == values.tobytes()
    assert (opened.playhead, opened.data.source.columns[0].span) == (END, (-1.0, 2.0))


def test_edited_points_are_saved_and_scripted_as_edited(path, capsys):
    experiment = Experiment(Data(noise_columns=1))
    edited = without_points(experiment, experiment.data.dataset(), np.arange(0, 60, 2))
    save(edited, path)
    assert np.array_equal(load(path).data.dataset().X, edited.data.dataset().X)
    exec(next(script(edited)), {})
    study = Study(edited.data.dataset(), edited.method).trained()
    assert study.rows == 90 and f"Test error: {study.errors[-1].test}" in capsys.readouterr().out


@pytest.mark.parametrize("test_share", [None, 0.3])
def test_a_changed_generator_cannot_move_the_saved_points(test_share, path, monkeypatch):
    experiment = Experiment(Data(test_share=test_share))
    before = experiment.data.dataset()
    save(experiment, path)
    monkeypatch.setitem(generators.GENERATORS, "moons", generators.GENERATORS["xor"])
    after = load(path).data.dataset()
    assert not np.array_equal(experiment.data.dataset().X, before.X)
    assert np.array_equal(after.X, before.X) and np.array_equal(after.is_test, before.is_test)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer Ensemble Explorer"),
        ("ensemble-explorer", "other", "not an experiment"),
        ("\n}", "", "cut short"),
        ('"bagging"', '"bogging"', 'no method "bogging"'),
        ('"n_estimators": 4', '"n_estimators": 4000', "n_estimators must be"),
        ('"seed": 3', '"seed": "3"', "data.seed must be a whole number"),
        ('"values": [', '"values": [1, ', "9 values for 8 rows"),
        ('"values": [', '"values": [1e999, ', "too large"),
    ],
)
def test_a_damaged_or_newer_file_names_the_cause(old, new, cause, path):
    path.write_text(FIXTURE.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(DataError, match=cause):
        load(path)


def places(node):
    for key in list(node) if isinstance(node, dict) else range(min(len(node), 4)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


@pytest.mark.parametrize("source", ["table", "generator"])
def test_any_damage_is_refused_in_one_line_or_gives_a_frame(source, path):
    junk = [
        None,
        True,
        -1,
        0,
        3,
        2.5,
        10**30,
        1e308,
        "",
        "age",
        "\ud800",
        [],
        [[]],
        ["x"],
        [1, 2],
        {},
        {"a": 1},
    ]
    sound = load(FIXTURE)
    save(
        sound
        if source == "table"
        else replace(sound, data=Data(Recipe(size=12), test_share=0.25), view=View()),
        path,
    )
    text, chance, refused = path.read_text(encoding="utf-8"), random.Random(0), 0
    for _ in range(400):
        document = json.loads(text)
        node, key = chance.choice(list(places(document)))
        if chance.random() < 0.15:
            del node[key]
        else:
            node[key] = chance.choice(junk)
        path.write_text(json.dumps(document))
        try:
            experiment = load(path)
        except DataError as error:
            assert "work.ensemble" in str(error) and "\n" not in str(error)
            refused += 1
        else:
            story = Story.of(Study(experiment.data.dataset(), experiment.method).trained(), experiment.view)
            assert story.frame(experiment.playhead)
    assert 200 < refused < 400


def test_a_failed_write_leaves_the_old_file_and_nothing_else(path):
    path.write_text("old")
    with pytest.raises(DataError, match="No space"), writing(path) as file:
        file.write("half of the new")
        raise OSError(28, "No space left on device")
    assert [(one.name, one.read_text()) for one in path.parent.iterdir()] == [(path.name, "old")]
