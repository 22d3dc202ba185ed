"""A table with no labels, on the command line."""

import json

import numpy as np

from ensemble_gui.cli import main


def test_an_isolation_forest_uses_every_column_and_names_the_outlier(tmp_path, capsys):
    X = np.random.default_rng(0).normal(size=(60, 3))
    X[7, 2] = 30
    path = tmp_path / "readings.csv"
    np.savetxt(path, X, delimiter=",", header="a,b,c", comments="")
    assert main(["fit", str(path), "--method", "isolation-forest", "--test-share", "0", "--json"]) == 0
    outcome = json.loads(capsys.readouterr().out)
    assert (outcome["features"], outcome["target"], outcome["task"]) == (["a", "b", "c"], None, "outliers")
    (note,) = outcome["notes"]
    assert "highest outlier scores: row 9 " in note
