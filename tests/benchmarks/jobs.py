"""One method on one table: each job as we do it, and as each peer does."""

import copy
from functools import cached_property

import numpy as np
from sklearn.base import clone
from sklearn.utils import get_tags

from ensemble_gui.algorithms import Run
from ensemble_gui.algorithms.training import Training

from . import incremental
from .workloads import method_for, peer_for, tables

GRID = 512


class Case:
    """Each job returns our function and the peers' by name; there is no peer where none takes the data."""

    def __init__(self, name, workload, members=None):
        self.workload = workload
        self.X, self.y, self.queries, self.answers = tables(workload)
        self.method = method_for(name, workload)
        if members:
            self.method = self.method.changed({"n_estimators": members})
        self.xs, self.ys = (np.linspace(np.nanmin(x), np.nanmax(x), GRID) for x in self.X.T[:2])

    @cached_property
    def data(self):
        return Training.of(self.X, self.y)

    @cached_property
    def run(self):
        return self.method.fit(self.X, self.y)

    @cached_property
    def peers(self):
        peer = peer_for(self.method, self.data)
        takes_gaps = self.method.name != "output-codes" and get_tags(peer).input_tags.allow_nan
        return {_library(peer): peer} if takes_gaps or not self.workload.gaps else {}

    @cached_property
    def fitted_peers(self):
        return {name: clone(peer).fit(self.X, self.y) for name, peer in self.peers.items()}

    @cached_property
    def points(self):
        points = np.tile(self.data.medians, (GRID * GRID, 1))
        points[:, :2] = np.stack(np.meshgrid(self.xs, self.ys), axis=-1).reshape(-1, 2)
        return points

    def fit(self):
        return lambda: self.method.fit(self.X, self.y), _each(self.peers, self._fit)

    def fit_beside_histograms(self):
        return self.fit()[0], _each(incremental.histogram_boosters(self.method, self.data), self._fit)

    def _fit(self, peer):
        return peer.fit(self.X, self.y)

    def regions(self):
        run, points, peers = self.run, self.points, dict(self.fitted_peers)
        if self.method.name == "gradient-boosting":
            peers["XGBoost"] = self._fit(incremental.histogram_boosters(self.method, self.data)["XGBoost"])
        # A copy of a run that has never painted has no canvas, so every call is a first call.
        return lambda: copy.copy(run).regions(self.xs, self.ys), _each(peers, lambda p: _scores(p, points))

    def predict(self):
        run = self.run
        return lambda: run.predict(self.queries), _each(self.fitted_peers, lambda p: p.predict(self.queries))

    def error_curve(self):
        """The error after each round on the training rows and on the rows to predict."""
        X, y = np.vstack([self.X, self.queries]), np.concatenate([self.y, self.answers])
        records, test = self.run.records, (self.queries.T.copy(), self.answers)

        def ours():
            run = Run(self.method, self.data, test)
            run.records = records
            return run.errors

        return ours, _each(self.fitted_peers, lambda peer: incremental.error_curve(peer, X, y))

    def fit_and_maps(self):
        """Train, and paint the regions after every round."""

        def ours():
            run = Run(self.method, Training.of(self.X, self.y))
            for _ in run.train():
                run.regions(self.xs, self.ys)

        peers = dict(self.peers)
        if self.method.name == "gradient-boosting":
            peers |= incremental.histogram_boosters(self.method, self.data)
        points = self.points
        return ours, _each(peers, lambda peer: incremental.fit_and_map(peer, self.X, self.y, points))


def _each(peers, job):
    return {name: lambda peer=peer: job(peer) for name, peer in peers.items()}


def _library(peer):
    return "XGBoost" if type(peer).__name__.startswith("XGB") else "scikit-learn"


def _scores(peer, points):
    names = ("predict_proba", "score_samples", "predict")
    return next(getattr(peer, name) for name in names if hasattr(peer, name))(points)
