"""A trained ensemble: the record of its rounds, and everything that follows from that record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Floats, Ints, Task
from .canvas import Canvas
from .combining import total_say, winners
from .limits import MAX_MODEL_BYTES
from .record import Record, Stop
from .replay import Replay
from .scoring import Errors, Scorer, errors_of, losses
from .training import Training, feature_major
from .trees.forest import leaves_of
from .trees.level import Sample
from .trees.painting import Grid
from .trees.tree import Tree

if TYPE_CHECKING:
    from .method import Method


class Run:
    """`test` is the [feature, row] values and the targets of rows that are scored but never learned from."""

    def __init__(self, method: "Method", data: Training, test: tuple[Floats, Array] | None = None) -> None:
        method.check(data)
        self.method = method
        self.data = data
        self.combiner = method.combiner(data)
        self.records: list[Record] = []
        self.stop_reason: str | None = None
        self.watched: Floats = data.values if test is None else np.hstack([data.values, test[0]])
        self.watched_y: Array = data.y if test is None else np.concatenate([data.y, test[1]])
        self._canvas: Canvas | None = None

    def train(self) -> Iterator[Record]:
        """Add the method's members one by one."""
        size = 0
        try:
            for record in self.method.rounds(self.data):
                self.records.append(record)
                yield record
                size += sum(model.nbytes for model in record.models)
                if size / len(self) * self.method.members > MAX_MODEL_BYTES:
                    raise ValueError(
                        f"{self.method.members:,} members of this size need more than the limit of "
                        f"{MAX_MODEL_BYTES / 1e9:g} GB; use fewer members or smaller trees."
                    )
        except Stop as stop:
            self.stop_reason = str(stop)

    def __len__(self) -> int:
        return len(self.records)

    def __repr__(self) -> str:
        return f"<Run of {self.method!r}: {len(self)} members>"

    @property
    def task(self) -> Task:
        return self.data.task

    @property
    def classes(self) -> Array | None:
        return self.data.classes

    @property
    def rounds(self) -> Sequence["Round"]:
        return _Rounds(self)

    def predict(self, X: ArrayLike, members: int | None = None) -> Array:
        outcome = self._outcome(X, members)
        return outcome[0] if self.classes is None else self.classes[winners(outcome)]

    def predict_proba(self, X: ArrayLike, members: int | None = None) -> Floats:
        if self.classes is None:
            raise ValueError("A regression has no class probabilities; use predict.")
        return np.ascontiguousarray(self._outcome(X, members).T)

    def regions(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        members: int | None = None,
        *,
        axes: tuple[int, ...] = (0, 1),
        at: ArrayLike | None = None,
    ) -> Floats:
        """Predictions on a grid in the plane of `axes`; other features are held at `at`, or their medians."""
        features = self.data.features
        axes = axes[:features]
        if len(set(axes)) != min(2, features) or not all(0 <= axis < features for axis in axes):
            raise ValueError(f"axes must be two different features from 0 to {features - 1}, not {axes}.")
        if at is None:
            at = self.data.medians if features > 2 else np.zeros(features)
        held = np.array(at, dtype=np.float64)
        if held.shape != (features,):
            raise ValueError(f"at must hold one value for each of the {features} features.")
        grid = Grid(_grid_lines(xs, "xs"), _grid_lines(ys, "ys"), axes, held)
        outcome = self.canvas(grid).outcome(self._count(members))
        cells = outcome.cells[0] if self.classes is None else np.stack(list(outcome.cells), axis=-1)
        return outcome.with_cells(cells).expanded(axis=0)

    def canvas(self, grid: Grid) -> Canvas:
        if self._canvas is None or not self._canvas.grid.same_as(grid):
            self._canvas = Canvas(self.records, self.combiner, grid)
        return self._canvas

    @property
    def importances(self) -> Floats:
        """Each feature's share of the impurity that the trees removed; zeros if none was."""
        removed = np.zeros(self.data.features)
        for record in self.records:
            for tree in record.models:
                removed += record.say * tree.importances(self.data.features)
        return removed / removed.sum() if removed.any() else removed

    @property
    def errors(self) -> list[Errors]:
        """The ensemble's errors after each round."""
        self._scorer.catch_up(self)
        return self._scorer.errors

    @property
    def oob_error(self) -> float | None:
        """Each row judged by the members that left it out; rows that none left out are not scored."""
        return self.errors[-1].oob if self.method.has_out_of_bag and self.records else None

    def errors_after(self, members: int) -> Errors:
        """Training and test error alone, without scoring the rounds before."""
        return errors_of(self.watched_outcome(members), self.watched_y, self.data.rows)

    def watched_outcome(self, members: int) -> Floats:
        """The outcome on the training rows followed by the test rows."""
        if not self.combiner.is_sum:
            return self.combiner.combine(self.records[:members], self.watched)
        return self.combiner.outcome(self.tally(members), total_say(self.records[:members]))

    def tally(self, members: int) -> Floats:
        return self.tallies.at(members, self._walk_tallies)

    def row_state(self, members: int) -> Floats | None:
        """What a method that reweights knows about each training row after this many members."""
        return self.row_states and self.row_states.at(members, self._walk_row_states)

    @cached_property
    def tallies(self) -> Replay:
        return Replay(self.combiner.empty_tally(self.watched.shape[1]), self.method.members)

    @cached_property
    def row_states(self) -> Replay | None:
        first = self.method.first_row_state(self.data)
        return None if first is None else Replay(first, self.method.members)

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer(self)

    def _walk_tallies(self, tally: Floats, start: int, stop: int) -> Iterator[Floats]:
        for ballot in self.combiner.ballots(self.records[start:stop], self.watched):
            tally = tally + ballot
            yield tally

    def _walk_row_states(self, state: Floats, start: int, stop: int) -> Iterator[Floats]:
        for index in range(start, stop):
            state = self.method.next_row_state(state, self.rounds[index])
            yield state

    def _outcome(self, X: ArrayLike, members: int | None) -> Floats:
        values = feature_major(X)
        if len(values) != self.data.features:
            raise ValueError(f"X has {len(values)} columns, but the run learned from {self.data.features}.")
        return self.combiner.combine(self.records[: self._count(members)], values)

    def _count(self, members: int | None) -> int:
        if members is None:
            return len(self)
        if not isinstance(members, Integral) or not 0 <= members <= len(self):
            raise ValueError(f"members must be a whole number from 0 to {len(self)}, not {members!r}.")
        return int(members)


