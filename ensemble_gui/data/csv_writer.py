"""Columns as a CSV file that a spreadsheet shows as it is."""

import csv
import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from ensemble_gui.algorithms.arrays import Floats

from .files import writing
from .names import distinct_names
from .table import Column

_CELLS_AT_A_TIME = 200_000
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_csv(columns: Sequence[Column], path: Path) -> Iterator[int]:
    """Yields the number of rows written so far. Of two columns with one name, the later is renamed."""
    rows, step = len(columns[0].values), max(1, _CELLS_AT_A_TIME // len(columns))
    names = [[inert(name) for name in column.categories] for column in columns]
    with writing(path, "utf-8-sig") as file:  # without the mark, Excel misreads accents
        writer = csv.writer(file)
        writer.writerow(map(inert, distinct_names([column.name for column in columns])))
        for start in range(0, rows, step):
            cells = [
                _cells(column, column.values[start : start + step], own_names)
                for column, own_names in zip(columns, names, strict=True)
            ]
            writer.writerows(zip(*cells, strict=True))
            yield min(start + step, rows)


def inert(text: str) -> str:
    """With an apostrophe before text that a spreadsheet would run as a formula."""
    is_number = text[1:].replace(".", "", 1).isdecimal() and text[0] in "+-"
    is_formula = text.lstrip().startswith(_FORMULA_STARTS) or text.startswith(("\t", "\r"))
    return f"'{text}" if is_formula and not is_number else text


def _cells(column: Column, values: Floats, names: list[str]) -> list[str]:
    if names:
        return ["" if math.isnan(code) else names[round(code)] for code in values.tolist()]
    text = column.text if column.kind == "date" else _exact
    return ["" if math.isnan(value) else text(value) for value in values.tolist()]


def _exact(value: float) -> str:
    return repr(value).removesuffix(".0")
