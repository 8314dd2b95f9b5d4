"""The bowl that descent walks: a design and a loss, in the units that descent sees."""

from dataclasses import dataclass

import numpy as np

from linreg import limits
from linreg.arrays import Matrix, Vector
from linreg.descent.settings import Settings
from linreg.design import Design
from linreg.errors import InputError
from linreg.exact import Solution, solve_roughly
from linreg.lazy import lazy
from linreg.losses import loss_named

CHUNK_CELLS = 1_000_000


@dataclass(frozen=True)
class Problem:
    """Descent moves parameters θ: the coefficients of the raw terms, or of standardized ones.

    A standardized term has mean 0 and standard deviation 1 (dividing by m). Powers are taken of
    the centred feature. With no intercept to absorb a shift, terms are scaled and not centred.
    """

    design: Design
    loss: str = "squared"
    standardize: bool = False

    @lazy
    def basis(self) -> Matrix:
        """The terms that descent sees are Z·basis."""
        if not self.standardize:
            return self.design.from_original
        factor = self.design.factor[:-1, :-1]
        basis = np.diag(1 / self.spreads(factor))
        if self.design.intercept:
            basis[0, 1:] = -factor[0, 1:] / factor[0, 0] * basis.diagonal()[1:]
        return basis

    def spreads(self, factor: Matrix) -> Vector:
        """Return the standard deviation of the columns behind a triangular factor.

        The intercept's is taken as 1. With no intercept, they are root mean squares.
        """
        skip = int(self.design.intercept)
        spreads: Vector = np.linalg.norm(factor[skip:], axis=0) / np.sqrt(len(self.design.y))
        spreads[:skip] = 1
        return spreads

    @lazy
    def to_original(self) -> Matrix:
        if self.standardize:
            return self.design.to_original @ self.basis
        return np.eye(len(self.basis))

    def parameters(self, coefficients: Vector) -> Vector:
        """Return θ for coefficients in the data's own units."""
        if self.standardize:
            return np.linalg.solve(self.basis, self.design.from_original @ coefficients).view(float)
        return coefficients

    def start(self, settings: Settings) -> Vector:
        """Return the starting coefficients in the data's own units, intercept first."""
        count = len(self.basis) - self.design.intercept
        if isinstance(settings.w, tuple) and len(settings.w) != count:
            raise InputError(
                "w has {given} values. Give one for all terms, or one for each of: {terms}.",
                given=len(settings.w),
                terms=list(self.design.names[-count:]),
            )
        start = np.full(len(self.basis), settings.b)
        start[-count:] = settings.w
        if (np.abs(start) > 10.0**limits.EXPONENT / self._term_sizes).any():
            raise InputError("The starting w and b are too large to compute with. Try 0 for both.")
        return start

    @lazy
    def _term_sizes(self) -> Vector:
        return np.asarray(np.abs(self.design.from_original).max(axis=0, initial=1))

    @lazy
    def solution(self) -> Solution:
        return solve_roughly(self.design, self.loss)

    @lazy
    def optimum(self) -> Vector:
        """The best θ."""
        if not self.standardize:
            return self.solution.coefficients
        working = self.solution.working.copy()
        working[0] += self.design.offset
        return np.linalg.solve(self.basis, working).view(float)

    @lazy
    def summary(self) -> tuple[Matrix, Vector]:
        """A few made-up rows (x, y) with the same squared loss and gradient as all the data."""
        factor = self.design.factor * np.sqrt(len(self.design.factor) / len(self.design.y))
        return factor[:, :-1] @ self.basis, factor[:, -1] + self.design.offset * factor[:, 0]

    @lazy
    def rows(self) -> tuple[Matrix, Vector]:
        """Every row (x, y), in the terms that descent sees."""
        return self.design.take(slice(None)) @ self.basis, self.design.y

    @property
    def whole_batch(self) -> tuple[Matrix, Vector]:
        return self.summary if self.loss == "squared" else self.rows

    @lazy
    def axes(self) -> tuple[Matrix, Vector, Matrix]:
        """The singular value decomposition of the terms, scaled so that σ² are the curvatures.

        The curvatures are the eigenvalues of the Hessian of half the mean squared error, largest
        first. Taking them from the terms keeps the digits that forming the Hessian would lose.
        """
        x = self.summary[0]
        left, sizes, right = np.linalg.svd(x / np.sqrt(len(x)), full_matrices=False)
        return left, np.maximum(sizes, sizes[0] * 1e-100), right

    @lazy
    def curvatures(self) -> Vector:
        return self.axes[1] ** 2

    def losses(self, parameters: Matrix) -> Vector:
        """Return the loss at each row of parameters, before the convention's factor."""
        x, y = self.whole_batch
        value, step = loss_named(self.loss).value, max(CHUNK_CELLS // len(y), 1)
        chunks = (parameters[at : at + step] for at in range(0, len(parameters), step))
        return np.concatenate([value(chunk @ x.T - y) for chunk in chunks])

    def gaps(self, changes: Matrix) -> Vector:
        """Return the root mean square change of ŷ for each row of changes to θ."""
        moved = changes @ self.summary[0].T
        return np.asarray(np.sqrt(np.vecdot(moved, moved) / moved.shape[-1]))

    @lazy
    def best_loss(self) -> float:
        if self.loss == "squared":
            return float(self.design.factor[-1, -1] ** 2 / (2 * len(self.design.y)))
        return float(loss_named(self.loss).value(self.design.errors(self.solution.working)))

    @lazy
    def y_spread(self) -> float:
        """The standard deviation of y, or its size where it never changes."""
        return float(self.spreads(self.design.factor)[-1]) or abs(self.design.offset) or 1.0

    @lazy
    def term_spreads(self) -> Vector:
        """The standard deviation of each raw term."""
        return self.spreads(self.design.factor[:-1, :-1] @ self.design.from_original)

    def ordinary_loss(self, first: float) -> float:
        """Return what growth is measured against: the first loss, unless that was already small."""
        return max(first, self.y_spread**2)

    def is_batched(self, settings: Settings) -> bool:
        return settings.batch_size is not None and settings.batch_size < len(self.design.y)
