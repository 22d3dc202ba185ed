from dataclasses import replace

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from ensemble_gui.data import GENERATORS, DataError, Recipe, generate, make_dataset, true_values

CLASS_SHAPES = [name for name, shape in GENERATORS.items() if shape.task == "classification"]


def drawn(recipe, seed=0, test_points=500):
    return make_dataset(generate(recipe, seed, test_points))


@pytest.mark.parametrize("shape", GENERATORS)
def test_a_shape_is_as_its_generator_says_and_follows_its_seed(shape):
    data = drawn(Recipe(shape))
    assert data.task == GENERATORS[shape].task
    assert data.X.shape == (620, GENERATORS[shape].dimensions)
    assert data.is_test.tolist() == [False] * 120 + [True] * 500
    assert data.notes == ()
    assert np.array_equal(data.X, drawn(Recipe(shape)).X)
    assert not np.array_equal(data.X, drawn(Recipe(shape), seed=1).X)


@pytest.mark.parametrize("shape", CLASS_SHAPES)
def test_classes_are_balanced_and_overlap_only_a_little(shape):
    for classes in (2, 3, 6, GENERATORS[shape].max_classes):
        data = drawn(Recipe(shape, size=300 * classes, classes=classes))
        train, test = ~data.is_test, data.is_test
        assert np.bincount(data.y[train]).tolist() == [300] * classes
        model = KNeighborsClassifier(9).fit(data.X[train], data.y[train])
        assert 0.78 < model.score(data.X[test], data.y[test]) < 1


@pytest.mark.parametrize("shape", GENERATORS)
def test_a_larger_size_keeps_the_earlier_points_and_the_test_points(shape):
    small, large = drawn(Recipe(shape, size=51)), drawn(Recipe(shape, size=200))
    same = np.r_[:51, 200:700]
    assert np.allclose(small.X, large.X[same])
    assert np.allclose(small.y, large.y[same])


def test_noise_and_rotation_move_the_same_points():
    none, some, twice = (drawn(Recipe(noise=noise)).X for noise in (0, 0.2, 0.4))
    assert np.allclose(twice - some, some - none)
    assert np.allclose(drawn(Recipe(rotation=90)).X, some[:, ::-1] * [-1, 1])


def test_flips_are_exact_nested_and_spare_the_test_rows():
    clean = drawn(Recipe("blobs", size=100, classes=4))
    few, many = (drawn(Recipe("blobs", size=100, classes=4, flipped=share)) for share in (0.1, 0.3))
    assert (few.y != clean.y).sum() == 10
    assert (many.y != clean.y)[:100].sum() == (many.y != clean.y).sum() == 30
    assert np.array_equal(many.y[few.y != clean.y], few.y[few.y != clean.y])
    assert np.array_equal(many.X, clean.X)


@pytest.mark.parametrize("shape", ["wave", "hills"])
def test_the_truth_is_the_target_without_noise(shape):
    recipe = Recipe(shape, rotation=30)
    assert np.allclose(true_values(recipe, drawn(recipe).X), drawn(replace(recipe, noise=0)).y)


def test_columns_answer_to_plain_names():
    table = generate(Recipe("Moons", classes=3), 0, test_points=0)
    assert table.column("X1").name == "x₁"
    assert table.column("class").categories == ("A", "B", "C")
    assert table.held_out is None


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"shape": "moon"}, 'did you mean "moons"'),
        ({"size": 1}, "number of points"),
        ({"size": 200_001}, "200,000"),
        ({"noise": float("nan")}, "noise"),
        ({"flipped": 1.5}, "flipped"),
        ({"classes": 9}, "from 2 to 8"),
        ({"rotation": float("inf")}, "rotation"),
    ],
)
def test_a_bad_recipe_names_the_cause(settings, cause):
    with pytest.raises(DataError, match=cause):
        Recipe(**settings)
