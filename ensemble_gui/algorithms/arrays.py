"""Names for the kinds of array that the package passes around."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Seeds = NDArray[np.uint64]
Array = NDArray[Any]

Task = Literal["classification", "regression", "outliers"]

# glibc hands freed memory back to the system unless a larger block has been freed before, and then every
# temporary array pays for its pages afresh. This block is never touched, so it costs nothing anywhere.
np.empty(30_000_000, dtype=np.uint8)
