import pytest

from ensemble_gui.scene.experiment import Data
from ensemble_gui.scene.labs.lab import Explored, run_lab


class Worked:
    """A lab with all of its results."""

    def __init__(self, lab, data=None, axes=()):
        self.lab = lab
        self.base, *self.parts = run_lab(lab, Explored(data or Data(), axes))
        self.steps = lab.steps(self.base, self.parts)

    def slide(self, position=None):
        return self.lab.slide(self.base, self.parts, self.steps if position is None else position)


@pytest.fixture
def work():
    return Worked
