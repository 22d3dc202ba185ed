"""The cells of a file or a sheet, before anything is known about them."""

from collections.abc import Iterable
from dataclasses import dataclass

from ensemble_gui.algorithms.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS

from .errors import DataError

Row = tuple[str, ...]

MAX_FILE_BYTES = 500_000_000
# Titles, header and notes, which an early count of lines cannot yet tell from data.
OTHER_ROWS = 100


@dataclass(frozen=True)
class Grid:
    """The rows that are not empty, and the number of each in its file."""

    rows: list[Row]
    numbers: list[int]
    empty_numbers: list[int]
    separator: str | None  # None for a sheet


def make_grid(numbered_rows: Iterable[tuple[int, Row]], separator: str | None = None) -> Grid:
    grid = Grid([], [], [], separator)
    for number, row in numbered_rows:
        if row and (row[0].strip() or "".join(row).strip()):
            grid.rows.append(row)
            grid.numbers.append(number)
        else:
            grid.empty_numbers.append(number)
    return grid


def check_size(rows: int, columns: int) -> None:
    for count, most, noun in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > most:
            raise DataError(f"The table has more than {most:,} {noun}, which is the most that can be read.")
