"""Standard errors, tests and intervals for least squares."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from linreg.arrays import Matrix, Vector
from linreg.design.factor import square_factor
from linreg.diagnostics import Diagnostics
from linreg.errors import Note
from linreg.exact import solve
from linreg.lazy import lazy

# A direction with less than this share of the classical noise has none that HC3 can measure.
SILENT = 1e-8


class Check(NamedTuple):
    """A test statistic, and the chance of one as large if nothing were going on."""

    statistic: float
    p: float


@dataclass(frozen=True, eq=False)
class Inference:
    """The uncertainty of a fit. noise·noiseᵀ is the covariance of Qᵀy, where Q = Z·R⁻¹."""

    diagnostics: Diagnostics
    noise: Matrix
    confidence: float

    @lazy
    def standard_errors(self) -> Vector:
        return np.asarray(np.hypot.reduce(self.diagnostics.covariance_root @ self.noise, axis=1))

    @lazy
    def multiplier(self) -> float:
        """How many standard errors an interval reaches to each side."""
        from scipy.special import stdtrit

        return float(-stdtrit(self.diagnostics.spare_rows, (1 - self.confidence) / 2))

    @lazy
    def withheld(self) -> tuple[Note, ...]:
        """Why there is no t, p or F, if there is none."""
        if self.diagnostics.perfect:
            return (
                Note("The fit is perfect, so the standard errors are 0 and there is no t, p or F."),
            )
        if np.linalg.norm(self.noise, -2) < SILENT * self.diagnostics.residual_spread:
            return (
                Note("Some groups of rows are fitted perfectly, so HC3 can give no t, p or F."),
            )
        return ()

    def columns(self) -> dict[str, Vector]:
        """Return each term's standard error, t, two-sided p and confidence interval."""
        from scipy.special import stdtr

        coefficients = solve(self.diagnostics.design, "squared").coefficients
        columns = {"standard_error": self.standard_errors}
        if not self.withheld:
            t = coefficients / self.standard_errors
            columns |= {"t": t, "p": 2 * stdtr(self.diagnostics.spare_rows, -np.abs(t))}
        margin = self.multiplier * self.standard_errors
        return columns | {"lower": coefficients - margin, "upper": coefficients + margin}

    @lazy
    def f_test(self) -> Check | None:
        """Wald's test that every coefficient but the intercept is 0."""
        from scipy.special import fdtrc

        if self.withheld:
            return None
        design = self.diagnostics.design
        effects = design.factor[design.intercept : -1, -1]
        scores = np.linalg.lstsq(self.noise[design.intercept :], effects)[0]
        f = float(scores @ scores) / len(effects)
        return Check(f, float(fdtrc(len(effects), self.diagnostics.spare_rows, f)))

    def margins(self, basis: Matrix) -> tuple[Vector, Vector]:
        """Return the half-widths of the intervals for the line and for a new row, at rows of Q."""
        line = np.linalg.norm(basis @ self.noise, axis=1)
        row = np.hypot(line, self.diagnostics.residual_spread)
        return self.multiplier * line, self.multiplier * row


def infer(diagnostics: Diagnostics, *, robust: bool, confidence: float) -> Inference | Note:
    """Return the fit's uncertainty, or the reason that it cannot be known.

    Classically every row has variance s². HC3 gives each its own, (e / (1 - h))².
    """
    if not diagnostics.spare_rows:
        return Note(
            "There are as many coefficients as rows, so the fit passes through every row and its "
            "uncertainty cannot be estimated. Add rows, or use fewer terms."
        )
    if not robust or diagnostics.perfect:
        noise = diagnostics.residual_spread * np.eye(len(diagnostics.design.terms))
        return Inference(diagnostics, noise, confidence)
    if len(diagnostics.decisive):
        return Note(
            "HC3 standard errors do not exist here, because each of these rows alone decides a "
            "coefficient: {rows}. Use classical standard errors.",
            rows=diagnostics.labels(diagnostics.decisive),
        )
    spreads = diagnostics.loo_residuals[:, None]
    parts = [square_factor(basis * spreads[rows]) for rows, basis in diagnostics.bases()]
    return Inference(diagnostics, square_factor(np.vstack(parts)).T, confidence)
