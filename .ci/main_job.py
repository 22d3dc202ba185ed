"""The main job, on an installed copy: fit, save a picture, and play a round in the window."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path


def main() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    command = Path(sys.executable).with_name("ensemble-gui")
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder, XDG_STATE_HOME=folder)
        picture = Path(folder, "penguins.png")
        subprocess.run([command, "fit", "penguins", "--method", "random-forest"], check=True)
        subprocess.run([command, "export", "penguins", "--round", "3", "-o", picture], check=True)
        assert picture.read_bytes().startswith(b"\x89PNG")
        play_a_round()


def play_a_round() -> None:
    from PySide6.QtCore import QDeadlineTimer
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    import ensemble_gui
    from ensemble_gui.scene.experiment import Experiment
    from ensemble_gui.ui.window import MainWindow

    assert Path(ensemble_gui.__file__).is_relative_to(sys.prefix)
    application = QApplication([])
    window = MainWindow(Experiment())
    window.show()
    window.session.player.speed = 16.0
    window.explore.transport.play.click()
    deadline = QDeadlineTimer(60_000)
    while not window.explore.frame.members and not deadline.hasExpired():
        QTest.qWait(20)
    assert window.explore.frame.members
    print(window.explore.frame.heading)
    window.close()
    application.quit()


if __name__ == "__main__":
    main()
