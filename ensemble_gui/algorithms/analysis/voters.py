"""Condorcet's jury: how often a majority is wrong."""

import numpy as np

from ..arrays import Floats, Ints
from ..settings import Number, Setting, Whole

MAX_VOTERS = 100_000
VOTERS = Setting("Voters", "How many vote.", Whole(1, MAX_VOTERS, 101))
ERROR = Setting(
    "Each voter's error",
    "The chance that one voter is wrong. A fraction such as 1/3 can be typed.",
    Number(0, 1, (0.0, 1.0, 0.01), is_share=True),
)
CORRELATION = Setting(
    "Correlation",
    "Between any two voters' mistakes: 0 is independent, and at 1 they all vote alike.",
    Number(0, 1, (0.0, 1.0, 0.01)),
)


def majority_error(voters: int, error: float, correlation: float = 0) -> float:
    """The chance that most of the voters are wrong, with a tie counted as half a mistake."""
    chances = wrong_count_chances(voters, error, correlation)
    blame = majority_blame(np.arange(len(chances)), int(voters))
    # Both tails are summed from the outside in, so that a symmetric crowd gives exactly a half.
    wrong, right = (chances * blame)[::-1].sum(), (chances * (1 - blame)).sum()
    return float(wrong / (wrong + right))


def majority_blame(wrong: Ints, voters: int) -> Floats:
    """1 where this many wrong voters are a majority, ½ where they tie, and otherwise 0."""
    blame: Floats = (np.sign(2 * wrong - voters) + 1) / 2
    return blame


def wrong_count_chances(voters: int, error: float, correlation: float = 0) -> Floats:
    """The chance that exactly 0, 1, … voters are wrong: binomial, or beta-binomial if they are correlated."""
    VOTERS.accept("voters", voters)
    ERROR.accept("error", error)
    CORRELATION.accept("correlation", correlation)
    voters, error, correlation = int(voters), float(error), float(correlation)
    if _is_unanimous(error, correlation):
        return np.concatenate([[1 - error], np.zeros(voters - 1), [error]])
    # P(k + 1)/P(k) = (T − k)/(k + 1) × (k + a)/(T − k − 1 + b), with a + b divided out so that ρ may be 0.
    wrong, pull = np.arange(voters), correlation / (1 - correlation)
    right = wrong[::-1]
    rises = (np.log(right + 1) - np.log(wrong + 1)) + (
        np.log(error + wrong * pull) - np.log(1 - error + right * pull)
    )
    # Summing outwards from the peak keeps the logarithms small where the chances matter.
    peak = int(np.append(0, rises.cumsum()).argmax())
    chances = np.exp(np.concatenate([-rises[:peak][::-1].cumsum()[::-1], [0], rises[peak:].cumsum()]))
    return np.asarray(chances / chances.sum())


def simulate_crowds(
    voters: int, error: float, correlation: float, crowds: int, random: np.random.Generator
) -> Ints:
    """How many are wrong in each crowd. Correlated voters share a question, which may be easy or hard."""
    if _is_unanimous(error, correlation):
        return voters * random.binomial(1, error, crowds)
    strength = 1 / max(correlation, 1e-300) - 1
    hardness = random.beta(error * strength, (1 - error) * strength, crowds) if correlation else error
    return np.asarray(random.binomial(voters, hardness, crowds))


def _is_unanimous(error: float, correlation: float) -> bool:
    return correlation == 1 or error in (0, 1)
