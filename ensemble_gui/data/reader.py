"""From a file or pasted cells to a `Table`."""

import stat
from dataclasses import replace
from pathlib import Path

import numpy as np

from .cells import Cells, likely_kind, note_lookalikes, read_categories, read_dates, read_numbers
from .conventions import date_orders, decimal_marks, sole_value
from .delimited import SEPARATORS, split_text
from .errors import DataError
from .gaps import stand_in
from .grid import MAX_FILE_BYTES, Grid
from .layout import Layout, lay_out
from .names import distinct_names, find_name
from .options import ReadOptions
from .screening import screened
from .table import Column, Table
from .wording import listed, number_text, quoted
from .workbook import WORKBOOK_SIGNATURES, read_sheet

_DETECT = ReadOptions()
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")


def read_table(path: str | Path, options: ReadOptions = _DETECT) -> Table:
    """Read a text table or a workbook; whatever is wrong with it raises `DataError`."""
    path = Path(path)
    content = _content(path)
    if not content.startswith(WORKBOOK_SIGNATURES) and path.suffix.lower() not in _WORKBOOK_SUFFIXES:
        text, encoding = _decoded(content, options.encoding)
        return read_text(text, path.name, replace(options, encoding=encoding))
    sheet = read_sheet(content, options.sheet)
    table = _table(sheet.grid, path.name, replace(options, sheet=sheet.name, encoding=None))
    notes = table.notes
    if options.sheet is None and len(sheet.all_names) > 1:
        others = listed([quoted(name) for name in sheet.all_names if name != sheet.name])
        notes = (f"Read the sheet {quoted(sheet.name)}; the workbook also has {others}.", *notes)
    return replace(table, notes=notes, sheets=sheet.all_names)


def read_text(text: str, name: str = "Pasted cells", options: ReadOptions = _DETECT) -> Table:
    grid = split_text(text.removeprefix("\ufeff"), options.separator)
    return _table(grid, name, replace(options, sheet=None))


def _content(path: Path) -> bytes:
    name = quoted(path.name or str(path))
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise DataError(f"{name} is a folder, not a file.")
        if status.st_size > MAX_FILE_BYTES:
            raise DataError(f"{name} is larger than {MAX_FILE_BYTES // 10**6} MB, the most that can be read.")
        with path.open("rb") as file:
            content = file.read(status.st_size or MAX_FILE_BYTES)  # a pipe has no size
    except FileNotFoundError as error:
        raise DataError(f"There is no file named {name}.") from error
    except DataError:
        raise
    except (OSError, ValueError) as error:
        raise DataError(f"{name} cannot be opened: {getattr(error, 'strerror', error)}.") from error
    if not content:
        raise DataError(f"{name} is empty.")
    return content


def _decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    if encoding is None:
        import chardet

        encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content))["encoding"]
    if encoding is None:
        raise DataError("The file is not a workbook, nor text in a usual encoding.", "encoding")
    try:
        return content.decode(encoding), encoding
    except LookupError as error:
        raise DataError(f"There is no text encoding named {quoted(encoding)}.", "encoding") from error
    except ValueError as error:
        raise DataError(f"The file is not text in the encoding {quoted(encoding)}.", "encoding") from error


def _table(grid: Grid, name: str, options: ReadOptions) -> Table:
    layout = lay_out(grid, options.header_row)
    if len(layout.columns) < 2:
        raise DataError(
            "Only one column was found, and a feature and a target are needed.",
            *(("separator", tuple(SEPARATORS.items())) if grid.separator else ()),
        )
    notes = list(layout.notes)
    options = replace(options, header_row=layout.header_row, separator=grid.separator)
    columns, reading = _columns(layout, options, notes)
    _note_stand_ins(columns, notes)
    numbers = np.array(layout.row_numbers)
    return Table(name, tuple(columns), numbers, tuple(notes), layout.skipped_rows, reading=reading)


def _columns(layout: Layout, options: ReadOptions, notes: list[str]) -> tuple[list[Column], ReadOptions]:
    """The typed columns, and the options with the conventions that they turned out to follow."""
    names = distinct_names(layout.headings)
    for heading, name in zip(layout.headings, names, strict=True):
        if heading and heading != name:
            notes.append(f"Another column is also named {quoted(heading)}, so it becomes {quoted(name)}.")
    markers = frozenset(marker.strip() for marker in options.missing)
    all_cells = [
        Cells(name, texts, layout.row_numbers, markers)
        for name, texts in zip(names, layout.columns, strict=True)
    ]
    forced = {names[find_name(name, names, "column")]: kind for name, kind in options.kinds}
    kinds = {cells.name: forced.get(cells.name) or likely_kind(cells) for cells in all_cells}
    of_numbers = [cells for cells in all_cells if kinds[cells.name] == "number"]
    marks = decimal_marks(of_numbers, options.decimal, options.separator, notes)
    orders = date_orders([cells for cells in all_cells if kinds[cells.name] == "date"], options.date_order)
    usual_mark = options.decimal or sole_value(marks)

    columns: list[Column] = []
    for cells, heading in zip(all_cells, layout.headings, strict=True):
        kind, is_forced = kinds[cells.name], cells.name in forced
        column = None
        if kind == "number":
            column = read_numbers(cells, marks.get(cells.name, usual_mark or "."), is_forced, notes)
        elif kind == "date":
            column = read_dates(cells, orders.get(cells.name, "dmy"), is_forced, notes)
        column = column or replace(
            read_categories(cells, notes), kind="text" if kind == "text" else "category"
        )
        columns.append(screened(column, heading, is_first=not columns, forced=is_forced))
        if columns[-1].kind == "category":
            note_lookalikes(column, notes)
    return columns, replace(options, decimal=usual_mark, date_order=options.date_order or sole_value(orders))


def _note_stand_ins(columns: list[Column], notes: list[str]) -> None:
    suspects: dict[float, list[str]] = {}
    for column in columns:
        if column.kind == "number" and (value := stand_in(column.values)) is not None:
            suspects.setdefault(value, []).append(quoted(column.name))
    for value, names in suspects.items():
        notes.append(f"{number_text(value)} may mean missing in {listed(names)}, but is read as a number.")
