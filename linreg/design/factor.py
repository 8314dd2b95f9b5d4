"""The triangular factor of a tall matrix that arrives in blocks of rows."""

from collections.abc import Callable, Sequence

import numpy as np

from linreg.arrays import EPSILON, Matrix

Block = Callable[[slice], Matrix]

MANY_ROWS = 20_000
# A Gram matrix loses twice the digits of this condition number.
WELL_CONDITIONED = 6


def triangular_factor(block: Block, slices: Sequence[slice], rows: int) -> Matrix:
    """Return a square upper triangular R with RᵀR = AᵀA, where `block` gives rows of A."""
    if rows > MANY_ROWS and len(slices) > 3:
        pilot = square_factor(block(slice(None, None, len(slices))))
        if (factor := _by_gram_matrix(block, slices, pilot)) is not None:
            return factor
    factor = square_factor(block(slices[0]))
    for part in slices[1:]:
        factor = square_factor(np.vstack([factor, square_factor(block(part))]))
    return factor


def square_factor(matrix: Matrix) -> Matrix:
    """Return the R of a QR decomposition, with rows of zeros added to make it square."""
    factor = np.zeros((matrix.shape[1], matrix.shape[1]))
    factor[: len(matrix)] = np.linalg.qr(matrix, mode="r")
    return factor


def _by_gram_matrix(block: Block, slices: Sequence[slice], pilot: Matrix) -> Matrix | None:
    """Return R several times faster than QR would, or None if that would cost digits.

    Dividing by the factor P of a sample of rows leaves A·P⁻¹ nearly orthogonal. Its Gram matrix
    is then safe to use, and R = chol(Gram)·P.
    """
    from scipy.linalg.blas import dsyrk, dtrsm

    lengths = np.hypot.reduce(pilot, axis=0)
    # The sample may miss a rare level, or fit y perfectly. Any divisor but 0 is still valid.
    for at in np.flatnonzero(np.abs(pilot.diagonal()) <= EPSILON * lengths):
        pilot[at, at] = EPSILON * lengths[at] or 1
    gram = sum(
        dsyrk(1, dtrsm(1, pilot, block(part), side=1, overwrite_b=True), trans=1) for part in slices
    )
    try:
        factor = np.linalg.cholesky(gram, upper=True)
        safe = np.linalg.cond(factor / np.hypot.reduce(factor, axis=0)) < WELL_CONDITIONED
    except np.linalg.LinAlgError:
        return None
    return factor @ pilot if safe else None
