"""The smallest largest error: solve on the worst rows, and add any that end up worse."""

import numpy as np

from linreg.arrays import Matrix, Vector
from linreg.design import Design
from linreg.exact import programs
from linreg.exact.solution import Solution, solution_at
from linreg.exact.squares import least_squares


def minimax(design: Design) -> Solution:
    """Return the coefficients that minimize max|ŷ - y|."""
    z, whiten = design.take(slice(None)), programs.whitener(design)
    y, start = design.y - design.offset, least_squares(design)
    working, batch = start.working, 50 + 4 * len(whiten)
    residuals = y - z @ working
    noise = programs.rounding(design, y, working).max()
    if np.abs(residuals).max() <= noise:
        return start

    rows = programs.smallest(-np.abs(residuals), batch)
    for _ in range(programs.MOST_ROUNDS):
        scale = np.abs(residuals[rows]).max()
        move, duals = _solve_rows(z[rows] @ whiten, residuals[rows] / scale)
        working = working + scale * (whiten @ move)
        residuals = y - z @ working
        sizes = np.abs(residuals)
        worst = sizes[rows].max()
        worse = np.flatnonzero(sizes > worst + noise)
        if not len(worse):
            break
        rows = np.append(rows, worse[programs.smallest(-sizes[worse], batch)])
    else:
        raise programs.unsolved()

    pinned = rows[duals > programs.SLACK]
    leaning = sizes >= worst * (1 - programs.SLACK) - noise
    signs = np.sign(residuals)
    unique = programs.is_only_optimum(
        z[pinned] @ whiten, z[leaning] @ whiten * signs[leaning, None]
    )
    best = programs.polished(design, whiten, working, pinned, signs[pinned])
    return solution_at(design, best, unique=unique)


def _solve_rows(basis: Matrix, residuals: Vector) -> tuple[Vector, Vector]:
    """Minimize t with |r - basis·move| ≤ t. Return the move, and each row's share in holding t."""
    rows, terms = basis.shape
    result = programs.linear_program(
        np.append(np.zeros(terms), 1),
        A_ub=np.column_stack([np.vstack([basis, -basis]), np.full(2 * rows, -1)]),
        b_ub=np.append(residuals, -residuals),
        bounds=(None, None),
    )
    return result.x[:-1], -result.ineqlin.marginals.reshape(2, rows).sum(axis=0)
