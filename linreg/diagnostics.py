"""How each row and each term bears on a least-squares fit."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.arrays import Matrix, Positions, Vector
from linreg.design import Design
from linreg.design.factor import square_factor
from linreg.exact.squares import covariance_root, from_factor, residual_length
from linreg.lazy import lazy

# A leverage this close to 1 is 1.
WHOLE = 1e-10


@dataclass(frozen=True, eq=False)
class Diagnostics:
    """The parts of a least-squares fit. Vectors by row are in the order of `design.rows`."""

    design: Design

    def labels(self, positions: Positions) -> list[Hashable]:
        return list(self.design.rows[positions])

    def bases(self) -> Iterator[tuple[slice, Matrix]]:
        """Yield the orthonormal basis Q = Z·R⁻¹ of the terms, a few rows at a time."""
        for rows in self.design.slices():
            yield rows, self.design.take(rows) @ self.design.inverse_factor

    @property
    def spare_rows(self) -> int:
        """The residual degrees of freedom."""
        return len(self.design.y) - len(self.design.terms)

    @lazy
    def _working(self) -> Vector:
        """Residuals are found in ordinary precision, which refining these would not improve."""
        return from_factor(self.design)[0].working

    @lazy
    def residual_length(self) -> float:
        return residual_length(self.design, self._working)

    @property
    def explained_length(self) -> float:
        """The length of ŷ - ȳ, or of ŷ where there is no intercept."""
        return math.hypot(*self.design.factor[self.design.intercept : -1, -1])

    @property
    def rmse(self) -> float:
        return self.residual_length / math.sqrt(len(self.design.y))

    @property
    def perfect(self) -> bool:
        return self.residual_length == 0

    @property
    def residual_spread(self) -> float:
        """s = √(Σe² / spare rows), the estimate of the noise's standard deviation."""
        return self.residual_length / math.sqrt(max(self.spare_rows, 1))

    @lazy
    def covariance_root(self) -> Matrix:
        return covariance_root(self.design)

    @lazy
    def residuals(self) -> Vector:
        if self.perfect:
            return np.zeros(len(self.design.y))
        return -self.design.errors(self._working)

    @lazy
    def leverage(self) -> Vector:
        """h, the share of its own fitted value that each row decides."""
        leverage = np.concatenate([np.einsum("ij,ij->i", q, q) for _, q in self.bases()])
        return np.where(leverage > 1 - WHOLE, 1, leverage)

    @property
    def decisive(self) -> Positions:
        """The rows with leverage 1: the fit passes through them, wherever they are."""
        return np.flatnonzero(self.leverage == 1)

    @property
    def _room(self) -> Vector:
        return np.where(self.leverage < 1, 1 - self.leverage, np.nan)

    @property
    def loo_residuals(self) -> Vector:
        """e / (1 - h), each row's residual from a fit to the others. NaN where h = 1."""
        return self.residuals / self._room

    @lazy
    def loo_rmse(self) -> float | None:
        if len(self.decisive) or not self.spare_rows:
            return None
        return float(np.linalg.norm(self.loo_residuals)) / math.sqrt(len(self.design.y))

    @lazy
    def standardized(self) -> Vector:
        """e / (s·√(1 - h)). NaN where h = 1, and throughout a perfect fit."""
        return self.residuals / ((self.residual_spread or np.nan) * np.sqrt(self._room))

    @property
    def studentized(self) -> Vector:
        """The same, with s from the other rows. Infinite if those are fitted perfectly."""
        if self.spare_rows < 2:
            return np.full(len(self.design.y), np.nan)
        others = np.maximum(self.spare_rows - self.standardized**2, 0) / (self.spare_rows - 1)
        with np.errstate(divide="ignore"):
            return self.standardized / np.sqrt(others)

    @property
    def cooks_distance(self) -> Vector:
        """How far the fit moves without each row: standardized² · h / ((1 - h)·terms)."""
        return self.standardized**2 * self.leverage / (self._room * len(self.design.terms))

    @property
    def variance_inflation(self) -> pd.Series:
        """1 / (1 - R²) of each term on the others, with powers in the data's own units."""
        skip = int(self.design.intercept)
        terms = self.design.factor[skip:-1, :-1] @ self.design.from_original
        inflation = np.hypot.reduce(terms, axis=0) * np.hypot.reduce(self.covariance_root, axis=1)
        return pd.Series(inflation**2, self.design.names, name="inflation").iloc[skip:]

    @lazy
    def feature_inflation(self) -> dict[int, float]:
        """Each feature's variance inflation by the others: Fox and Monette's GVIF^(1/terms)."""
        factor = self.design.factor[self.design.intercept : -1]
        return {
            feature: math.exp(
                2 * (_log_size(factor[:, terms]) + _log_size(self.design.inverse_factor[terms].T))
            )
            for feature, terms in self.design.groups.items()
        }


def _log_size(columns: Matrix) -> float:
    """Return the logarithm of the side of a cube with the volume that the columns span."""
    return float(np.log(np.abs(square_factor(columns).diagonal())).mean())
