"""Names for the kinds of array that the core passes around."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Positions = NDArray[np.intp]

EPSILON = float(np.finfo(float).eps)
