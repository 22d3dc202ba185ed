"""The command line, in this process for speed or in its own where that matters."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from ensemble_gui.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*words, status=0):
        """What was printed: the result, or else the complaint."""
        ended = main([str(word) for word in words])
        out, err = capsys.readouterr()
        assert ended == status, err
        assert not (out if status else err)
        return err if status else out

    return command


@pytest.fixture
def fit(run):
    return lambda *words: json.loads(run("fit", *words, "--json"))


@pytest.fixture
def python(tmp_path):
    """A fresh interpreter with no display."""

    def start(*words, **variables):
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
        env = {name: value for name, value in os.environ.items() if name not in hidden} | variables
        return subprocess.run(
            [sys.executable, *words],
            cwd=tmp_path,
            env=env,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    return start


@pytest.fixture
def people(tmp_path):
    """Sixty rows with an identifier, a gap, a category, and one row without a target."""
    chance = np.random.default_rng(0)
    lines = ["id,age,town,pay,outcome"]
    for number in range(1, 61):
        age, pay = chance.integers(18, 70), round(chance.normal(30, 8), 2)
        outcome = "" if number == 9 else "yes" if age + pay + chance.normal(0, 12) > 75 else "no"
        lines.append(
            f"{number},{'' if number == 5 else age},{chance.choice(['Ayr', 'Bath', 'Cork'])},{pay},{outcome}"
        )
    (tmp_path / "people.csv").write_text("\n".join(lines))
    return "people.csv"
