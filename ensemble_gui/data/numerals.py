"""Numbers as people and spreadsheets spell them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

_CURRENCY = "$€£¥₹₩₽₺₪"
UNITS = r"%|‰|°[CF]?|[kcmμ]?m[23]?|[kmμ]?g|m?[lL]|m?s|min|h|lbs?|oz|ft|in|k?Hz|k?W|[kh]?Pa|mph|km/h|m/s"
# Any word after a space may be a unit, but only a known one may touch the digits: 1st and 2B are names.
_DRESSED = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>(?:[A-Z]{{0,2}}[{_CURRENCY}])?) ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,']| (?=\d))*)(?P<exponent>(?:[eE][-+]?\d+)?)(?P<last_sign>-?)"
    rf"(?P<after> ?(?:{UNITS}|[{_CURRENCY}])| [^\W\d][\w/]{{0,9}}|)"
)
_PUNCTUATION = str.maketrans("−–’", "--'")
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}([{group}' ])(?:\d{{3}}\1)*\d{{3}}|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}})"
        rf"(?:[{mark}]\d*)?"
    )
    for mark, group in ((".", ","), (",", r"\."))
}
_TO_PLAIN = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
OTHER_MARK = {".": ",", ",": "."}
EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_ENOUGH_VOTES = 50


@dataclass(frozen=True)
class MarkEvidence:
    mark: str | None  # the decimal mark that most cells prove
    doubtful: str | None  # a cell such as 1,234, whose value depends on the mark


def parse_number(cell: str, mark: str) -> tuple[float, str] | None:
    """The value and its unit or currency, if the cell is a finite number with that decimal mark."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).translate(_PUNCTUATION)
    if cell.startswith("(") and cell.endswith(")"):  # an accountant's negative
        cell = "-" + cell[1:-1]
    parts = _DRESSED.fullmatch(cell)
    if not parts or not _DIGITS[mark].fullmatch(parts["digits"]):
        return None
    sign = parts["sign"] + parts["late_sign"] + parts["last_sign"]
    if len(sign) > 1:
        return None
    value = float(sign + parts["digits"].translate(_TO_PLAIN[mark]) + parts["exponent"])
    return (value, parts["before"] + parts["after"].strip()) if math.isfinite(value) else None


def is_number(cell: str) -> bool:
    return bool(parse_number(cell, ".") or parse_number(cell, ","))


def weigh_marks(cells: Iterable[str]) -> MarkEvidence:
    votes: Counter[str] = Counter()
    doubtful = None
    for cell in cells:
        if "." not in cell and "," not in cell:
            continue
        if EITHER_WAY.fullmatch(cell):
            doubtful = doubtful or cell
            continue
        with_point, with_comma = parse_number(cell, "."), parse_number(cell, ",")
        if with_point and with_comma:
            doubtful = doubtful or cell
        elif with_point or with_comma:
            votes["." if with_point else ","] += 1
            if votes.total() == _ENOUGH_VOTES:
                break
    return MarkEvidence(max(votes, key=votes.__getitem__, default=None), doubtful)
