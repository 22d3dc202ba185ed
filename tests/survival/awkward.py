"""Tables at the edges of what can be learned from or drawn."""

import numpy as np

_LONG = "a very long name that goes on " * 20


def _table(targets, header=("u", "v", "y"), features=None):
    chance = np.random.default_rng(0)
    if features is None:
        features = chance.normal(size=(len(targets), len(header) - 1)).round(3).tolist()
    rows = [header, *([*row, target] for row, target in zip(features, targets, strict=True))]
    return "\n".join(",".join(map(str, row)) for row in rows)


TABLES = {
    "one point": _table(["a"]),
    "one amount": _table([1.5]),
    "two points": _table("ab"),
    "one class": _table("a" * 20),
    "one value": _table([2.5] * 20),
    "duplicates": _table("ab" * 10, features=[[1.5, 2.5]] * 20),
    "duplicate amounts": _table(np.arange(20) + 0.5, features=[[1.5, 2.5]] * 20),
    "thirty classes": _table([f"class {number % 30}" for number in range(120)]),
    "a class for each row": _table([f"class {number}" for number in range(30)]),
    "infinities": _table("ab" * 20, features=[["inf", 1], [2, "-inf"], *([n % 7, n / 3] for n in range(38))]),
    "huge features": _table("aab" * 8, features=[[(n - 12) * 1.4e307, n * 5e-324] for n in range(24)]),
    "mostly gaps": _table("ab" * 10, features=[[1.5, 2.5], *[["", ""]] * 18, [2.5, 0.5]]),
    "long names": _table([f"{_LONG}{n % 3}" for n in range(30)], (f"{_LONG}u", f"{_LONG}v", f"{_LONG}y")),
    "other scripts": _table(["猫", "كلب", "птица", "🐟", "कुत्ता"] * 6, ("長さ", "عرض", "είδος")),
    "huge target": _table([(-1) ** n * 1e100 * (1 - n / 50) for n in range(40)]),
    "huge curve": _table([(-1) ** n * 1e100 * (1 - n / 50) for n in range(40)], ("u", "y")),
    "tiny target": _table([(n + 1) * 1e-100 for n in range(40)]),
    "1,000 columns": _table("ab" * 20, (*(f"f{number}" for number in range(999)), "y")),
}
