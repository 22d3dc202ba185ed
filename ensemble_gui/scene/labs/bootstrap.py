"""The bootstrap lab: values drawn one at a time, and a statistic piling up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...algorithms.analysis.bootstrap import STATISTICS, expected_distinct_share, spread_of, times_drawn
from ...algorithms.arrays import Floats, Ints
from ...algorithms.limits import MAX_TARGET
from ...algorithms.settings import Choice, Option, Setting, Whole
from ..tween import ease
from ..words import clipped, counted, digits_to_tell, number, percent, raised
from .figure import (
    ACCENT,
    BARE,
    FAINT,
    GREEN,
    ORANGE,
    TEXT,
    Bars,
    Curve,
    Dots,
    Figure,
    Layer,
    Rule,
    Scale,
    Slide,
    Tile,
    Tiles,
)
from .lab import ColumnName, Explored, Lab, Text, count_at, paced

_SHOWN = 16  # values and draws that get a tile
_BINS = 36
_CELLS_PER_PART = 1_000_000
_NOUNS = {"mean": "mean", "median": "median", "sd": "standard deviation"}
_TEN = "3, 7, 4, 9, 2, 6, 5, 12, 4, 8"

COLUMN = Setting("Values", "Type some values, or use a column of the Explore page's table.", ColumnName(1000))
VALUES = Setting(
    "Typed values",
    "Numbers with commas or spaces between them; or with semicolons, if the comma is your decimal mark.",
    Text(20_000),
    when=lambda lab, _: not lab.column,
)
STATISTIC = Setting(
    "Statistic",
    "What is worked out from each resample.",
    Choice(tuple(Option(name, noun.capitalize()) for name, noun in _NOUNS.items())),
)
RESAMPLES = Setting("Resamples", "How many times the values are resampled.", Whole(2, 20_000, 2000))


class Sample(NamedTuple):
    values: Floats
    statistic: float
    digits: int
    note: str


class Resamples(NamedTuple):
    """Each array has a row for each resample."""

    statistics: Floats
    distinct: Floats  # the share of the values that it holds
    draws: Ints  # the first few
    times: Ints  # that each of the first few values was drawn


@dataclass(frozen=True, kw_only=True)
class Bootstrap(Lab[Sample, Resamples]):
    name = "bootstrap"
    title = "Bootstrap"
    question = "How far can one sample be trusted?"
    examples = {  # noqa: RUF012
        "Ten values": {},
        "The mean, with an outlier": {"values": _TEN.replace("12", "60")},
        "The median, with an outlier": {"values": _TEN.replace("12", "60"), "statistic": "median"},
        "The numbers 1 to 100": {"values": ", ".join(map(str, range(1, 101)))},
    }
    remedy = ("Use ten typed values", {"column": "", "values": _TEN})

    column: str = COLUMN.field("")
    values: str = VALUES.field(_TEN)
    statistic: str = STATISTIC.field("mean")
    resamples: int = RESAMPLES.field(1000)

    @property
    def uses_explored(self) -> bool:
        return bool(self.column)

    def prepare(self, explored: Explored) -> Sample:
        values, note = _column_values(explored, self.column) if self.column else (_typed(self.values), "")
        if len(values) < 2:
            raise ValueError(f"Resampling needs at least two values, and there are {len(values)}.")
        largest = float(np.abs(values).max())
        if largest > MAX_TARGET:
            raise ValueError(
                f"The values reach {largest:g}, whose square cannot be stored; change their unit."
            )
        digits = 4 if self.statistic == "sd" else digits_to_tell(largest, float(np.ptp(values)))
        return Sample(values, float(STATISTICS[self.statistic](values)), digits, note)

    def planned(self, base: Sample) -> int:
        return math.ceil(self.resamples / _batch(base))

    def parts(self, base: Sample) -> Iterator[Resamples]:
        size, random = len(base.values), self.random()
        for done in range(0, self.resamples, _batch(base)):
            draws = random.integers(size, size=(min(_batch(base), self.resamples - done), size))
            times = times_drawn(draws)
            statistics = STATISTICS[self.statistic](base.values[draws])
            yield Resamples(statistics, (times > 0).mean(axis=1), draws[:, :_SHOWN], times[:, :_SHOWN])

    def steps(self, base: Sample, parts: Sequence[Resamples]) -> int:
        """The first resample has a step for each draw that is shown."""
        return _shown(base) + len(paced(self.resamples)) - 1

    def seconds(self, base: Sample, step: int) -> float:
        return (
            max(0.35, 0.8 * 0.85**step)
            if step < _shown(base)
            else 1.6 * super().seconds(base, step - _shown(base))
        )

    def slide(self, base: Sample, parts: Sequence[Resamples], position: float) -> Slide:
        every = Resamples(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))
        shown = _shown(base)
        count = position / shown if position < shown else count_at(paced(self.resamples), position - shown)
        count = min(count if count < 6 else math.floor(count), len(every.statistics))
        done, current = math.floor(count), max(0, math.ceil(count) - 1)
        drawn = round((count - current) * shown, 9)
        stage = f"Resample {current + 1:,} of {self.resamples:,}"
        return Slide(
            stage + f" · draw {math.ceil(drawn)}" * (0 < drawn < shown) if count else "Before the first draw",
            self._answer(base, every.statistics[:done]) if done else self._first_draws(base, every, drawn),
            self._working(base, every.statistics[:done]),
            "AAAAA AAAAA BBBCC BBBCC BBBCC",
            (
                self._tiles(base, every, current, drawn),
                self._histogram(base, every.statistics, done),
                _distinct(len(base.values), every.distinct, done),
            ),
        )

    def _first_draws(self, base: Sample, every: Resamples, drawn: float) -> str:
        size, draws = len(base.values), every.draws[0, : math.ceil(drawn)].tolist()
        if not draws:
            return (
                f"The {_NOUNS[self.statistic]} of these {size:,} values is "
                f"{number(base.statistic, base.digits)}. "
                f"To see how it might vary, draw {size:,} from them, putting each one back."
            )
        again = " again, since each value is put back" * (draws[-1] in draws[:-1])
        value = number(base.values[draws[-1]], 12)
        return f"Draw {len(draws)} of {size:,} picks {_letters(draws[-1])} = {value}{again}."

    def _answer(self, base: Sample, statistics: Floats) -> str:
        noun, own, spread = _NOUNS[self.statistic], number(base.statistic, base.digits), spread_of(statistics)
        if len(statistics) == 1:
            return (
                f"This resample's {noun} is "
                f"{number(spread.mean, base.digits)}, and the sample's own is {own}."
            )
        return (
            f"The sample's {noun} is {own}, with a standard error of "
            f"{number(spread.standard_error, 3)}: the middle "
            f"95 % of {len(statistics):,} resampled {noun}s run from {number(spread.low, base.digits)} "
            f"to {number(spread.high, base.digits)}."
        )

    def _working(self, base: Sample, statistics: Floats) -> str:
        if len(statistics) < 2:
            return ""
        terms = " + ".join(number(one, base.digits) for one in statistics[:5]).replace("+ −", "− ")
        total = f"({terms}) / {len(statistics)} = " * (len(statistics) <= 5)
        return (
            f"The resampled {_NOUNS[self.statistic]}s average "
            f"{total}{number(statistics.mean(), base.digits)}. "
            "Resampling measures the uncertainty; it does not improve the estimate."
        )

    def _tiles(self, base: Sample, every: Resamples, current: int, drawn: float) -> Figure:
        size, shown, landed = len(base.values), _shown(base), math.floor(drawn)
        draws = every.draws[current].tolist()
        times = (
            every.times[current]
            if landed == shown
            else np.bincount(draws[:landed] or [size], minlength=shown)
        )

        def tile(value: int, column: float, row: float, ink: int | str, badge: str = "") -> Tile:
            return Tile(column, row, ink, _letters(value), number(base.values[value], base.digits), badge)

        def ink_of(draw: int) -> int | str:
            return ORANGE if draws[draw] in draws[:draw] else ACCENT

        tiles = [
            tile(
                index, index, 0, ACCENT if times[index] else FAINT, f"×{times[index]}" * int(times[index] > 1)
            )
            for index in range(shown)
        ]
        tiles += [
            tile(draws[i], i, 1.25, ink_of(i)) if i < landed else Tile(i, 1.25, None) for i in range(shown)
        ]
        if drawn > landed:
            start, flown = min(draws[landed], shown), ease(drawn - landed)
            tiles.append(tile(draws[landed], start + flown * (landed - start), 1.25 * flown, ink_of(landed)))
        notes = [base.note, f"the first {shown} of {size:,} values and draws" * (size > shown)]
        if landed == shown:
            notes += [
                f"its {_NOUNS[self.statistic]} is {number(every.statistics[current], base.digits)}",
                f"it holds {round(every.distinct[current] * size):,} of the {size:,} values",
            ]
        return Figure(
            f"The sample, and under it resample {current + 1:,}",
            " · ".join(note for note in notes if note),
            BARE,
            BARE,
            (Tiles(tuple(tiles), shown, 2.25),),
            "grey: not drawn · orange: drawn again",
        )

    def _histogram(self, base: Sample, every: Floats, done: int) -> Figure:
        noun, statistics = _NOUNS[self.statistic], every[:done]
        low, high = min(every.min(), base.statistic), max(every.max(), base.statistic)
        # A whole number of the gaps between possible values, or else some bars would be taller by accident.
        gaps = np.diff(np.unique(every))
        gaps = gaps[gaps > 1e-9 * (high - low)]
        grain = gaps.min() if len(gaps) else max(abs(low), 1.0) / 10
        width = grain * max(1, math.ceil((high - low) / _BINS / grain))
        bins = np.floor((statistics - low + grain / 2) / width).astype(np.intp)
        counts = np.bincount(bins, minlength=1)
        middles = low - grain / 2 + width * (np.arange(len(counts)) + 0.5)
        top = max(5, counts.max())
        layers: list[Layer] = [Bars(middles, counts, width * 0.9, ACCENT)]
        note = counted(done, "resample")
        if done > 1:
            spread = spread_of(statistics)
            middle, reach = spread.low / 2 + spread.high / 2, spread.high - spread.low
            layers.insert(0, Bars([middle], [2 * top], reach, GREEN, "middle 95 %", opacity=0.15))
            note += f" · standard error {number(spread.standard_error, 3)}"
        layers.append(Rule(base.statistic, TEXT, "the sample's own"))
        if done:
            layers.append(Dots(middles[bins[-1:]], counts[bins[-1:]], ORANGE, "the latest", 9))
        x, y = Scale(noun, low - width, high + width), Scale.up_to("", top, "whole")
        return Figure(f"The {noun} of each resample", note, x, y, tuple(layers))


def _distinct(size: int, every: Floats, done: int) -> Figure:
    shares, counts = every[:done], np.arange(1, done + 1)
    expected = expected_distinct_share(size)
    reach = 1.15 * float(np.abs(every - expected).max())
    some = np.unique(np.geomspace(1, max(done, 1), 400).round().astype(np.intp))[:done] - 1
    formula = f"1 − (1 − 1/{size:,}){raised(size)} = {100 * expected:.2f} %"
    layers = (
        Dots(counts[some], shares[some], FAINT, size=4),
        Rule(expected, TEXT, formula, is_upright=False),
        Curve(counts[some], (shares.cumsum() / counts)[some], ACCENT, "average"),
    )
    return Figure(
        "Share of the values in a resample",
        f"{percent(shares.mean())} on average" if done else "",
        Scale("resamples", 0.9, len(every) * 1.3, "log"),
        Scale("", expected - reach, min(expected + reach, 1.04), "percent"),
        layers,
    )


def _shown(base: Sample) -> int:
    return min(_SHOWN, len(base.values))


def _batch(base: Sample) -> int:
    return max(1, _CELLS_PER_PART // len(base.values))


def _letters(index: int) -> str:
    """A to Z, then AA, as a spreadsheet names its columns."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _typed(text: str) -> Floats:
    text = text.replace("−", "-")
    values = []
    for word in (text.replace(",", ".").replace(";", " ") if ";" in text else text.replace(",", " ")).split():
        try:
            values.append(float(word))
        except ValueError:
            values.append(math.nan)
        if not math.isfinite(values[-1]):
            raise ValueError(f"“{clipped(word)}” is not a number; type numbers with commas between them.")
    return np.array(values)


def _column_values(explored: Explored, name: str) -> tuple[Floats, str]:
    column = explored.data.table().column(name)
    if column.kind != "number":
        raise ValueError(f"The column “{clipped(name)}” does not hold numbers, so it has no mean or median.")
    is_gap = np.isnan(column.values)
    gaps = f", less {counted(int(is_gap.sum()), 'gap')}" if is_gap.any() else ""
    return column.values[~is_gap], clipped(name) + gaps
