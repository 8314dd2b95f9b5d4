"""The exact best coefficients for each criterion."""

from dataclasses import dataclass

import numpy as np

from linreg.arrays import Vector
from linreg.design import Design


@dataclass(frozen=True)
class Solution:
    """The optimum, in working units (ŷ = offset + Z·working) and in the data's own."""

    working: Vector
    coefficients: Vector
    unique: bool = True


def solve(design: Design, loss: str) -> Solution:
    working = np.linalg.solve(design.factor[:-1, :-1], design.factor[:-1, -1])
    coefficients = design.to_original @ working
    coefficients[0] += design.offset
    return Solution(working, coefficients)
