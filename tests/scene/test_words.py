"""Numbers and thresholds as they are printed."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ensemble_gui.data import Column
from ensemble_gui.scene.axis import HOME, Axis
from ensemble_gui.scene.questions import question, threshold_text
from ensemble_gui.scene.words import exact, number, percent

FINITE = st.floats(allow_nan=False, allow_infinity=False)


@pytest.mark.parametrize(
    ("value", "text"),
    [(3 / 14, "3/14 = 0.2143"), (0.1 + 0.2, "3/10 = 0.3"), (0.0, "0"), (0.29313, "0.2931"), (1e-30, "1e−30")],
)
def test_small_fractions_are_given_as_fractions(value, text):
    assert exact(value) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [(123456.7, "123457"), (9999.7, "9999.7"), (-0.0, "0"), (-1.5e-8, "−1.5e−8"), (71.1667, "71.17")],
)
def test_numbers_keep_their_whole_part(value, text):
    assert number(value) == text


def test_a_rare_mistake_is_never_printed_as_none():
    assert [percent(share)[:-2] for share in (0, 1e-5, 0.99999, 1)] == ["0.0", "0.001", ">99.9", "100.0"]


@pytest.mark.parametrize(
    ("low", "high", "text"),
    [
        (1.9, 3.0, "2.45"),
        (20180131, 20180132, "20180131.5"),
        (1e-8, 2e-8, "1.5e−8"),
        (0.1234567, 0.1234569, "0.1234568"),
    ],
)
def test_a_threshold_is_the_midpoint_that_a_hand_would_get(low, high, text):
    assert threshold_text(low / 2 + high / 2, np.array([low, high], dtype=float)) == text


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(FINITE, min_size=2, max_size=6, unique=True), st.booleans())
def test_a_printed_threshold_parts_the_same_values(values, are_adjacent):
    values = np.sort(values)
    if are_adjacent:
        values[1] = np.nextafter(values[0], np.inf)
    middle = values[0] / 2 + values[1] / 2
    threshold = float(middle if middle < values[1] else values[0])
    printed = float(threshold_text(threshold, values).replace("−", "-"))
    assert np.array_equal(values <= printed, values <= threshold)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(FINITE, min_size=1, max_size=4))
def test_an_axis_holds_its_values_and_its_ticks_are_distinct(values):
    axis = Axis.of(Column("x", "number", np.array(values)))
    assert np.abs(axis.to_unit(values)).max() <= 1.0000001
    labels = [label for _, label in axis.ticks(*HOME, 6)]
    assert len(set(labels)) == len(labels) <= 8


def test_a_split_of_categories_names_them():
    colour = Column("colour", "category", np.arange(3.0), ("blue", "green", "red"))
    assert [question(colour, at) for at in (0.5, 1.5, np.inf)] == [
        "colour is blue",
        "colour is blue or green",
        "colour is present",
    ]


def test_halves_round_up_as_they_do_by_hand():
    assert percent(205 / 2000)[:-2] == "10.3"
    assert [number(0.03125, 3), number(0.15, 1), number(-2.5, 1)] == ["0.0313", "0.2", "−3"]


def test_a_rounded_number_does_not_pass_for_an_exact_one():
    assert [number(value) for value in (0.5, 0.500012, 3.9, 3.90004, 1200.2)] == [
        "0.5",
        "0.5000",
        "3.9",
        "3.900",
        "1200",
    ]
