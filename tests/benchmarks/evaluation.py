"""Cross-validation and permutation importance beside scikit-learn's, and what one edit costs the window."""

import time
from functools import partial

import numpy as np
from sklearn import ensemble, inspection, model_selection

from ensemble_gui.algorithms import AdaBoost, RandomForest
from ensemble_gui.algorithms.analysis.importance import permutation_importance
from ensemble_gui.algorithms.analysis.validation import assign_folds, cross_validate, outcome_of
from ensemble_gui.algorithms.training import Training
from ensemble_gui.data import Column, Roles, Table
from ensemble_gui.scene.drawing import with_values
from ensemble_gui.scene.experiment import Data, Experiment, View
from ensemble_gui.scene.study import Study


def seconds(work, repeats=1):
    times = []
    for _ in range(repeats):
        begun = time.process_time()
        work()
        times.append(time.process_time() - begun)
    return min(times)


def problem(rows, columns=11):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, columns))
    return X, (X[:, 0] * X[:, 1] + X[:, 2] + 0.5 * random.normal(size=rows) > 0).astype(int)


def against_scikit_learn(rows):
    X, y = problem(rows + rows // 3)
    data, ours, theirs = Training.of(X[:rows], y[:rows]), RandomForest(), ensemble.RandomForestClassifier()
    split = model_selection.PredefinedSplit(assign_folds(data))
    outcome = partial(outcome_of, ours.fit(X[:rows], y[:rows]), width=2)
    theirs.fit(X[:rows], y[:rows])
    for name, our_work, their_work in (
        (
            "5-fold cross-validation",
            lambda: list(cross_validate(ours, data)),
            lambda: model_selection.cross_val_score(theirs, X[:rows], y[:rows], cv=split),
        ),
        (
            "permutation importance",
            lambda: list(permutation_importance(outcome, X[rows:].T, y[rows:])),
            lambda: inspection.permutation_importance(theirs, X[rows:], y[rows:], n_repeats=10),
        ),
    ):
        own, peer = seconds(our_work), seconds(their_work)
        print(f"{name}, 100 trees, {rows:,} rows: {own:.2f} s, {peer / own:.1f}x scikit-learn")


def one_edit(rows):
    X, y = problem(rows)
    columns = [Column(f"c{index}", "number", values.copy()) for index, values in enumerate(X.T)]
    table = Table("table", (*columns, Column("label", "number", y * 1.0)), np.arange(rows))
    experiment = Experiment(Data(table, Roles("label", ("c0", "c1"))), view=View(("c0", "c1")))

    def move(experiment, dataset):
        moved = with_values(experiment, dataset, np.array([0]), {"c0": 0.5})
        return moved, Study(moved.data.dataset(), AdaBoost()).dataset

    spent = seconds(partial(move, *move(experiment, experiment.data.dataset())), repeats=5)
    print(f"moving a point among {rows:,} rows of 12 columns: {1000 * spent:.1f} ms before retraining")


def main():
    for rows in (700, 3000):
        against_scikit_learn(rows)
    for rows in (1000, 100_000):
        one_edit(rows)


if __name__ == "__main__":
    main()
