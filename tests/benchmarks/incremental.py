"""The peers' quickest ways to predict after every round, with each tree seeing each point only once."""

from collections import deque

import numpy as np
import xgboost
from sklearn.base import is_classifier


def histogram_boosters(method, data):
    """Gradient boosting on binned features, which is not exact. LightGBM comes with the `bench` extra."""
    import lightgbm

    kind = "Regressor" if data.classes is None else "Classifier"
    settings = {name: getattr(method, name) for name in ("n_estimators", "max_depth", "learning_rate")}
    return {
        "XGBoost": getattr(xgboost, "XGB" + kind)(n_jobs=1, **settings),
        "LightGBM": getattr(lightgbm, "LGBM" + kind)(n_jobs=1, verbose=-1, **settings),
    }


def error_curve(peer, X, y):
    if hasattr(peer, "staged_predict"):
        stages = peer.staged_predict(X)
    else:
        stages = (mean.argmax(axis=1) if is_classifier(peer) else mean for mean in _running_means(peer, X))
    return [np.mean(stage != y if is_classifier(peer) else (stage - y) ** 2) for stage in stages]


def fit_and_map(peer, X, y, points):
    if isinstance(peer, xgboost.XGBModel):
        maps = _xgboost_maps(peer, X, y, points)
    elif type(peer).__name__.startswith("LGBM"):
        maps = _lightgbm_maps(peer, X, y, points)
    elif hasattr(peer.fit(X, y), "staged_predict"):
        maps = getattr(peer, "staged_predict_proba", peer.staged_predict)(points)
    else:
        maps = _running_means(peer, points)
    deque(maps, maxlen=0)


def _running_means(forest, points):
    points, total = points.astype(np.float32), 0.0
    for count, tree in enumerate(forest.estimators_, 1):
        total += getattr(tree, "predict_proba", tree.predict)(points, check_input=False)
        yield total / count


def _xgboost_maps(peer, X, y, points):
    """A booster keeps the margins of the matrices that it was made with."""
    training, grid = xgboost.DMatrix(X, y, nthread=1), xgboost.DMatrix(points, nthread=1)
    settings = peer.get_xgb_params()
    if is_classifier(peer) and y.max() > 1:
        settings |= {"objective": "multi:softprob", "num_class": y.max() + 1}
    booster = xgboost.Booster(settings, [training, grid])
    for index in range(peer.n_estimators):
        booster.update(training, index)
        yield booster.predict(grid)


def _lightgbm_maps(peer, X, y, points):
    """It keeps the scores of a validation set, and hands them to a metric after each round."""

    def metric(_, scores):
        return "map", scores.flat[0], False

    peer.set_params(metric="None")
    peer.fit(X, y, eval_X=points, eval_y=np.resize(y, len(points)), eval_metric=metric)
    return ()
