"""Experiments that set rates, ways to find the line, and degrees against each other."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from linreg import limits
from linreg.arrays import Vector
from linreg.descent import Problem, Run, Settings
from linreg.descent.theory import iterations_needed, stable_limit
from linreg.design import Columns, build_design
from linreg.diagnostics import Diagnostics
from linreg.digits import round_down
from linreg.errors import InputError

# As shares of the stable limit. They crowd toward it, where the count turns back up.
SWEPT = (0.001, 0.003, 0.01, 0.03, 0.06, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9, 0.97, 0.99)
MOST_GRID_POINTS = 70_000


def rate_sweep(problem: Problem, settings: Settings) -> dict[float, int]:
    """Return the iterations that a linear run needs to converge, for stable learning rates."""
    limit = stable_limit(problem, settings) or 0
    rates = [float(f"{share * limit:.3g}") for share in SWEPT if limit]
    needed = {rate: iterations_needed(problem, replace(settings, alpha=rate)) for rate in rates}
    return {rate: count for rate, count in needed.items() if count}


@dataclass(frozen=True)
class Effort:
    """Multiplications done, against the root mean square gap that is left to the exact line."""

    work: Vector
    gap: Vector


def grid_effort(problem: Problem) -> Effort:
    """Try every combination on ever finer grids, each about three times as wide as the answer.

    One try predicts every row. With more than a few terms, even the coarsest grid is too large.
    """
    count, cells = len(problem.optimum), len(problem.design.y) * len(problem.optimum)
    sizes = np.maximum(np.abs(problem.optimum), problem.y_spread / problem.term_spreads)
    ends = [round_down(3 * size) for size in sizes]
    work, gaps = [], []
    for side in (3, 5, 9, 17, 33, 65, 129, 257):
        if side**count <= MOST_GRID_POINTS:
            axes = np.meshgrid(*(np.linspace(-end, end, side) for end in ends))
            work.append(side**count * cells)
            gaps.append(problem.gaps(np.reshape(axes, (count, -1)).T - problem.optimum).min())
    return Effort(np.array(work, float), np.array(gaps))


def descent_effort(run: Run) -> Effort:
    """One step predicts every row, and then sums each term's errors."""
    cells = len(run.design.y) * len(run.design.terms)
    gaps = run.problem.gaps(run.steps.parameters[1:] - run.problem.optimum)
    return Effort(2 * cells * run.steps.iterations[1:].astype(float), gaps)


def normal_equations_work(rows: int, terms: int) -> int:
    """Form one triangle of XᵀX and Xᵀy, and solve by Cholesky's method.

    >>> normal_equations_work(50, 2)
    255
    """
    return rows * terms * (terms + 3) // 2 + terms**3 // 6 + terms**2


def fits_by_degree(x: Columns, y: Columns, *, intercept: bool = True) -> Iterator[Diagnostics]:
    """Yield the least-squares fit of each degree, for as long as a higher one adds a term."""
    terms = 0
    for degree in range(1, limits.DEGREE + 1):
        try:
            design = build_design(x, y, degree=degree, intercept=intercept)
        except InputError:
            if degree == 1:
                raise
            return
        if len(design.terms) == terms:
            return
        terms = len(design.terms)
        yield Diagnostics(design)
