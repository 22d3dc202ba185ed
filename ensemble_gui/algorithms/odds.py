"""From log-odds to probabilities. Two classes share one layer of log-odds; more have one each."""

import numpy as np

from .arrays import Floats, Ints

_SIDES = np.array([[-1.0], [1.0]])


def softmax(scores: Floats) -> Floats:
    return _shares(scores - scores.max(axis=0))


def probabilities(log_odds: Floats) -> Floats:
    """[class, row]."""
    return _shares(_behind_leader(log_odds))


def log_losses(log_odds: Floats, labels: Ints) -> Floats:
    """−ln p of each row's own class, which stays finite where p itself would round to 0."""
    scores = _behind_leader(log_odds)
    losses: Floats = np.log(np.exp(scores).sum(axis=0)) - scores[labels, np.arange(len(labels))]
    return losses


def _behind_leader(log_odds: Floats) -> Floats:
    """Each class's log-odds against the likeliest, whose exponentials cannot overflow."""
    if len(log_odds) > 1:
        behind: Floats = log_odds - log_odds.max(axis=0)
        return behind
    both: Floats = log_odds * _SIDES
    return np.minimum(both, 0.0, out=both)


def _shares(behind_leader: Floats) -> Floats:
    odds = np.exp(behind_leader, out=behind_leader)
    odds /= odds.sum(axis=0)
    return odds
