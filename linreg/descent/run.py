"""A finished run of gradient descent."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.arrays import Matrix, Vector
from linreg.descent.loop import Progress, loop_path
from linreg.descent.path import Path, recorded
from linreg.descent.problem import Problem
from linreg.descent.settings import Settings
from linreg.descent.theory import is_linear, linear_path
from linreg.descent.verdict import Outcome, Verdict, judge
from linreg.design import Design
from linreg.errors import Note
from linreg.lazy import lazy

LARGEST = 1e290


@dataclass(frozen=True, eq=False)
class Run:
    """The path of a descent and the verdict on it. Results are in the data's own units."""

    problem: Problem
    settings: Settings
    steps: Path
    coefficient_values: Matrix
    loss_values: Vector

    @property
    def design(self) -> Design:
        return self.problem.design

    @property
    def notes(self) -> tuple[Note, ...]:
        return self.design.notes

    @property
    def best_loss(self) -> float:
        return self.settings.scale * self.problem.best_loss

    @lazy
    def coefficients(self) -> "pd.Series[float]":
        return pd.Series(self.coefficient_values[-1], self.design.names)

    @lazy
    def path(self) -> pd.DataFrame:
        """The coefficients by iteration, where 0 is the start."""
        return pd.DataFrame(self.coefficient_values, self._iterations, self.design.names)

    @lazy
    def losses(self) -> "pd.Series[float]":
        return pd.Series(self.loss_values, self._iterations, name="loss")

    @lazy
    def _iterations(self) -> pd.Index:
        return pd.Index(self.steps.iterations, name="iteration")

    @lazy
    def verdict(self) -> Verdict:
        with np.errstate(over="ignore", invalid="ignore"):
            return judge(self.problem, self.settings, self.steps, self.loss_values)

    @property
    def outcome(self) -> Outcome:
        return self.verdict.outcome

    def __repr__(self) -> str:
        return f"Run({self.outcome}: {self.coefficients.to_dict()})"


def run_descent(
    problem: Problem,
    settings: Settings,
    progress: Progress | None = None,
    *,
    ends_only: bool = False,
) -> Run:
    """Run descent on a problem that has the settings' loss and standardizing.

    With `ends_only`, a linear run records just its start and end, which is all its verdict needs.
    """
    first = problem.start(settings)
    with np.errstate(over="ignore", invalid="ignore"):
        start = problem.parameters(first)
        if is_linear(problem, settings):
            last = settings.iterations
            at = np.unique([0, last]) if ends_only else recorded(last)
            steps = linear_path(problem, settings, start, at)
        else:
            steps = loop_path(problem, settings, start, progress)
        losses = settings.scale * problem.losses(steps.parameters)
        coefficients = steps.parameters @ problem.to_original.T
        coefficients[0] = first
        usable = (losses < LARGEST) & (np.abs(coefficients).max(axis=1) < LARGEST)
    count = len(usable) if usable.all() else int(usable.argmin())
    return Run(problem, settings, steps.first(count), coefficients[:count], losses[:count])


def problem_for(design: Design, settings: Settings) -> Problem:
    return Problem(design, settings.loss, settings.standardize)
