"""Matching, ordering and telling apart the names that users give to things."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Sequence

from .errors import DataError
from .wording import listed, quoted

_DIGITS = re.compile(r"([0-9]+)")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+|#")


def folded(name: str) -> str:
    """The form in which `X1`, `x1` and `x₁` are equal."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def words_of(name: str) -> list[str]:
    """`PassengerId` and `passenger_id` both give passenger, id."""
    return [word.casefold() for word in _WORD.findall(name)]


def natural_key(name: str) -> tuple[str, str]:
    """Sorts `size 2` before `size 10`, whatever the letter case."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), name.casefold()), name


def matching_name(name: str, names: Collection[str]) -> str | None:
    """The one of `names` that is meant, in any letter case unless that leaves two to choose from."""
    if name in names:
        return name
    key = folded(name)
    alike = [known for known in names if folded(known) == key]
    return alike[0] if len(alike) == 1 else None


def find_name(name: str, names: Sequence[str], noun: str, option: str | None = None) -> int:
    """The position of the matching name."""
    if (found := matching_name(name, names)) is not None:
        return names.index(found)
    keys = [folded(known) for known in names]
    close = difflib.get_close_matches(folded(name), keys)
    near = [quoted(known) for known, key in zip(names, keys, strict=True) if key in close]
    if near:
        hint = f"did you mean {listed(near, joiner='or')}?"
    else:
        hint = f"the {noun}s are {listed([quoted(known) for known in names], most=12)}."
    choices = tuple((known, known) for known in names) if option else ()
    raise DataError(f"There is no {noun} named {quoted(name)}; {hint}", option, choices)


def distinct_names(headings: Sequence[str]) -> list[str]:
    """A name for each column: c1, c2... where it has none, and a suffix where its name is taken."""
    reserved = set(headings)
    names: dict[str, None] = {}
    for position, heading in enumerate(headings, start=1):
        stem = name = heading or f"c{position}"
        copy = 1
        while name in names or (name != heading and name in reserved):
            copy += 1
            name = f"{stem}_{copy}"
        names[name] = None
    return list(names)
