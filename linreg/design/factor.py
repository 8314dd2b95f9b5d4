"""The triangular factor of a tall matrix that arrives in blocks of rows."""

from collections.abc import Callable, Sequence

import numpy as np

from linreg.arrays import Matrix, Positions

Block = Callable[[slice | Positions], Matrix]

MANY_ROWS = 20_000
# A Gram matrix loses twice the digits of this condition number.
WELL_CONDITIONED = 6
INVERTIBLE = 1e5
# Up to this many columns, dot products are several times quicker than a matrix product.
FEW = 6
# OpenBLAS keeps a product of this many multiplications on one thread.
UNSHARED = 2**18


def triangular_factor(block: Block, slices: Sequence[slice], shape: tuple[int, int]) -> Matrix:
    """Return a square upper triangular R with RᵀR = AᵀA, where `block` gives rows of A.

    The last column of A is the target, which the others may explain to any degree.
    """
    rows, columns = shape
    if rows > MANY_ROWS:
        # Chosen at random, since a fixed stride could fall in step with a repeating category.
        sample = np.random.default_rng(0).integers(rows, size=max(400, 18 * columns))
        pilot = square_factor(block(sample))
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
    is then safe to use, and R = chol(Gram)·P. Terms that are nearly orthogonal already are left
    as they are, and only y is replaced by its residual.
    """
    # The sample may miss a rare level, or fit y perfectly. Any divisor but 0 is still valid.
    unseen = np.flatnonzero(~pilot.any(axis=0))
    pilot[unseen, unseen] = pilot[-1, -1] = 1
    condition = condition_of(pilot[:-1, :-1])
    if condition > INVERTIBLE:
        return None
    slopes = np.linalg.solve(pilot[:-1, :-1], pilot[:-1, -1])
    plain = condition < WELL_CONDITIONED / 2
    if plain:
        pilot = np.eye(len(pilot))
        pilot[:-1, -1] = slopes
    inverse, gram = np.linalg.inv(pilot).view(float), np.zeros_like(pilot)
    for part in slices:
        columns = block(part).T
        if plain:
            columns[-1] -= slopes @ columns[:-1]
        else:
            columns = _product(inverse.T, columns)
        gram += np.vecdot(columns[:, None], columns) if len(columns) <= FEW else columns @ columns.T
    try:
        factor = np.linalg.cholesky(gram, upper=True).view(float)
    except np.linalg.LinAlgError:
        return None
    return factor @ pilot if condition_of(factor) < WELL_CONDITIONED else None


def _product(square: Matrix, wide: Matrix) -> Matrix:
    """Multiply in pieces too small for BLAS to share out, since on busy cores its threads stall."""
    step, out = max(UNSHARED // square.size, 256), np.empty_like(wide)
    for start in range(0, wide.shape[1], step):
        np.matmul(square, wide[:, start : start + step], out=out[:, start : start + step])
    return out


def condition_of(factor: Matrix) -> float:
    return float(np.linalg.cond(factor / np.hypot.reduce(factor, axis=0)))
