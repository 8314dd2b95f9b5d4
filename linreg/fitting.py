"""The exact fit, and everything that can be asked of it. Each answer is worked out on demand."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.design import Columns, Design, build_design
from linreg.diagnostics import Diagnostics
from linreg.errors import InputError, Note
from linreg.exact import Solution, solve
from linreg.findings import Finding, find
from linreg.importance import importance
from linreg.inference import Inference, infer
from linreg.lazy import lazy
from linreg.prediction import predict


def fit(
    x: Columns,
    y: Columns,
    *,
    loss: str = "squared",
    degree: int = 1,
    intercept: bool = True,
    robust: bool = False,
    confidence: float = 0.95,
) -> "Fit":
    """Return the best fit of y on x by "squared", "absolute" or "minimax" loss.

    `robust` asks for HC3 standard errors, which hold when the spread is uneven.

    >>> line = fit([1, 2, 3, 4], [3, 5, 7, 10])
    >>> line.coefficients.round(2).to_dict(), round(line.r_squared, 3)
    ({'intercept': 0.5, 'x': 2.3}, 0.989)
    """
    design = build_design(x, y, degree=degree, intercept=intercept)
    return fit_design(design, loss, robust=robust, confidence=confidence)


def fit_design(
    design: Design, loss: str = "squared", *, robust: bool = False, confidence: float = 0.95
) -> "Fit":
    """Return the best fit on a design that is already built."""
    if not (isinstance(confidence, float) and 0 < confidence < 1):
        raise InputError(
            "The confidence must be between 0 and 1, not {value}. Try 0.95.", value=str(confidence)
        )
    return Fit(design, loss, solve(design, loss), robust, confidence)


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """An exact fit. A statistic that would not be valid is None, and `withheld` says why."""

    design: Design
    loss: str
    solution: Solution
    robust: bool
    confidence: float

    def __repr__(self) -> str:
        return f"Fit({self.loss}, {self.rows_used:,} rows, {self.coefficients.to_dict()})"

    @property
    def rows_used(self) -> int:
        return len(self.design.y)

    @property
    def coefficients(self) -> pd.Series:
        return pd.Series(self.solution.coefficients, self.design.names, name="coefficient")

    @lazy
    def diagnostics(self) -> Diagnostics:
        """Leverage, influence and checks, always of the least-squares fit to the same rows."""
        return Diagnostics(self.design)

    @lazy
    def _inference(self) -> Inference | Note:
        if self.loss != "squared":
            return Note(
                "Standard errors, p-values, intervals and leave-one-out error rest on the theory "
                "of least squares, so they are not given for this criterion."
            )
        return infer(self.diagnostics, robust=self.robust, confidence=self.confidence)

    @property
    def inference(self) -> Inference | None:
        """Standard errors, t, p, intervals and F."""
        return None if isinstance(self._inference, Note) else self._inference

    @property
    def standard_errors(self) -> "pd.Series | None":
        if self.inference is None:
            return None
        return pd.Series(self.inference.standard_errors, self.design.names, name="standard_error")

    @lazy
    def table(self) -> pd.DataFrame:
        """One row to a term: coefficient and, where valid, standard_error, t, p, lower, upper."""
        table = self.coefficients.to_frame()
        return table.assign(**self.inference.columns()) if self.inference else table

    @lazy
    def residuals(self) -> pd.Series:
        """y - ŷ for each row used."""
        if self.loss == "squared" or self.diagnostics.perfect:
            values = self.diagnostics.residuals
        else:
            values = -self.design.errors(self.solution.working)
        return pd.Series(values, self.design.rows, name="residual", copy=False)

    @property
    def fitted(self) -> pd.Series:
        return self.residuals.rsub(self.design.y).rename("prediction")

    @lazy
    def rmse(self) -> float:
        """√(Σe²/m) on the rows that were fitted."""
        if self.loss == "squared":
            return self.diagnostics.rmse
        return float(np.linalg.norm(self.residuals)) / math.sqrt(self.rows_used)

    @property
    def r_squared(self) -> float | None:
        """1 - Σe²/Σ(y - ȳ)². With no intercept it is uncentred: 0 takes the place of ȳ."""
        explained, left = self.diagnostics.explained_length, self.diagnostics.residual_length
        total = math.hypot(explained, left)
        if not total:
            return None
        if self.loss == "squared":
            return (explained / total) ** 2
        return 1 - self.rows_used * (self.rmse / total) ** 2

    @property
    def adjusted_r_squared(self) -> float | None:
        spare = self.diagnostics.spare_rows
        if self.r_squared is None or self.loss != "squared" or not spare:
            return None
        return 1 - (1 - self.r_squared) * (self.rows_used - self.design.intercept) / spare

    @property
    def loo_rmse(self) -> float | None:
        """The RMSE of predicting each row from a fit to all the others."""
        return self.diagnostics.loo_rmse if self.loss == "squared" else None

    @lazy
    def mean_loo_rmse(self) -> float:
        """The RMSE of predicting each row by the mean of all the others: the error to beat."""
        return float((self.design.y - self.design.offset).std()) / (1 - 1 / self.rows_used)

    @lazy
    def withheld(self) -> tuple[Note, ...]:
        """Why each missing statistic is missing."""
        inference = self._inference
        reasons = [inference] if isinstance(inference, Note) else list(inference.withheld)
        if self.r_squared is None:
            reasons.append(
                Note("{column} never changes, so there is no R².", column=self.design.target)
            )
        if self.loss == "squared" and self.diagnostics.spare_rows and self.loo_rmse is None:
            reasons.append(
                Note(
                    "There is no leave-one-out error, because the other rows cannot predict "
                    "row {rows} at all.",
                    rows=self.diagnostics.labels(self.diagnostics.decisive),
                )
            )
        return tuple(reasons)

    @lazy
    def remarks(self) -> tuple[Note, ...]:
        """What to know when reading the numbers that are given."""
        notes = []
        if not self.solution.unique:
            notes.append(Note("Other coefficients fit exactly as well by this criterion."))
        if not self.design.intercept:
            notes.append(
                Note("With no intercept, R² is uncentred: it compares the fit with predicting 0.")
            )
        return (*notes, *self.withheld)

    @property
    def notes(self) -> tuple[Note, ...]:
        """The rows and terms that were left out, and the remarks."""
        return self.design.notes + self.remarks

    @lazy
    def importance(self) -> pd.DataFrame:
        """One row to a feature, largest first: importance, unique_share, inflation, reliable."""
        return importance(self.diagnostics, self.solution.working)

    @lazy
    def findings(self) -> tuple[Finding, ...]:
        """What is wrong with the fit, if anything, and what to try."""
        return find(self.diagnostics, self.loss, robust=self.robust)

    def predict(self, x: Columns, *, words: Callable[[Note], str] = str) -> pd.DataFrame:
        """Return one row for each row of x, in its order.

        `lower` and `upper` bound a new observation, and `mean_lower` and `mean_upper` the line
        itself. A row that cannot be predicted has NaN there, and its `note`, put into text by
        `words`, says why.

        >>> fit([1, 2, 3, 4], [3, 5, 7, 10]).predict([2, 9])[["prediction", "extrapolated"]]
           prediction  extrapolated
        0         5.1         False
        1        21.2          True
        """
        return predict(self.diagnostics, self.solution.working, self.inference, x, words)
