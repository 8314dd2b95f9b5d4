"""Gradient descent, judged against the exact fit."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from linreg.descent.advice import Remedy, remedies, suggested
from linreg.descent.explain import explain
from linreg.descent.loop import Progress
from linreg.descent.mistakes import Match, matches
from linreg.descent.problem import Problem
from linreg.descent.run import Run, problem_for, run_descent
from linreg.descent.settings import Settings
from linreg.design import Columns, build_design

__all__ = [
    "Match",
    "Problem",
    "Remedy",
    "Run",
    "Settings",
    "descend",
    "explain",
    "find_mistakes",
    "remedies",
    "run_descent",
    "suggest",
    "suggested",
]


def descend(
    x: Columns,
    y: Columns,
    *,
    alpha: float,
    iterations: int,
    w: float | Sequence[float] = 0.0,
    b: float = 0.0,
    standardize: bool = False,
    convention: str = "half-mse",
    loss: str = "squared",
    degree: int = 1,
    intercept: bool = True,
    optimizer: str = "plain",
    batch_size: int | None = None,
    seed: int = 0,
    decay: float = 0.0,
    progress: Progress | None = None,
) -> Run:
    """Run gradient descent exactly as told. `w`, `b` and the results are in the data's own units.

    A run that takes its steps one by one calls `progress` now and then with the share done.

    >>> run = descend([1, 2, 3], [3, 5, 7], alpha=0.1, iterations=1_000)
    >>> run.outcome, run.coefficients.round(3).tolist()
    ('converged', [1.0, 2.0])
    """
    settings = Settings(
        alpha=alpha,
        iterations=iterations,
        w=w,  # type: ignore[arg-type]  # Settings turns any sequence into a tuple
        b=b,
        standardize=standardize,
        convention=convention,
        loss=loss,
        optimizer=optimizer,
        batch_size=batch_size,
        seed=seed,
        decay=decay,
    )
    design = build_design(x, y, degree=degree, intercept=intercept)
    return run_descent(problem_for(design, settings), settings, progress)


def suggest(
    x: Columns,
    y: Columns,
    *,
    loss: str = "squared",
    degree: int = 1,
    intercept: bool = True,
    convention: str = "half-mse",
) -> dict[str, Any]:
    """Return arguments for `descend` that converge on this data, with any options given here.

    >>> suggest([1, 2, 3], [3, 5, 7])
    {'alpha': 0.1, 'iterations': 100, 'w': 0.0, 'b': 0.0, 'standardize': True}
    """
    like = Settings(alpha=1, iterations=0, loss=loss, convention=convention, standardize=True)
    design = build_design(x, y, degree=degree, intercept=intercept)
    chosen = asdict(suggested(problem_for(design, like), like))
    chosen |= {"degree": degree, "intercept": intercept}
    usual = descend.__kwdefaults__ or {}
    return {
        name: value
        for name, value in chosen.items()
        if name in ("alpha", "iterations", "w", "b") or value != usual[name]
    }


def find_mistakes(
    x: Columns,
    y: Columns,
    *,
    alpha: float,
    iterations: int,
    got_w: str | float,
    got_b: str | float,
    w: float = 0.0,
    b: float = 0.0,
    convention: str = "half-mse",
) -> list[Match]:
    """Return the mistakes that lead from these settings to that w and b, simplest first.

    Give the result as it was printed, such as "2.40": it is matched to the decimals typed.
    """
    settings = Settings(alpha=alpha, iterations=iterations, w=w, b=b, convention=convention)
    return matches(build_design(x, y), settings, got_w, got_b)
