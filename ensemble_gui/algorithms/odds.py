"""From log-odds to probabilities. Two classes share one layer of log-odds; more have one each."""

import numpy as np

from .arrays import Floats, Ints


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds


def probabilities(log_odds: Floats) -> Floats:
    """[class, row]."""
    return softmax(_for_each_class(log_odds))


def log_losses(log_odds: Floats, labels: Ints) -> Floats:
    """−ln p of each row's own class, which stays finite where p itself would round to 0."""
    scores = _for_each_class(log_odds)
    scores = scores - scores.max(axis=0)
    losses: Floats = np.log(np.exp(scores).sum(axis=0)) - scores[labels, np.arange(len(labels))]
    return losses


def _for_each_class(log_odds: Floats) -> Floats:
    return np.concatenate([np.zeros_like(log_odds), log_odds]) if len(log_odds) == 1 else log_odds
