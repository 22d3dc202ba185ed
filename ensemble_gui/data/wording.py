"""Pieces of the sentences in notes and errors."""

from collections.abc import Sequence

_LONGEST_QUOTE = 40


def quoted(text: str) -> str:
    """The user's text on one short line, so that it cannot break a sentence."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[: _LONGEST_QUOTE + 1])
    return f'"{line}"' if len(line) <= _LONGEST_QUOTE else f'"{line[:_LONGEST_QUOTE]}..."'


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[object], most: int = 5, joiner: str = "and") -> str:
    """`a, b and c`, or `a, b and 7 more`."""
    words = [str(item) for item in items[:most]]
    rest = len(items) - len(words)
    if rest:
        words.append(f"{rest:,} more")
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def rows_text(numbers: Sequence[int]) -> str:
    return f"row{'' if len(numbers) == 1 else 's'} {listed(numbers)}"


def number_text(value: float) -> str:
    """Whole numbers in full, and others to the digits that survive ordinary arithmetic."""
    return str(int(value)) if value.is_integer() and abs(value) < 1e16 else f"{value:.15g}"
