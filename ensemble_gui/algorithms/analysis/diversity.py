"""How alike an ensemble's members are. Predictions and mistakes are [member, point]."""

import numpy as np

from ..arrays import Bools, Floats, Ints


def mistake_correlations(mistakes: Bools) -> Floats:
    """[member, member]: Pearson's correlation; NaN for a member that is always right or always wrong."""
    centred = mistakes - mistakes.mean(axis=1, keepdims=True)
    products = centred @ centred.T
    sizes = np.sqrt(np.outer(products.diagonal(), products.diagonal()))
    return np.asarray(np.divide(products, sizes, out=np.full_like(products, np.nan), where=sizes > 0))


def kappas(predictions: Ints) -> Floats:
    """[member, member]: Cohen's κ, which is 0 for chance agreement and 1 for the same answers."""
    agreed, by_chance = np.zeros((2, len(predictions), len(predictions)))
    for code in np.unique(predictions):
        says = (predictions == code).astype(np.float64)
        agreed += says @ says.T / says.shape[1]
        by_chance += np.outer(says.mean(axis=1), says.mean(axis=1))
    return np.asarray(
        np.divide(agreed - by_chance, 1 - by_chance, out=np.ones_like(agreed), where=by_chance < 1)
    )


def of_pairs(table: Floats) -> Floats:
    """One entry of `table[member, member]` for each pair of different members."""
    return np.asarray(table[np.triu_indices(len(table), 1)])