def _grid_lines(lines: ArrayLike, name: str) -> Floats:
    values = np.array(lines, dtype=np.float64)
    if values.ndim != 1 or not len(values) or np.isnan(values).any() or (values[1:] < values[:-1]).any():
        raise ValueError(f"{name} must be a list of ascending numbers.")
    return values


@dataclass(frozen=True, eq=False)
class Round:
    """One round of a run. A fact that the method does not have is None."""

    run: Run
    index: int

    def __repr__(self) -> str:
        return f"<Round {self.index + 1} of {len(self.run)}>"

    @property
    def record(self) -> Record:
        return self.run.records[self.index]

    @property
    def member(self) -> Tree:
        return self.record.models[0]

    @property
    def say(self) -> float:
        return self.record.say

    @cached_property
    def error(self) -> float | None:
        """The weight of the training rows that the member gets wrong, or its loss on them."""
        if self.record.error is not None or self.residuals is not None:
            return self.record.error
        return float(losses(self.output, self.run.data.y).mean())

    @cached_property
    def output(self) -> Floats:
        """[width, row]: what the member alone predicts for the training rows."""
        values = self.run.data.values
        return np.concatenate(
            [tree.value.take(leaves_of(tree, values), axis=1) for tree in self.record.models]
        )

    @cached_property
    def draws(self) -> Ints | None:
        """The rows that were drawn, in the order that they were."""
        return self.run.method.draws_of(self)

    @cached_property
    def counts(self) -> Ints | None:
        """How many times each training row was drawn."""
        return None if self.draws is None else np.bincount(self.draws, minlength=self.run.data.rows)

    @cached_property
    def weights_before(self) -> Floats | None:
        state = self.run.row_state(self.index)
        return None if state is None else self.run.method.row_weights(state)

    @cached_property
    def weights(self) -> Floats | None:
        """The rows' weights after this round's update."""
        state = self.run.row_state(self.index + 1)
        return None if state is None else self.run.method.row_weights(state)

    @cached_property
    def residuals(self) -> Floats | None:
        """[row], or [class, row]: the pseudo-residuals that the member was fitted to."""
        return self.run.method.residuals_of(self)

    @cached_property
    def samples(self) -> list[Sample]:
        """What each of the member's models learned from."""
        return self.run.method.samples_of(self)


class _Rounds(Sequence[Round]):
    def __init__(self, run: Run) -> None:
        self._run = run

    def __len__(self) -> int:
        return len(self._run)

    def __getitem__(self, index):  # type: ignore[no-untyped-def]
        chosen = range(len(self))[index]
        return Round(self._run, chosen) if isinstance(chosen, int) else [Round(self._run, i) for i in chosen]
