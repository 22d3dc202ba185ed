"""Each column's decimal mark or date order: from its own cells, the other columns', or the user."""

from collections.abc import Mapping

from .cells import Cells
from .dates import fitting_orders
from .errors import DataError
from .numerals import parse_number, weigh_marks
from .options import DATE_ORDERS, DECIMAL_MARKS
from .wording import number_text


def decimal_marks(
    columns: list[Cells], chosen: str | None, separator: str | None, notes: list[str]
) -> dict[str, str]:
    """The mark of each column that has one, by the column's name."""
    if chosen:
        return {cells.name: chosen for cells in columns}
    evidence = [(cells, weigh_marks(cells.texts)) for cells in columns]
    marks = {cells.name: found.mark for cells, found in evidence if found.mark}
    shared = sole_value(marks)
    for cells, found in evidence:
        if found.mark or not found.doubtful:
            continue
        # 1.234 is an everyday decimal, except in the lands of semicolons and decimal commas.
        is_everyday = "." in found.doubtful and separator != ";" and "," not in marks.values()
        if not shared and not is_everyday:
            sign = "point" if "." in found.doubtful else "comma"
            raise DataError(
                f"The {sign} in {cells.describe(found.doubtful)} could mark decimals or thousands.",
                "decimal",
                tuple((mark, _outcome(found.doubtful, mark)) for mark in DECIMAL_MARKS),
            )
        if not shared and separator != ",":
            notes.append(f"The point in {cells.describe(found.doubtful)} is read as a decimal point.")
        marks[cells.name] = shared or "."
    return marks


def _outcome(cell: str, mark: str) -> str:
    number = parse_number(cell, mark)
    return DECIMAL_MARKS[mark] + (f": {number_text(number[0])}" if number else "")


def date_orders(columns: list[Cells], chosen: str | None) -> dict[str, str]:
    """The order of each column where it matters, by the column's name."""
    if chosen:
        return {cells.name: chosen for cells in columns}
    evidence = [(cells, *fitting_orders(dict.fromkeys(cells.texts))) for cells in columns]
    orders = {cells.name: fitting[0] for cells, fitting, _ in evidence if len(fitting) == 1}
    shared = sole_value(orders)
    for cells, fitting, doubtful in evidence:
        if doubtful is None:
            continue
        if shared is None or shared not in fitting:
            labels = [DATE_ORDERS[order] for order in fitting]
            raise DataError(
                f"The date {cells.describe(doubtful)} could be {' or '.join(labels).lower()}.",
                "date_order",
                tuple(zip(fitting, labels, strict=True)),
            )
        orders[cells.name] = shared
    return orders


def sole_value(by_column: Mapping[str, str]) -> str | None:
    values = set(by_column.values())
    return values.pop() if len(values) == 1 else None
