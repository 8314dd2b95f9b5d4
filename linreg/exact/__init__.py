"""The exact best coefficients for each criterion."""

from weakref import WeakKeyDictionary

from linreg.design import Design
from linreg.errors import one_of
from linreg.exact.absolute import least_absolute
from linreg.exact.minimax import minimax
from linreg.exact.solution import Solution
from linreg.exact.squares import from_factor, least_squares

__all__ = ["Solution", "solve", "solve_roughly"]

SOLVERS = {"squared": least_squares, "absolute": least_absolute, "minimax": minimax}
_solved: WeakKeyDictionary[Design, dict[str, Solution]] = WeakKeyDictionary()


def solve(design: Design, loss: str) -> Solution:
    """Return the optimum of a criterion. It is found once, and kept as long as the design is."""
    known = _solved.setdefault(design, {})
    if one_of("loss", loss, SOLVERS) not in known:
        known[loss] = SOLVERS[loss](design)
    return known[loss]


def solve_roughly(design: Design, loss: str) -> Solution:
    """Return the optimum to at least 8 digits, which spares least squares its passes over the rows.

    That is ample for judging a descent.
    """
    if loss == "squared":
        solution, error = from_factor(design)
        if (error <= 1e-8 * abs(solution.coefficients)).all():
            return solution
    return solve(design, loss)
