"""The pictures between two others."""

from dataclasses import replace

import numpy as np

from ..algorithms.arrays import Floats
from .frame import Marks, Plot
from .palette import SIGNED_RAMP, VALUE_RAMP


def ease(progress: float) -> float:
    progress = min(max(progress, 0.0), 1.0)
    return progress * progress * (3 - 2 * progress)


def tween(before: Plot, after: Plot, mix: float) -> Plot:
    """Shapes move and fade; words are those of `after` from the outset."""
    if before is after or mix >= 1:
        return after
    lines = (
        *(replace(line, opacity=1 - mix) for line in before.lines if line not in after.lines),
        *(line if line in before.lines else replace(line, opacity=mix) for line in after.lines),
    )
    plot = replace(after, marks=_marks(before.marks, after.marks, mix), lines=lines)
    if before.map != after.map:
        plot = replace(plot, earlier_map=before.map, mix=mix)
    if before.test_marks and after.test_marks:
        plot = replace(plot, test_marks=_marks(before.test_marks, after.test_marks, mix))
    if before.gauge and after.gauge:
        value = before.gauge.value + mix * (after.gauge.value - before.gauge.value)
        plot = replace(plot, gauge=replace(after.gauge, value=value))
    return plot


def _marks(before: Marks, after: Marks, mix: float) -> Marks:
    if before is after:
        return after

    def between(start: Floats, end: Floats) -> Floats:
        return end if start is end else start + mix * (end - start)

    nearer = before if mix < 0.5 else after
    ink = nearer.ink
    if before.ink is not after.ink and _ramp_of(before) == _ramp_of(after) != 0:
        ink = np.rint(before.ink + mix * (after.ink - before.ink)).astype(np.intp)
    stick = None
    if before.stick is not None or after.stick is not None:
        stick = between(*(marks.y if marks.stick is None else marks.stick for marks in (before, after)))
    return Marks(
        x=after.x,
        y=between(before.y, after.y),
        ink=ink,
        size=between(before.size, after.size),
        hollow=between(before.hollow, after.hollow),
        ring=between(before.ring, after.ring),
        digit=nearer.digit,
        stick=stick,
    )


def _ramp_of(marks: Marks) -> int:
    return int(marks.ink[0] >= VALUE_RAMP) + int(marks.ink[0] >= SIGNED_RAMP)
