"""Margins (Schapire, Freund, Bartlett and Lee, 1998), and the bound on boosting's training error."""

import math

import numpy as np

from ..arrays import Floats, Ints


def margins(shares: Floats, y: Ints) -> Floats:
    """The vote share of each row's own class less that of its strongest rival, from `shares[class, row]`."""
    is_own = np.arange(len(shares))[:, None] == y
    return np.asarray(shares[y, np.arange(len(y))] - np.where(is_own, 0.0, shares).max(axis=0))


def bound_factor(error: float, say: float) -> float:
    """Z = ε e^α + (1 − ε) e^−α. The training error is at most the product of these over the rounds.

    With two classes and AdaBoost's own α, Z = 2√(ε(1 − ε)).
    """
    return error * math.exp(say) + (1 - error) * math.exp(-say) if error else 0.0
