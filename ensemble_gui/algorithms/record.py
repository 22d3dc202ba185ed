"""What a method writes down as it trains."""

from dataclasses import dataclass

from .trees.tree import Tree


@dataclass(frozen=True, eq=False, slots=True)
class Record:
    """One round's member. Facts about single rows are left out, as they can be worked out again."""

    models: tuple[Tree, ...]  # one, or one for each class
    say: float = 1.0
    error: float | None = None  # where the method measured it


class Stop(Exception):
    """Ends a run early, keeping its members. The message says why, in plain words."""
