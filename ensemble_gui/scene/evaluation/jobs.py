"""The work behind the Evaluate page, which arrives piece by piece. Test rows are only ever predicted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...algorithms import Method, Run
from ...algorithms.analysis.importance import permutation_importance
from ...algorithms.analysis.validation import baseline_error, cross_validate, fit_rows, outcome_of
from ...algorithms.analysis.verdicts import Verdicts
from ...algorithms.arrays import Array, Floats, Ints
from ...algorithms.scoring import losses
from ...algorithms.training import Training

SHUFFLES = 10
MOST_SHUFFLED_ROWS = 5000


@dataclass(frozen=True, eq=False)
class Judged:
    """A fold, or the test rows. `rows` count the training rows and then the test rows."""

    rows: Ints
    verdicts: Verdicts
    error: float
    baseline: float
    is_test: bool


@dataclass(frozen=True, eq=False)
class Shuffled:
    """The next feature's rise in error, under each shuffle."""

    rises: Floats


@dataclass(frozen=True)
class Swept:
    method: Method
    errors: tuple[float, ...]  # of each fold; none if the method cannot learn with this value


Piece = Judged | Shuffled | Swept


def evaluate(
    method: Method, data: Training, test: tuple[Floats, Array], folds: int, seed: int
) -> Iterator[Piece]:
    """With no test rows, the folds' own held-out rows are shuffled instead."""
    values, y = test
    rises = np.zeros((data.features, SHUFFLES))
    for fold in cross_validate(method, data, folds, seed):
        held, truth = data.values[:, fold.rows], data.y[fold.rows]
        verdicts = Verdicts.of(_with_members(fold.run), held, fold.outcome, truth)
        yield Judged(fold.rows, verdicts, fold.error, fold.baseline, is_test=False)
        if not len(y):
            rises += np.array(list(_rises(fold.run, data, held, truth, seed))) * (len(truth) / data.rows)
    if not len(y):
        yield from map(Shuffled, rises)
        return
    run = _with_members(fit_rows(method, data, np.arange(data.rows)))
    outcome = outcome_of(run, values, data.width)
    verdicts, error = Verdicts.of(run, values, outcome, y), float(losses(outcome, y).mean())
    yield Judged(data.rows + np.arange(len(y)), verdicts, error, baseline_error(data.y, y), is_test=True)
    yield from map(Shuffled, _rises(run, data, values, y, seed))


def sweep(methods: Sequence[Method], data: Training, folds: int, seed: int) -> Iterator[Piece]:
    for method in methods:
        try:
            errors = [
                fold.error for fold in cross_validate(method, data, folds, seed) if _with_members(fold.run)
            ]
        except ValueError:  # the page marks the value as one that failed
            errors = []
        yield Swept(method, tuple(errors))


def _rises(run: Run, data: Training, values: Floats, y: Array, seed: int) -> Iterator[Floats]:
    if len(y) > MOST_SHUFFLED_ROWS:
        some = np.random.default_rng(seed).choice(len(y), MOST_SHUFFLED_ROWS, replace=False)
        values, y = values[:, some], y[some]
    return permutation_importance(partial(outcome_of, run, width=data.width), values, y, SHUFFLES, seed)


def _with_members(run: Run) -> Run:
    if not len(run):
        raise ValueError(run.stop_reason or f"{run.method.title} trained no members.")
    return run
