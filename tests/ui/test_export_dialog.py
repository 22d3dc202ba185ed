import pytest
from PIL import Image
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog

from ensemble_gui.scene.lessons import Lesson, LessonPage
from ensemble_gui.scene.palette import DARK, LIGHT
from ensemble_gui.ui import theme
from ensemble_gui.ui.export import order

CONTROL = Qt.KeyboardModifier.ControlModifier
FEW = ("moons", "--set", "n_estimators=6")


def ask(user, kind):
    user.press("E", modifier=CONTROL)
    dialog = QApplication.activeModalWidget()
    dialog.format.select(kind)
    assert dialog.kind == kind
    return dialog


@pytest.fixture
def export(monkeypatch):
    def press(user, dialog, path, waits=True):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        user.click(dialog.save)
        user.window.activateWindow()
        user.wait(user.window.isActiveWindow)
        if waits:
            user.wait(lambda: not user.window.exporter.errand.is_busy)

    return press


def test_the_window_and_the_background_draw_the_same_zoomed_picture(start, export, tmp_path):
    user = start(*FEW)
    user.step(7)
    user.window.page.zoom_view(1.5)
    for name, size in (("small", (800, 450)), ("large", (2560, 1440))):
        dialog = ask(user, "png")
        dialog.across.setValue(size[0])
        dialog.down.setValue(size[1])
        export(user, dialog, tmp_path / name)
        assert QImage(str(tmp_path / f"{name}.png")) == user.page.picture(size)
        assert name in user.window.notice.text.text()


def test_an_animation_in_another_theme_leaves_the_window_alone(start, export, tmp_path):
    user = start(*FEW)
    dialog = ask(user, "gif")
    dialog.across.setValue(400)
    dialog.down.setValue(250)
    dialog.colours.select("dark")
    dialog.stride.select(True)
    dialog.first.setValue(5)
    assert not dialog.save.isEnabled() and "forwards" in dialog.summary.text()
    dialog.last.setValue(6)
    assert dialog.summary.text().startswith("2 steps")
    export(user, dialog, tmp_path / "a.gif", waits=False)
    user.step()
    assert user.heading.endswith("Fit") and theme.palette() is LIGHT
    user.wait(lambda: not user.window.exporter.errand.is_busy)
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.size == (400, 250) and gif.n_frames == 20
        assert bytes(gif.convert("RGB").getpixel((1, 1))).hex() == DARK.page[1:]


@pytest.mark.parametrize("kind", ["gif", "mp4"])
def test_cancelling_keeps_the_file_that_was_there(start, export, tmp_path, kind):
    user, path = start("moons"), tmp_path / f"a.{kind}"
    path.write_text("precious")
    dialog = ask(user, kind)
    dialog.last.setValue(50)
    export(user, dialog, path, waits=False)
    progress = user.window.exporter.errand.progress
    user.wait(lambda: progress.isVisible() and progress.text.text().startswith("Frame"))
    user.click(progress.cancel)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "precious" and progress.isHidden()


def test_a_folder_that_is_gone_gets_a_sentence(start, export, tmp_path):
    user = start(*FEW)
    export(user, ask(user, "svg"), tmp_path / "gone" / "a.svg")
    assert "could not be written" in user.message


def test_the_open_lesson_becomes_a_handout(start, export, tmp_path):
    user = start(*FEW)
    user.window.lesson.open(Lesson("Mine", pages=(LessonPage.of(user.session.experiment, "Only page"),)))
    user.settle()
    export(user, ask(user, "lesson"), tmp_path / "a.pdf")
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    assert "Only page" in " ".join(page.extract_text().split())


def test_copying(start):
    user = start(*FEW)
    user.press("C", modifier=CONTROL | Qt.KeyboardModifier.ShiftModifier)
    assert QApplication.clipboard().image() == user.page.picture((1920, 1080))
    user.click(ask(user, "png").copy)
    assert QApplication.clipboard().image() == user.page.picture((1280, 720))
    QApplication.clipboard().clear()


def test_without_the_video_extra_the_dialog_says_how_to_get_it(start, monkeypatch):
    monkeypatch.setattr(order.util, "find_spec", lambda name: None)
    dialog = ask(start(*FEW), "mp4")
    assert "pip install" in dialog.summary.text() and not dialog.save.isEnabled()
    dialog.reject()
