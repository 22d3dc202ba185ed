"""Data and variants of the methods that several test files share."""

import numpy as np
import pytest

from ensemble_gui.algorithms import METHODS
from ensemble_gui.algorithms.settings import settings_of
from ensemble_gui.algorithms.training import Training


def table(rows=120, features=3, classes=2, seed=0, gaps=0.0, levels=None):
    """Noisy, learnable data; no classes means regression. Values are exact in float32, as the peers use."""
    random = np.random.default_rng(seed)
    X = random.standard_normal((rows, features)).astype(np.float32).astype(np.float64)
    signal = (
        np.sin(2 * X[:, 0]) + X[:, -1] + 0.5 * X[:, features // 2] ** 2 + 0.4 * random.standard_normal(rows)
    )
    if levels:
        X = np.round(X * levels / 4)
    X[random.random(X.shape) < gaps] = np.nan
    return X, signal.argsort().argsort() * classes // rows if classes else signal


def moons(rows, seed=0, noise=0.25):
    random = np.random.default_rng(seed)
    y, angle = np.arange(rows) % 2, random.uniform(0, np.pi, rows)
    X = np.column_stack([np.cos(angle) + y, (1 - 2 * y) * np.sin(angle) + y / 2])
    return X + noise * random.standard_normal(X.shape), y


def outcome(run, X, members=None):
    return run.predict(X, members) if run.classes is None else run.predict_proba(X, members)


def small(name, members=6, **settings):
    if "n_estimators" in settings_of(METHODS[name]):
        settings.setdefault("n_estimators", members)
    return METHODS[name](**settings)


def reason_against(method, X, y):
    data = Training.of(X, y)
    return method.unfit_reason(data) or next(iter(method.misfits(data).values()), None)


VARIANTS = [
    *((name, {}) for name in METHODS),
    ("tree", {"max_leaf_nodes": 7, "min_samples_leaf": 3}),
    ("bagging", {"voting": "soft", "max_depth": 2, "max_samples": 0.5}),
    ("bagging", {"sampling": "partition"}),
    ("bagging", {"max_error": 0.8, "max_samples": 0.4}),
    ("bagging", {"max_error": 0.2, "max_samples": 0.3}),
    *(("bagging", {"learner": learner}) for learner in ("knn", "naive-bayes", "logistic", "linear")),
    *(("adaboost", {"learner": learner}) for learner in ("knn", "naive-bayes", "logistic", "linear")),
    *(
        ("adaboost", {"weighting": way, "max_depth": 2})
        for way in ("replicate", "resample", "resample-reset")
    ),
    ("adaboost", {"max_depth": 3}),
    ("beta-boost", {"max_error": 0.45, "max_depth": 3}),
    ("madaboost", {"weighting": "resample"}),
    ("multiboost", {"committee_size": 2, "weighting": "resample-reset"}),
    ("gradient-boosting", {"loss": "absolute"}),
    ("gradient-boosting", {"loss": "huber", "subsample": 0.6, "n_iter_no_change": 3}),
    ("gradient-boosting", {"subsample": 0.5, "n_iter_no_change": 2, "max_leaf_nodes": 5}),
    ("newton-boosting", {"gamma": 1.5, "subsample": 0.8}),
    ("random-subspace", {"learner": "knn", "max_features": 2}),
    ("extra-trees", {"max_features": 2, "max_leaf_nodes": 9}),
    ("output-codes", {"code": "one-vs-one", "learner": "logistic", "voting": "soft"}),
    ("output-codes", {"code": "random"}),
    ("voting", {"learners": "tree", "voting": "hard"}),
    ("stacking", {"learners": "tree"}),
]


def label(name, settings):
    return ",".join([name, *(f"{key}={value}" for key, value in settings.items())])


def suited(class_counts=(2, 4, 0)):
    """Each variant with each kind of target that it can learn, as parameters (method, classes)."""
    return [
        pytest.param(
            small(name, **settings), classes, id=f"{label(name, settings)}-{classes or 'regression'}"
        )
        for name, settings in VARIANTS
        for classes in class_counts
        if not reason_against(small(name, **settings), *table(classes=classes))
        and (settings.get("max_error") != 0.2 or classes == 2)  # too strict for the other targets
    ]
