"""A plain CSV reader."""

import csv
from pathlib import Path

import numpy as np

from .errors import DataError
from .names import distinct_names, natural_key
from .options import ReadOptions
from .table import Column, Table

_DETECT = ReadOptions()


def read_table(path: str | Path, options: ReadOptions = _DETECT) -> Table:
    try:
        return read_text(Path(path).read_text(encoding="utf-8-sig"), Path(path).name, options)
    except (OSError, ValueError) as error:
        raise DataError(f"{Path(path).name} cannot be read as a table.") from error


def read_text(text: str, name: str = "Pasted cells", options: ReadOptions = _DETECT) -> Table:
    header, *rows = filter(None, csv.reader(text.splitlines()))
    columns = map(_column, distinct_names(header), zip(*rows, strict=True))
    return Table(name, tuple(columns), np.arange(len(rows)) + 2, reading=options)


def _column(name: str, cells: tuple[str, ...]) -> Column:
    try:
        return Column(name, "number", np.array([float("nan" if c in ("", "NA") else c) for c in cells]))
    except ValueError:
        names = sorted(set(cells) - {"", "NA"}, key=natural_key)
        codes = {name: float(code) for code, name in enumerate(names)}
        return Column(name, "category", np.array([codes.get(c, np.nan) for c in cells]), tuple(names))
