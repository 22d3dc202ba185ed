import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

CELLS = "size\tcolour\tkind\n" + "".join(
    f"{n}.5\t{'red' if n % 3 else 'blue'}\t{'ab'[n > 5]}\n" for n in range(12)
)


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "things.tsv"
    path.write_text(CELLS)
    return path


@pytest.fixture
def choose(monkeypatch):
    """Answers the next file dialogs, which belong to the system, with these paths."""

    def answer_with(*paths):
        answers = iter(paths)
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(next(answers)), ""))

    return answer_with


@pytest.fixture
def paste():
    def into(user):
        QApplication.clipboard().setText(CELLS)
        user.press("V", modifier=Qt.KeyboardModifier.ControlModifier)
        user.wait(lambda: user.session.dataset.name == "Pasted cells")
        user.settle()

    yield into
    QApplication.clipboard().clear()
