"""Every awkward table gives a result or a reason, on the command line and on every page."""

import json
import math
from dataclasses import replace

import pytest

from ensemble_gui.algorithms import METHODS
from ensemble_gui.algorithms.analysis.validation import Spread
from ensemble_gui.cli import main
from ensemble_gui.scene.labs.state import LABS, LabsState
from ensemble_gui.ui.panels.inspector import TABS

from .awkward import TABLES


@pytest.fixture
def path(tmp_path, name):
    (path := tmp_path / "table.csv").write_text(TABLES[name], encoding="utf-8")
    return path


@pytest.mark.parametrize("name", TABLES)
def test_every_method_fits_or_says_why_not(path, name, capsys):
    fitted = 0
    for method in ("tree", "adaboost") if name == "1,000 columns" else METHODS:
        few = ["--set", "n_estimators=2"] * hasattr(METHODS[method](), "n_estimators")
        status = main(["fit", str(path), "--target", _target(name), "--method", method, *few, "--json"])
        out, err = capsys.readouterr()
        assert (status, err.count("\n")) in ((0, 0), (2, 1)), (method, err)
        if not status:
            fitted += 1
            report = json.loads(out)
            assert report["rows"] + report["skipped_rows"] == TABLES[name].count("\n")
    assert fitted


def _target(name):
    return TABLES[name].splitlines()[0].split(",")[-1]


@pytest.mark.parametrize(
    ("name", "method"),
    [("one point", "bagging"), ("duplicates", "newton-boosting"), ("huge target", "gradient-boosting")],
)
def test_every_page_shows_it(start, path, name, method):
    user = start(path, "--method", method, "--set", "n_estimators=2")
    window, session = user.window, user.session
    for tab in TABS:
        user.open_tab(tab)
        session.player.toggle()
        while session.player.is_playing:
            session.player.advance(1.3)
            user.page.inspector.grab()
    lab = LabsState().with_lab(LABS["bias-variance"](data="explore")).to_json()
    for page in ("compare", "evaluate", "labs"):
        session.attempt(lambda now, page=page: replace(now, page=page).with_page_state("labs", lab))
        user.settle()
        window.grab()
        assert "unexpectedly" not in user.message


@pytest.mark.parametrize("scale", [1e200, 1e-200, 0.0])
def test_squared_errors_of_any_size_have_a_spread(scale):
    mean, deviation = Spread.of([scale, 2 * scale, 3 * scale])
    assert math.isclose(mean, 2 * scale) and math.isclose(deviation, scale)


@pytest.mark.parametrize("name", ["thirty classes"])
def test_a_long_key_leaves_the_plot_its_room(start, path, name):
    card = start(path, "--method", "tree", size=(1024, 768)).page.stage.ensemble
    assert card.view.height() > 0.45 * card.height()
