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
