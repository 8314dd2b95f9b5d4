"""Least squares from the triangular factor, refined on the rows where digits are at risk.

The factor is that of data whose columns are each off by about ε of their length. Following those
errors through to a result says whether it has its 13 digits already.
"""

import math

import numpy as np

from linreg.arrays import EPSILON, Matrix, Vector
from linreg.design import Design
from linreg.exact.doubled import Doubled, matmul
from linreg.exact.solution import Solution, exact_blocks, exact_map, exact_residuals, solution_at

TOLERANCE = 4e-14
MOST_STEPS = 12
# Past this many cells, a coefficient near zero is not by itself worth more passes over the rows.
MANY_CELLS = 2_000_000


def least_squares(design: Design) -> Solution:
    """Return the coefficients that minimize Σ(ŷ - y)²."""
    first, error = from_factor(design)
    wanted = np.abs(first.coefficients)
    if len(design.y) * len(wanted) > MANY_CELLS:
        natural = np.abs(design.to_original) @ (design.lengths[-1] / design.lengths[:-1])
        wanted = np.maximum(wanted, natural)
    if (error <= TOLERANCE * wanted).all():
        return first
    return solution_at(design, _refined(design, first.working))


def from_factor(design: Design) -> tuple[Solution, Vector]:
    """Return the solution that R alone gives, and an estimate of each coefficient's error."""
    factor, inverse = design.factor, design.inverse_factor
    working = np.linalg.solve(factor[:-1, :-1], factor[:-1, -1]).view(float)
    coefficients = design.to_original @ working
    coefficients[0] += design.offset

    # δβ = T·R⁻¹·Qᵀ(δy - δZ·γ) + T·R⁻¹·R⁻ᵀ·δZᵀ·r, and the rounding of T·γ itself.
    root = design.to_original @ inverse
    error = EPSILON * (
        np.hypot.reduce(root, axis=1) * _size(design, working)
        + np.hypot.reduce(root @ inverse.T * design.lengths[:-1], axis=1) * abs(factor[-1, -1])
        + np.abs(design.to_original) @ np.abs(working)
    )
    return Solution(working, coefficients), error


def residual_length(design: Design, working: Vector) -> float:
    """Return √Σ(y - ŷ)² at the optimum: 0 if the rounding of the data could explain all of it."""
    length = abs(float(design.factor[-1, -1]))
    # Errors that are spread over many rows mostly cancel in a sum of squares.
    if EPSILON * _size(design, working) > TOLERANCE * length * len(design.y) ** 0.25:
        best = _refined(design, working)
        residuals = (exact_residuals(rows, best).high for rows in exact_blocks(design))
        length = math.hypot(*map(np.linalg.norm, residuals))
    y_length = math.hypot(design.lengths[-1], design.offset * math.sqrt(len(design.y)))
    rounding = 2 * y_length + (design.coarseness * design.lengths[:-1]) @ np.abs(working)
    return 0.0 if length <= EPSILON * rounding or len(design.y) == len(working) else length


def covariance_root(design: Design) -> Matrix:
    """Return S with S·Sᵀ = (XᵀX)⁻¹, for the terms X in the data's own units."""
    inverse = design.inverse_factor
    if EPSILON * np.linalg.norm(design.lengths[:-1, None] * inverse, axis=0).max() <= TOLERANCE / 4:
        return design.to_original @ inverse
    # Z·R⁻¹ is nearly orthonormal, so its Gram matrix measures what R got wrong, and safely.
    padded = Doubled.of(np.vstack([inverse, np.zeros(len(inverse))]))
    bases = (matmul(rows, padded).high for rows in exact_blocks(design))
    correction = np.linalg.cholesky(sum(basis.T @ basis for basis in bases), upper=True)
    return matmul(exact_map(design), Doubled.of(inverse)).high @ np.linalg.inv(correction)


def _size(design: Design, working: Vector) -> float:
    """Return the length of what cancels in y - Z·γ."""
    return math.hypot(design.lengths[-1], *(design.lengths[:-1] * working))


def _refined(design: Design, working: Vector) -> Doubled:
    """Repeat γ ← γ + (RᵀR)⁻¹·Zᵀ(y - Z·γ) in doubled precision, until it stops helping."""
    best, inverse, last = Doubled.of(working), design.inverse_factor, math.inf
    for _ in range(MOST_STEPS):
        slope = Doubled.of(np.zeros((len(working) + 1, 1)))
        for rows in exact_blocks(design):
            part = matmul(rows.transposed(), exact_residuals(rows, best))
            slope = slope.plus(part.high).plus(part.low)
        move = inverse.T @ slope.high[:-1, 0]
        best = best.plus(inverse @ move)
        size = math.hypot(*move)
        if size <= 1e-24 * design.lengths[-1] or size > last / 2:
            break
        last = size
    return best
