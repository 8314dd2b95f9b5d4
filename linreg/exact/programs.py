"""What the two linear programs share: the solver, ties, the last digits and uniqueness."""

import math
from typing import Any

import numpy as np

from linreg.arrays import EPSILON, Matrix, Positions, Vector
from linreg.design import Design
from linreg.design.factor import condition_of
from linreg.errors import InputError
from linreg.exact.doubled import Doubled
from linreg.exact.solution import exact_residuals, exact_rows

MOST_ROUNDS = 200
# Dual values and singular values closer than this to a bound are on it.
SLACK = 1e-9
# Past this condition number, residuals in ordinary precision no longer identify the optimum.
TRUSTED_CONDITION = 1e10


def unsolved() -> InputError:
    return InputError(
        "The exact fit could not be found, because the values differ too much in size. "
        "Lower the degree, or leave out the most extreme rows."
    )


def linear_program(cost: Vector, **constraints: Any) -> Any:
    """Minimize cost·x by HiGHS's simplex method, or by its interior one where that stalls."""
    from scipy.optimize import linprog

    tight = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
    attempts: Any = [("highs-ds", {**tight, "presolve": False}), ("highs-ipm", {})]
    for method, options in attempts:
        result = linprog(cost, **constraints, method=method, options=options)
        if result.success:
            return result
    raise unsolved()


def whitener(design: Design) -> Matrix:
    """Return W such that the columns of Z·W are uncorrelated and of size 1, whatever the units."""
    if condition_of(design.factor[:-1, :-1]) > TRUSTED_CONDITION:
        raise unsolved()
    return design.inverse_factor * math.sqrt(len(design.y))


def smallest(values: Vector, count: int) -> Positions:
    """Return the positions of the smallest values, in no particular order."""
    return np.argpartition(values, min(count, len(values) - 1))[:count]


def rounding(design: Design, centred: Vector, working: Vector) -> Vector:
    """Return, for each row, the residual that rounding in the data or in ŷ could account for."""
    in_terms = (32 + 2 * design.coarseness) @ np.abs(working)
    sizes: Vector = 32 * np.abs(centred) + 2 * np.abs(design.y) + float(in_terms)
    return EPSILON * sizes


def polished(
    design: Design, whiten: Matrix, working: Vector, rows: Positions, signs: Vector | None = None
) -> Doubled:
    """Move to where these rows' residuals are exactly 0, or exactly equal with the given signs."""
    exact, best = exact_rows(design, rows), Doubled.of(working)
    system = exact.high[:, :-1] @ whiten
    if signs is not None:
        system = np.column_stack([system, signs])
    for _ in range(2):
        high, low = (part[:, 0] for part in exact_residuals(exact, best))
        gaps = high if signs is None else high - signs * np.abs(high).max() + low
        best = best.plus(whiten @ np.linalg.lstsq(system, gaps, SLACK)[0][: len(working)])
    return best


def is_only_optimum(pinned: Matrix, one_sided: Matrix) -> bool:
    """Say whether v = 0 is the only move with pinned·v = 0 and one_sided·v ≥ 0.

    By complementary slackness, these are the moves from an optimum that keep it optimal.
    """
    free = _null_space(pinned)
    if not free.size:
        return True
    walls = np.unique(one_sided, axis=0) @ free
    if _null_space(walls).size:
        return False
    # Any move that the walls allow can be stretched until its distances from them sum to 1.
    total = walls.sum(axis=0)
    limits = np.append(np.zeros(len(walls)), 1)
    result = linear_program(
        -total, A_ub=np.vstack([-walls, total]), b_ub=limits, bounds=(None, None)
    )
    return bool(result.fun > -0.5)


def _null_space(rows: Matrix) -> Matrix:
    padded = np.vstack([rows, np.zeros((rows.shape[1], rows.shape[1]))])
    _, sizes, right = np.linalg.svd(padded, full_matrices=False)
    return np.asarray(right[sizes <= SLACK * max(sizes[0], 1)].T)
