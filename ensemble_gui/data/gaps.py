"""How a missing value is written."""

import numpy as np

from ensemble_gui.algorithms.arrays import Floats

GAPS = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null", "\\N"})
# Among numbers or dates these are gaps too; among names, `None` and `-` are names.
_GAPS_AMONG_VALUES = frozenset({"-", "--", "–", "—", ".", "na", "n.a.", "nan", "none", "null", "missing"})
SPREADSHEET_ERRORS = frozenset({"#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"})
_STAND_INS = (-1, -9, -99, -200, -999, -9999, -99999, 99, 999, 9999, 99999)
_FEWEST_MEASUREMENTS = 10


def is_gap_among_values(cell: str) -> bool:
    return cell in GAPS or cell.lower() in _GAPS_AMONG_VALUES


def stand_in(values: Floats) -> float | None:
    """A number such as -999 that repeats far from all the others, and so may mean missing."""
    known = values[~np.isnan(values)]
    for extreme in (known.min(), known.max()) if len(known) else ():
        if extreme not in _STAND_INS:
            continue
        others = np.unique(known[known != extreme])
        if len(others) < _FEWEST_MEASUREMENTS or np.count_nonzero(known == extreme) < 2:
            continue
        distance = float(np.abs(others - extreme).min())
        if distance > float(others[-1]) - float(others[0]) or extreme < -9 < 0 <= others[0]:
            return float(extreme)
    return None
