"""A split, worded as the question that it asks."""

import math

import numpy as np

from ..algorithms.arrays import Floats
from ..data import Column
from .words import clipped, listed, number


def question(column: Column, threshold: float) -> str:
    """The condition under which a row goes left."""
    name = clipped(column.name)
    if threshold == math.inf:
        return f"{name} is present"
    if column.categories:
        chosen = [clipped(category, 16) for category in column.categories[: math.floor(threshold) + 1]]
        if len(chosen) > 3:
            return f"{name} is {chosen[0]} to {chosen[-1]}"
        return f"{name} is {listed(chosen, 'or')}"
    if column.kind == "date":
        return f"{name} ≤ {column.text(threshold)}"
    return f"{name} ≤ {threshold_text(threshold, column.values)}"


def in_a_sentence(asked: str) -> str:
    """A question with its own verb needs quotation marks."""
    return asked if " ≤ " in asked else f"“{asked}”"


def threshold_text(threshold: float, values: Floats) -> str:
    """A midpoint that is short is given whole; a long one with just enough digits to part the same values."""
    below = np.max(values, where=values <= threshold, initial=-np.inf)
    above = np.min(values, where=values > threshold, initial=np.inf)
    is_short = float(f"{threshold:.7g}") == float(f"{threshold:.14g}")
    for digits in range(7 if is_short else 3, 18):
        text = number(threshold, digits)
        printed = float(text.replace("−", "-"))
        if below < printed < above or printed == threshold:
            return text
    return repr(threshold)
