import os

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Settings, recent files and recovery copies stay out of the user's own."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ENSEMBLE_GUI_HOME", str(home))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))  # for Qt's own file dialog
    return home
