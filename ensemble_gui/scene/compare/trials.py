"""The worker's job: train the methods side by side, and then measure each."""

import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, replace

from ...algorithms import Method, Run
from ...algorithms.analysis.effort import SplitCount, counting
from ...algorithms.analysis.validation import Spread, cross_validate
from ...algorithms.arrays import Array, Floats
from ...algorithms.training import Training
from ..study import News, train

FOLDS = 5
# The worker can turn to a newer job only when this one reports.
_SECONDS_BETWEEN_REPORTS = 0.08
# One quick fit is too noisy to time, so it is repeated within this allowance and the best is kept.
_TIMINGS, _TIMING_SECONDS = 3, 0.1


@dataclass(frozen=True)
class Cost:
    splits: int
    seconds: float


@dataclass(frozen=True)
class Validation:
    spread: Spread | None  # of the errors on the folds of the training rows; None with too few rows


@dataclass(frozen=True, eq=False)
class Entry:
    """A method's place in the line-up, and what is still to be found out about it."""

    place: int
    job: tuple[Method, Training, tuple[Floats, Array]]
    needs_training: bool
    needs_cost: bool
    needs_validation: bool


# None is only a sign of life, and an error ends that one method's part.
Finding = News | Cost | Validation | ValueError | None


def compete(entries: Sequence[Entry], seed: int) -> Iterator[tuple[int, Finding]]:
    """The seed deals the folds, which are the same for every method."""
    training = {entry.place: train(*entry.job) for entry in entries if entry.needs_training}
    failed = set()
    while training:
        for place, reports in list(training.items()):
            try:
                news = next(reports)
            except ValueError as error:
                failed.add(place)
                del training[place]
                yield place, error
                continue
            if news.is_last:
                del training[place]
            yield place, news
    sound = [entry for entry in entries if entry.place not in failed]
    for entry in sound:
        if entry.needs_cost:
            yield from ((entry.place, finding) for finding in _cost(*entry.job[:2]))
    for entry in sound:
        if entry.needs_validation:
            yield from ((entry.place, finding) for finding in _validation(*entry.job[:2], seed))


def _cost(method: Method, data: Training) -> Iterator[Cost | None]:
    count, times = SplitCount(), list[float]()
    yield from _fit(counting(method, count), data)
    while len(times) < _TIMINGS and sum(times) < _TIMING_SECONDS:
        times.append((yield from _fit(method, data)))
    yield Cost(count.total, min(times))


def _fit(method: Method, data: Training) -> Generator[None, None, float]:
    """The seconds that training takes, on a copy of the rows that no other method has sorted already."""
    seconds, began = 0.0, time.perf_counter()
    for _ in Run(method, replace(data)).train():
        if (spent := time.perf_counter() - began) > _SECONDS_BETWEEN_REPORTS:
            yield None
            seconds, began = seconds + spent, time.perf_counter()
    return seconds + time.perf_counter() - began


def _validation(method: Method, data: Training, seed: int) -> Iterator[Validation | None]:
    errors = []
    try:
        for fold in cross_validate(method, data, FOLDS, seed):
            errors.append(fold.error)
            yield None
    except ValueError:
        yield Validation(None)
    else:
        yield Validation(Spread.of(errors))
