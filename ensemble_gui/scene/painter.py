"""The plots that every phase starts from: plain points, and points judged against a prediction."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from ..algorithms.arrays import Floats
from ..algorithms.combining import HardVote, LogOdds, Mean, Sum, WeightedMedian, winners
from ..algorithms.scoring import Errors
from .frame import Marks, Plot
from .maps import ClassTints, EnsembleMap, Look, Map, Ramp, TreeMap
from .palette import PLAIN
from .plane import Layout, Plane
from .words import counted, digits_to_tell, number, percent

_GHOSTS = 24


class Painter:
    def __init__(self, plane: Plane, shows_test: bool) -> None:
        self.plane = plane
        self.study = plane.study
        self.run = plane.study.run
        self.shows_test = shows_test and len(plane.x) > self.study.rows
        self.ensemble = lru_cache(maxsize=4)(self._ensemble)

    @cached_property
    def look(self) -> Look:
        """How the ensemble's map is coloured."""
        if self.study.has_classes:
            return ClassTints()
        axis, y = self.plane.target_axis, self.run.watched_y
        digits = digits_to_tell(abs(axis.centre), axis.reach) - 1
        return Ramp(float(y.min()), float(y.max()), axis.title, digits=digits)

    @cached_property
    def member_look(self) -> Look:
        return ClassTints(None) if isinstance(self.run.combiner, HardVote) else self.look

    @cached_property
    def points(self) -> Plot:
        plane, look = self.plane, self.look
        return Plot(
            title=counted(self.study.rows, "training point"),
            x_axis=plane.x_axis,
            y_axis=plane.y_axis,
            marks=self._marks(slice(self.study.rows)),
            ramp=look if isinstance(look, Ramp) and plane.layout is Layout.PLANE else None,
            legend=tuple(enumerate(self.study.class_names)),
        )

    @cached_property
    def _test_marks(self) -> Marks | None:
        return self._marks(slice(self.study.rows, None)) if self.shows_test else None

    def _marks(self, rows: slice) -> Marks:
        y = self.run.watched_y[rows]
        if isinstance(self.look, ClassTints):
            ink = y
        else:
            ink = np.full(len(y), PLAIN) if self.plane.is_curve else self.look.inks(y)
        zeros = np.zeros(len(y))
        return Marks(
            self.plane.x[rows], self.plane.y[rows], ink, zeros + 1, zeros, zeros, zeros.astype(np.intp)
        )

    def judged(self, marks: Marks, outcome: Floats, rows: slice) -> Marks:
        """Ring the points that `outcome` gets wrong, or join each to its predicted height."""
        if self.study.has_classes:
            return replace(marks, ring=(winners(outcome) != self.run.watched_y[rows]).astype(np.float64))
        return replace(marks, stick=self.plane.y_axis.to_unit(outcome[0])) if self.plane.is_curve else marks

    @property
    def judged_hint(self) -> str:
        return "ring: wrong" if self.study.has_classes else "stick: residual" * self.plane.is_curve

    def model(self, title: str, map_: Map, outcome: Floats | None, errors: Errors, depth_hint: str) -> Plot:
        """A whole model's map under the points. `outcome` covers the training rows, then the test rows."""
        plot = replace(self.points, title=title, map=map_, note=self.errors_text(errors))
        if outcome is None:
            return replace(plot, test_marks=self._test_marks)
        training, test = slice(self.study.rows), slice(self.study.rows, None)
        return replace(
            plot,
            marks=self.judged(plot.marks, outcome[:, training], training),
            test_marks=self._test_marks and self.judged(self._test_marks, outcome[:, test], test),
            hint=hints(self.judged_hint, depth_hint * self.study.has_classes),
        )

    @property
    def judges_points(self) -> bool:
        """Whether points show how they are predicted; on a heat map their own colour does."""
        return self.study.has_classes or self.plane.is_curve

    @cached_property
    def no_members(self) -> Plot:
        return replace(self.points, title="The ensemble has no members yet", test_marks=self._test_marks)

    def _ensemble(self, members: int) -> Plot:
        """With no members, this is the starting leaf of a model that has one."""
        run = self.run
        outcome = run.watched_outcome(members) if self.judges_points else None
        errors = self.study.errors[members - 1] if members else run.errors_after(0)
        depth_hint = (
            "darker: surer" if isinstance(run.combiner, LogOdds) else "darker: more agree · hatched: tie"
        )
        map_ = EnsembleMap(run, members, self.look)
        plot = self.model(self.ensemble_title(members), map_, outcome, errors, depth_hint)
        if self.plane.is_curve and isinstance(run.combiner, Mean | WeightedMedian) and members > 1:
            recent = run.records[max(0, members - _GHOSTS) : members]
            hint = "faint: members" if members <= _GHOSTS else f"faint: the last {_GHOSTS} members"
            ghosts = tuple(TreeMap(record.models[0], self.look) for record in recent)
            return replace(plot, ghosts=ghosts, hint=hints(plot.hint, hint))
        return plot

    def ensemble_title(self, members: int) -> str:
        combiner = self.run.combiner
        if isinstance(combiner, Sum | LogOdds):
            return f"Starting leaf + {counted(members, 'correction')}" if members else "The starting leaf"
        return f"{self.combination.capitalize()} of {members:,}"

    @cached_property
    def combination(self) -> str:
        """What the members' joint answer is called."""
        combiner = self.run.combiner
        if isinstance(combiner, WeightedMedian):
            return "weighted median"
        if isinstance(combiner, HardVote):
            return "weighted vote" if "say" in self.run.method.phases(self.run.data) else "majority vote"
        return "soft vote" if self.study.has_classes else "mean"

    def error_text(self, error: float) -> str:
        return percent(error) if self.study.has_classes else number(error)

    def errors_text(self, errors: Errors) -> str:
        named = (("train", errors.train), ("test", errors.test))
        text = " · ".join(f"{name} {self.error_text(error)}" for name, error in named if error is not None)
        return f"{text} wrong" if self.study.has_classes else f"MSE {text}"


def hints(*parts: str) -> str:
    return " · ".join(dict.fromkeys(hint for part in parts for hint in part.split(" · ") if hint))
