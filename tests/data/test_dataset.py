import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_gui.data import Column, DataError, Roles, Table, informative_axes, make_dataset, read_text

PEOPLE = "id,age,town,Outcome,height\n1,30,Oslo,yes,1.7\n2,,Rome,no,1.6\n3,50,Oslo,,1.8\n4,41,Bern,no,1.9\n"


def table_of(**columns):
    made = tuple(Column(name, "number", np.array(values, dtype=float)) for name, values in columns.items())
    return Table("made", made, np.arange(len(made[0].values)) + 1)


def test_defaults_and_their_notes():
    data = pickle.loads(pickle.dumps(make_dataset(read_text(PEOPLE), test_share=0)))
    assert [column.name for column in data.features] == ["age", "town", "height"]
    np.testing.assert_array_equal(data.X, [[30, 1, 1.7], [np.nan, 2, 1.6], [41, 0, 1.9]])
    assert (data.classes, data.y.tolist()) == (("no", "yes"), [1, 0, 0])
    assert (data.row_numbers.tolist(), data.skipped_rows) == ([2, 3, 5], 1)
    assert data.notes == (
        'No target was chosen, so "Outcome" is predicted.',
        'Skipped 1 row with no value for "Outcome" (row 4).',
        'Left out "id" (row number).',
        'Kept 1 row with gaps in "age".',
    )


def test_roles_match_in_any_case_and_can_use_a_left_out_column():
    data = make_dataset(read_text(PEOPLE), Roles("HEIGHT", ("Town", "ID")))
    assert (data.task, [column.name for column in data.features]) == ("regression", ["town", "id"])


@pytest.mark.parametrize(("header", "target"), [("x,y,z", "z"), ("y,a,b", "y"), ("Class,x,y", "Class")])
def test_the_default_target(header, target):
    assert make_dataset(read_text(f"{header}\n1,5,2\n2,3,9\n")).target.name == target


@pytest.mark.parametrize(
    ("y", "classes"),
    [
        ([100, 99, 100, 99], ("99", "100")),
        ([1, -1, 1], ("-1", "1")),
        (list(range(12)) * 2, tuple(map(str, range(12)))),
        ([88, 76, 56, 73, 77, 57], ()),
        ([1e-9, 1e-9, 2e-9, 2e-9], ()),
        (list(range(25)) * 4, ()),
    ],
)
def test_few_whole_numbers_are_classes(y, classes):
    assert make_dataset(table_of(a=range(len(y)), y=y)).classes == classes


@pytest.mark.parametrize("text", ["a,b\n1,A\n", "a,b\n1,A\n1,B\n", "a,class\n1,A\n2,A\n"])
def test_one_row_a_constant_feature_or_one_class_still_gives_a_dataset(text):
    data = make_dataset(read_text(text))
    assert (data.features[0].name, data.task) == ("a", "classification")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"roles": Roles("hieght")}, 'did you mean "height"'),
        ({"roles": Roles("age", ("AGE",))}, "cannot also be a feature"),
        ({"roles": Roles(features=())}, "At least one feature"),
        ({"roles": Roles("town", task="regression")}, "holds names"),
        ({"test_share": 1}, "test share"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_roles_name_the_cause(arguments, cause):
    with pytest.raises(DataError, match=cause):
        make_dataset(read_text(PEOPLE), **arguments)


def test_targets_beyond_the_limits_are_refused():
    with pytest.raises(DataError, match="31 different values"):
        make_dataset(table_of(a=range(31), y=range(31)), Roles(task="classification"))
    with pytest.raises(DataError, match="overflow"):
        make_dataset(table_of(a=range(3), y=[0.5, 1, 1e200]))


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.integers(1, 40), min_size=1, max_size=8), st.floats(0, 0.99), st.integers(0, 99))
def test_the_split_is_stratified_and_leaves_every_class_a_training_row(sizes, share, seed):
    y = np.repeat(np.arange(len(sizes)), sizes)
    is_test = make_dataset(table_of(a=y, y=y), Roles(task="classification"), share, seed).is_test
    tested = np.bincount(y[is_test], minlength=len(sizes))
    assert (tested < sizes).all()
    assert (abs(tested - share * np.array(sizes)) <= 1).all()


def test_a_regression_split_follows_its_seed_and_covers_the_range():
    table = table_of(a=range(200), y=np.arange(200) / 7)
    first, again, other = (make_dataset(table, seed=seed).is_test for seed in (0, 0, 1))
    assert first.tolist() == again.tolist() != other.tolist()
    assert first.sum() == 50
    assert first.reshape(10, 20).sum(axis=1).min() >= 4


@pytest.mark.parametrize("to_target", [np.exp, np.sign])
def test_a_giveaway_is_pointed_out(to_target):
    leak, noise = np.random.default_rng(0).normal(size=(2, 300))
    notes = make_dataset(table_of(honest=leak + noise, leak=leak, y=to_target(leak)), Roles("y")).notes
    assert [note.split()[0] for note in notes] == ['"leak"']


def test_axes_are_telling_and_not_redundant():
    a, b, c, d = np.random.default_rng(0).normal(size=(4, 600))
    assert informative_axes(table_of(c=c, b=b, a=a, twin=3 * a, y=2 * a + b)) == ("a", "b")
    assert set(informative_axes(table_of(c=c, a=a, d=d, b=b, y=a * b > 0))) == {"a", "b"}


def test_axes_are_judged_on_training_rows_alone():
    a, b, c, d = np.random.default_rng(0).normal(size=(4, 900))
    held_out = np.arange(900) >= 200
    made = table_of(a=a, b=b, c=c, d=d, y=np.where(held_out, c + d, a + b))
    assert set(informative_axes(Table("made", made.columns, made.row_numbers, held_out=held_out))) == {
        "a",
        "b",
    }
