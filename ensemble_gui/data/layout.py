"""Where in a grid the table lies, among titles, notes, totals and empty rows and columns."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from itertools import chain

from .errors import DataError
from .grid import Grid, Row, check_size
from .header import Profile, filled, find_header, is_remark, is_units, stripped, uncommented
from .wording import counted, rows_text

_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?|average:?|mean:?|summe|gesamt", re.IGNORECASE)
_RULE = re.compile(r"[-=+:]{3,}")
_MOST_RAGGED_SHARE = 0.2
_ROWS_AT_A_TIME = 2_000
_RAGGED = "with too many or too few cells to line up with the columns"


@dataclass(frozen=True)
class Layout:
    header_row: int  # 0 for none
    headings: list[str]
    columns: list[list[str]]
    row_numbers: list[int]
    skipped_rows: int
    notes: list[str]


def lay_out(grid: Grid, header_row: int | None) -> Layout:
    if not grid.rows:
        raise DataError("There is nothing to read: every row is empty.")
    profile = Profile(grid)
    header = find_header(grid, profile) if header_row is None else _position_of(header_row, grid)
    first = 0 if header is None else header + 1
    start, stop = _data_span(grid, profile, first, has_header=header is not None)
    if start == stop:
        raise DataError("There is a header or a title, but no rows of data.", "header_row")
    headings = () if header is None else _headings(grid.rows[header], grid.rows[start:stop], profile)
    skipped: dict[str, list[int]] = defaultdict(list)
    skipped["above the header"] = grid.numbers[: header or 0]
    skipped["of units or notes above the data"] = grid.numbers[first:start]
    skipped["of totals or notes below the data"] = grid.numbers[stop:]
    rows, numbers, padded = _data_rows(grid, range(start, stop), headings, profile, skipped)
    skipped["with nothing in any cell"] = [n for n in grid.empty_numbers if n > grid.numbers[start]]
    notes = [
        f"Skipped {counted(len(where), 'row')} {why} ({rows_text(where)})."
        for why, where in skipped.items()
        if where
    ]
    if padded:
        notes.append(f"Cells missing at the end of {rows_text(padded)} are read as gaps.")
    if header is None and header_row is None:
        notes.append("No header was found, so the columns are named c1, c2 and so on.")
    names, columns = _columns(headings, rows)
    if len(columns) < len(rows[0]):
        notes.append(f"Skipped {counted(len(rows[0]) - len(columns), 'column')} with no name and no values.")
    check_size(len(rows), len(columns))
    header_number = 0 if header is None else grid.numbers[header]
    return Layout(header_number, names, columns, numbers, len(skipped[_RAGGED]), notes)


def _position_of(header_row: int, grid: Grid) -> int | None:
    if header_row == 0:
        return None
    position = bisect_left(grid.numbers, header_row)
    if grid.numbers[position : position + 1] != [header_row]:
        raise DataError(f"Row {header_row} is empty, so it cannot be the header.", "header_row")
    return position


def _data_span(grid: Grid, profile: Profile, start: int, has_header: bool) -> tuple[int, int]:
    def precedes_data(row: Row) -> bool:
        if all(map(_RULE.fullmatch, filter(None, row))):
            return True
        return is_units(row, profile) if has_header else _is_note(row, profile)

    stop = len(grid.rows)
    while start < stop and precedes_data(stripped(grid.rows[start])):
        start += 1
    while start < stop and _follows_data(stripped(grid.rows[stop - 1]), profile):
        stop -= 1
    return start, stop


def _is_note(row: Row, profile: Profile) -> bool:
    values, words = profile.values_and_words(row)
    if values and (len(words) <= len(values) or len(row) == profile.width):
        return is_remark(row) and filled(row) != profile.filled
    if profile.shares_categories(row):
        return False
    is_sparse = 2 * filled(row) <= profile.filled and (profile.filled > 2 or bool(row[0]))
    return is_remark(row) or len(words) > 1 or is_sparse


def _follows_data(row: Row, profile: Profile) -> bool:
    is_total = _TOTAL.fullmatch(next(filter(None, row))) and not profile.shares_categories(row)
    return bool(is_total) or _is_note(row, profile)


def _headings(row: Row, data: list[Row], profile: Profile) -> Row:
    headings = uncommented(stripped(row), profile.width)
    # R gives its column of row names no heading.
    if len(headings) == profile.width - 1 and all(len(row) == profile.width and row[-1] for row in data):
        names = {row[0] for row in data}
        if len(names) == len(data) and not any("." in name and name[-1].isdigit() for name in names):
            return ("", *headings)
    return headings


def _data_rows(
    grid: Grid, span: range, headings: Row, profile: Profile, skipped: dict[str, list[int]]
) -> tuple[list[Row], list[int], list[int]]:
    """Rows of one width, their numbers, and the numbers of the padded ones; the rest join `skipped`."""
    width = len(headings) or profile.width
    rows, numbers, padded = [], [], []
    for row, number in zip(grid.rows[span.start : span.stop], grid.numbers[span.start :], strict=False):
        if row == headings:
            skipped["repeating the header"].append(number)
            continue
        if len(row) != width or row[0].startswith("#"):
            row = stripped(row)
            if (len(row) == 1 or is_remark(row)) and _is_note(row, profile):
                skipped["of notes among the data"].append(number)
                continue
            # Between spaces, nothing shows which cell is the missing one.
            if any(row[width:]) or (len(row) < width and grid.separator == " "):
                skipped[_RAGGED].append(number)
                continue
            if any(headings[len(row) :]) or (not headings and len(row) < width):
                padded.append(number)
            row = row[:width] + ("",) * (width - len(row))
        rows.append(row)
        numbers.append(number)
    ragged = skipped[_RAGGED]
    if ragged and (not rows or len(ragged) > max(1, _MOST_RAGGED_SHARE * len(span))):
        cells = counted(len(grid.rows[bisect_left(grid.numbers, ragged[0])]), "cell")
        message = f"The rows do not line up: row {ragged[0]} has {cells} for {counted(width, 'column')}."
        raise DataError(message, "separator")
    if not rows:
        raise DataError("There is a header or a title, but no rows of data.", "header_row")
    return rows, numbers, padded


def _columns(headings: Row, rows: list[Row]) -> tuple[list[str], list[list[str]]]:
    """The columns that have a name or a value."""
    width = len(rows[0])
    columns: list[list[str]] = [[] for _ in range(width)]
    for start in range(0, len(rows), _ROWS_AT_A_TIME):  # a block stays in the processor's cache
        cells = list(map(str.strip, chain.from_iterable(rows[start : start + _ROWS_AT_A_TIME])))
        for position, column in enumerate(columns):
            column += cells[position::width]
    names = [" ".join(heading.splitlines()) for heading in headings] or [""] * width
    kept = [position for position in range(width) if names[position] or any(columns[position])]
    return [names[position] for position in kept], [columns[position] for position in kept]
