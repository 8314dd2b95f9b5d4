"""Least absolute error, by a small linear program on groups of rows.

Rows on the same side of the line pull on it as their mean would. So only the rows near a pilot
fit enter singly. A group that turns out to straddle the line is split, and the program is solved
again. The end is a proof: a dual value d = sign(y - ŷ) for every row off the line, with Zᵀd = 0.
"""

import math
from dataclasses import replace

import numpy as np

from linreg.arrays import Matrix, Positions, Vector
from linreg.design import Design
from linreg.exact import programs
from linreg.exact.solution import Solution, solution_at

# Only the side of a far row matters, and its full distance would drown the near ones.
FAR = 1e6
REWEIGHTINGS, NEWTON_STEPS = 10, 12
# How much of a Newton step is tried, in turn, until the loss falls.
SHARES = (1, 0.3, 0.1, 0.01)


def least_absolute(design: Design) -> Solution:
    """Return the coefficients that minimize Σ|ŷ - y|."""
    z, whiten = design.take(slice(None)), programs.whitener(design)
    # One wild y drags the mean, and centring on that would cost the other rows their digits.
    level = float(np.median(design.y)) if design.intercept else 0.0
    y = design.y - level
    singles = 200 + 4 * len(whiten) + int(math.sqrt(len(y) * len(whiten)))
    basis = (whiten.T @ z.T).T
    # A move of the line shifts ŷ furthest at remote rows, so those change sides soonest.
    reach = np.sqrt(np.einsum("ij,ij->i", basis, basis)) + programs.SLACK
    stride = len(y) // (10 * singles) + 1
    rough = _reweighted(basis[::stride], y[::stride])
    working = whiten @ _closer(rough, basis, y, reach, singles)
    residuals = y - z @ working
    groups = np.zeros(len(y), dtype=np.intp)
    scale = _typical(residuals)
    for _ in range(programs.MOST_ROUNDS):
        groups = _split(groups, residuals, programs.smallest(np.abs(residuals) / reach, singles))
        move, duals = _solve_groups(basis, residuals / scale, groups)
        working = working + scale * (whiten @ move)
        residuals = y - z @ working
        on_line = np.abs(residuals) <= programs.rounding(design, y, working)
        wrong = ~on_line & (duals * np.sign(residuals) < 1 - programs.SLACK)
        if not wrong.any():
            break
        scale = float(np.abs(residuals[wrong]).max())
    else:
        raise programs.unsolved()

    pinned = np.abs(duals) < 1 - programs.SLACK
    leaning = on_line & ~pinned
    unique = programs.is_only_optimum(basis[pinned], basis[leaning] * duals[leaning, None])
    levelled = replace(design, offset=level)
    best = programs.polished(levelled, whiten, working, np.flatnonzero(on_line))
    solution = solution_at(levelled, best, unique=unique)
    solution.working[0] += level - design.offset
    return solution


def _typical(residuals: Vector) -> float:
    """Return a usual size, by which even the largest can be divided without overflow."""
    sizes = np.abs(residuals[residuals != 0])
    return float(max(np.median(sizes), 1e-280 * sizes.max())) if len(sizes) else 1.0


def _reweighted(basis: Matrix, y: Vector) -> Vector:
    """Return a rough fit, by least squares with each row weighted by 1/|r|."""
    fit, columns = np.zeros(basis.shape[1]), np.ascontiguousarray(basis.T)
    for _ in range(REWEIGHTINGS):
        residuals = y - fit @ columns
        floor = _typical(residuals[:: len(residuals) // 1000 + 1]) / 100
        weighted = columns * (floor / np.maximum(np.abs(residuals), floor))
        # The plain step always falls short, and any multiple below 2 still descends.
        fit += 1.8 * np.linalg.lstsq(weighted @ columns.T, weighted @ residuals)[0]
    return fit


def _closer(fit: Vector, basis: Matrix, y: Vector, reach: Vector, singles: int) -> Vector:
    """Take Newton steps until the rows that enter singly can balance the pull of the others.

    The pull is Qᵀsign(r). Its slope is Σ qqᵀ/h, over the rows within h of the line.
    """
    residuals = y - basis @ fit
    for _ in range(NEWTON_STEPS):
        pull = np.sign(residuals) @ basis
        if np.linalg.norm(pull) < singles / 10:
            break
        sizes = np.abs(residuals)
        distances = sizes / reach
        near = programs.smallest(distances, 4 * singles)
        rows = basis[near]
        move = np.linalg.lstsq((rows.T / reach[near]) @ rows, pull)[0] * distances[near].max()
        shift = basis @ move
        gains = (s for s in SHARES if (np.abs(residuals - s * shift) - sizes).sum() < 0)
        if not (share := next(gains, 0)):
            break
        fit, residuals = fit + share * move, residuals - share * shift
    return fit


def _split(groups: Positions, residuals: Vector, alone: Positions) -> Positions:
    """Divide each group by the side of the line, and give some rows a group of their own."""
    labels = 2 * groups + (residuals > 0)
    labels[alone] = labels.max() + 1 + np.arange(len(alone))
    return (np.cumsum(np.bincount(labels) > 0) - 1)[labels]


def _solve_groups(basis: Matrix, residuals: Vector, groups: Positions) -> tuple[Vector, Vector]:
    """Maximize rᵀd with Qᵀd = 0, |d| ≤ 1 and one d to a group. Return the move and each row's d."""
    counts = np.bincount(groups)
    means = np.array([np.bincount(groups, column) for column in basis.T]) / counts
    result = programs.linear_program(
        -np.clip(np.bincount(groups, residuals) / counts, -FAR, FAR),
        A_eq=means,
        b_eq=np.zeros(len(means)),
        bounds=np.column_stack([-counts, counts]),
    )
    return -result.eqlin.marginals, (result.x / counts)[groups]
