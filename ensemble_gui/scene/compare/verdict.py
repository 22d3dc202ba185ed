"""The sentence that says how the methods stand."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...algorithms.arrays import Floats
from ...algorithms.scoring import Errors
from ..words import counted, listed, number
from .contest import Contest


class Standing(NamedTuple):
    name: str
    errors: Errors


def verdict(
    contest: Contest, standings: Sequence[Standing], at_rows: Floats | None, text: Callable[[float], str]
) -> str:
    """`at_rows` is the disagreement on the training rows and then the test rows."""
    if not contest.rows.rows:
        return "Draw some points on any of the plots, and every method will learn from them."
    if not standings:
        return "Training…" if contest.is_training else "None of these methods has a model of these data."
    rows = "test" if contest.has_test_rows else "training"
    measure = f"{rows} {'error' if contest.has_classes else 'MSE'}"
    errors = [(one.errors.test if contest.has_test_rows else one.errors.train) or 0.0 for one in standings]

    def standing(error: float) -> str:
        names = [one.name for one, own in zip(standings, errors, strict=True) if text(own) == text(error)]
        return f"{text(error)} for {listed(names)}"

    lowest, highest = min(errors), max(errors)
    if at_rows is None:
        return f"The {measure} is {standing(lowest)}, with no other model to set beside it."
    if text(lowest) == text(highest):
        ranking = f"{'Both' if len(errors) == 2 else 'All'} have a {measure} of {text(lowest)}."
    elif len(errors) == 2:
        ranking = f"The {measure} is {standing(lowest)}, and {standing(highest)}."
    else:
        ranking = f"The {measure} runs from {standing(lowest)} to {standing(highest)}."
    judged = at_rows[contest.rows.rows :] if contest.has_test_rows else at_rows
    points = counted(len(judged), f"{rows} point")
    if not contest.has_classes:
        return f"{ranking} Their predictions lie {number(float(judged.mean()), 3)} apart on average."
    if disputed := int(np.count_nonzero(judged)):
        return f"{ranking} They disagree on {disputed:,} of the {points}."
    return f"{ranking} They agree on every {rows} point."
