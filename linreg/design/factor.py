"""The triangular factor of a tall matrix that arrives in blocks."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import numpy as np

from linreg.arrays import Matrix

Blocks = Callable[[], Iterable[Matrix]]

MANY_ROWS = 10_000
# The Gram matrix loses twice the digits of this condition number.
WELL_CONDITIONED = 20


def triangular_factor(blocks: Blocks, rows: int) -> Matrix:
    """Return a square upper triangular R with RᵀR = AᵀA."""
    if rows > MANY_ROWS:
        with suppress(np.linalg.LinAlgError):
            factor = np.linalg.cholesky(sum(block.T @ block for block in blocks()), upper=True)
            if np.linalg.cond(factor / np.linalg.norm(factor, axis=0)) < WELL_CONDITIONED:
                return factor
    return square_factor(np.vstack([np.linalg.qr(block, mode="r") for block in blocks()]))


def square_factor(matrix: Matrix) -> Matrix:
    """Return the R of a QR decomposition, with rows of zeros added to make it square."""
    factor = np.zeros((matrix.shape[1], matrix.shape[1]))
    factor[: len(matrix)] = np.linalg.qr(matrix, mode="r")
    return factor
