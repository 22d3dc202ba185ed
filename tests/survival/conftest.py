from ..cli.conftest import fit, python, run
from ..ui.conftest import start
from ..ui.files.conftest import choose, paste

__all__ = ["choose", "fit", "paste", "python", "run", "start"]
