"""Categories that were typed in more than one way."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from .names import folded

# A column with more names than this holds identifiers or free text.
_MOST_NAMES = 1000


def alike_groups(names: Iterable[str]) -> list[list[str]]:
    """Names that differ only in letter case, spacing, letter width or a final full stop."""
    groups = defaultdict(list)
    for name in names:
        groups[folded(name).removesuffix(".")].append(name)
    return [group for group in groups.values() if len(group) > 1]


def is_one_word(group: list[str]) -> bool:
    """`male`, `Male` and `MALE` are. In codes such as `a` and `A`, or `AaBb` and `aabb`, the case has meaning."""
    are_plain = all(name in (name.lower(), name.upper(), name.capitalize(), name.title()) for name in group)
    return are_plain and len({letter for letter in folded(group[0]) if letter.isalpha()}) > 1


def usual_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """Each rarer spelling of a word, with its commonest."""
    if len(counts) > _MOST_NAMES:
        return {}
    usual: dict[str, str] = {}
    for group in filter(is_one_word, alike_groups(counts)):
        commonest = max(group, key=counts.__getitem__)
        usual |= {name: commonest for name in group if name != commonest}
    return usual
