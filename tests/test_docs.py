"""The manual's commands and examples run, and its links lead somewhere."""

import importlib.util
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from ensemble_gui.ui.launch import DEBIAN_PACKAGES

ROOT = Path(__file__).parent.parent
PAGES = {
    page: page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
COMMANDS = [
    command
    for text in PAGES.values()
    for command in re.findall(r"^(?:    )?ensemble-gui ((?:fit|export) [^\[\n]+)$", text, re.MULTILINE)
]
EXAMPLES = {
    f"{page.name} {number}": code
    for page, text in PAGES.items()
    for number, code in enumerate(re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL), 1)
}


@pytest.fixture
def folder(tmp_path):
    """With the tables that the examples name."""
    for seed, name in enumerate(("train", "test", "new")):
        X = np.random.default_rng(seed).normal(size=(40, 2)).round(2)
        rows = "".join(f"{a},{b},{'yes' if a > b else 'no'}\n" for a, b in X)
        (tmp_path / f"{name}.csv").write_text(f"dose,age,outcome\n{rows}")
    (tmp_path / "docs" / "images").mkdir(parents=True)
    return tmp_path


def python(*words, folder):
    return subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_runs(command, folder):
    words = shlex.split(command)
    result = python("-m", "ensemble_gui", *words, folder=folder)
    if command.endswith(".mp4") and not importlib.util.find_spec("av"):
        assert result.returncode == 2
        assert "[video]" in result.stderr
        return
    assert (result.returncode, result.stderr) == (0, "")
    assert (folder / words[words.index("-o") + 1]).stat().st_size if "-o" in words else result.stdout


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs(name, folder):
    result = python("-c", EXAMPLES[name], folder=folder)
    assert (result.returncode, result.stderr) == (0, "")


def test_every_link_leads_to_a_file_and_the_readme_lists_every_page():
    links = {page: re.findall(r"\]\((?!http)([^)#]+)", text) for page, text in PAGES.items()}
    assert not [link for page, own in links.items() for link in own if not (page.parent / link).exists()]
    assert {ROOT / link for link in links[ROOT / "README.md"]} >= PAGES.keys() - {ROOT / "README.md"}


def test_the_readme_installs_the_libraries_that_the_app_asks_for():
    assert DEBIAN_PACKAGES in PAGES[ROOT / "README.md"]
