"""How far parameters are from the exact fit, in multiples of what counts as a match."""

import numpy as np

from linreg.arrays import Matrix, Vector
from linreg.descent.problem import Problem

MATCH = 1e-3
NEGLIGIBLE = 1e-5
SAME_LINE = 1e-2


def tolerances(problem: Problem) -> Vector:
    """Return 0.1% of each exact coefficient or, if more, what moves ŷ by a negligible amount."""
    return np.maximum(
        MATCH * np.abs(problem.solution.coefficients),
        NEGLIGIBLE * problem.y_spread / problem.term_spreads,
    )


def distances(problem: Problem, away: Matrix) -> Vector:
    """Return the distance of each row of θ = optimum + away. At most 1 is a match.

    Beside the coefficients, the line itself must be within 1% of y's spread: where x is a
    timestamp, 0.1% of the intercept can be far more than all of that spread. Where many lines
    are equally good, the loss must match instead.
    """
    if not problem.solution.unique:
        excess = problem.losses(problem.optimum + away) - problem.best_loss
        return excess / max(MATCH * problem.best_loss, NEGLIGIBLE * problem.y_spread)
    line = problem.gaps(away) / (SAME_LINE * problem.y_spread)
    worst = (np.abs(away @ problem.to_original.T) / tolerances(problem)).max(axis=1)
    return np.asarray(np.maximum(worst, line))


def distance(problem: Problem, away: Vector) -> float:
    return float(distances(problem, away[None])[0])
