"""The design: the rows and terms of one model, in well-conditioned working units."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

import numpy as np
import pandas as pd

from linreg.arrays import Matrix, Positions, Vector
from linreg.design.factor import triangular_factor
from linreg.design.features import Feature, Term, fill_terms
from linreg.errors import Note
from linreg.lazy import lazy

Number = TypeVar("Number", float, Fraction)
BLOCK_CELLS = 100_000


@dataclass(frozen=True, kw_only=True, eq=False)
class Design:
    """A model's data: ŷ = offset + Z·γ, where Z holds the centred and scaled working terms.

    The same line in the data's own units is ŷ = X·β, with β = to_original·γ and the offset
    added to the intercept. `rows` holds the labels of the rows used.
    """

    features: tuple[Feature, ...]
    terms: tuple[Term, ...]
    values: tuple[Vector, ...]
    target: str
    y: Vector
    offset: float
    rows: pd.Index
    degree: int
    notes: tuple[Note, ...] = ()

    @property
    def intercept(self) -> bool:
        return self.terms[0].feature is None

    @lazy
    def names(self) -> pd.Index:
        return pd.Index([term.name for term in self.terms])

    @lazy
    def groups(self) -> dict[int, list[int]]:
        """The positions of each feature's terms, for the features that have any."""
        groups: dict[int, list[int]] = {}
        for at, term in enumerate(self.terms):
            if term.feature is not None:
                groups.setdefault(term.feature, []).append(at)
        return groups

    def encode(self, values: Sequence[Vector]) -> Matrix:
        """Return Z, rows by terms, for any values of the features."""
        out = np.empty((len(self.terms), len(values[0])))
        return fill_terms(out, self.terms, self.features, values).T

    def take(self, rows: slice | Positions) -> Matrix:
        """Return Z for some of the rows, by position."""
        return self.encode([values[rows] for values in self.values])

    def slices(self, count: int | None = None) -> Iterator[slice]:
        """Cut the rows, or `count` other ones, into runs that fit in the processor's cache."""
        step = max(BLOCK_CELLS // len(self.terms), 8 * len(self.terms))
        starts = range(0, len(self.y) if count is None else count, step)
        return (slice(start, start + step) for start in starts)

    def block(self, rows: slice | Positions) -> Matrix:
        """Return [Z, y - offset] for some of the rows, by position."""
        y = self.y[rows]
        block = np.empty((len(self.terms) + 1, len(y)))
        fill_terms(block[:-1], self.terms, self.features, [v[rows] for v in self.values])
        np.subtract(y, self.offset, out=block[-1])
        return block.T

    def blocks(self) -> Iterator[Matrix]:
        """Yield [Z, y - offset] a few rows at a time, so that Z need never be held whole."""
        return map(self.block, self.slices())

    @lazy
    def factor(self) -> Matrix:
        """The square triangular R of [Z, y - offset]: all that squared loss needs of the rows."""
        shape = len(self.y), len(self.terms) + 1
        return triangular_factor(self.block, list(self.slices()), shape)

    @lazy
    def inverse_factor(self) -> Matrix:
        """R⁻¹ for the terms alone, so that Z·R⁻¹ has orthonormal columns."""
        return np.linalg.inv(self.factor[:-1, :-1]).view(float)

    @lazy
    def lengths(self) -> Vector:
        """The length of each column of [Z, y - offset]."""
        return np.asarray(np.hypot.reduce(self.factor, axis=0))

    @lazy
    def coarseness(self) -> Vector:
        """How much centring and powers magnify the rounding of the data, in each working term."""
        shifts = [abs(feature.centre) / feature.scale for feature in self.features]
        return np.array([1 + term.power * shifts[term.feature or 0] for term in self.terms])

    def errors(self, working: Vector) -> Vector:
        """Return ŷ - y at every row, for coefficients in working units."""
        weights = np.append(working, -1)
        return np.concatenate([block @ weights for block in self.blocks()])

    def expansion(
        self, number: type[Number], *, inverse: bool = False
    ) -> Iterator[tuple[int, int, Number]]:
        """Yield the entries (i, j, value) of `to_original`, or of its inverse, in any arithmetic.

        They are the binomial expansions of uᵏ = ((x - centre) / scale)ᵏ and xᵏ.
        """
        position = {(term.feature, term.power): i for i, term in enumerate(self.terms)}
        for j, term in enumerate(self.terms):
            if term.feature is None or term.level is not None:
                yield j, j, number(1)
                continue
            feature = self.features[term.feature]
            centre, scale = number(feature.centre), number(feature.scale)
            shift, stretch = (centre, scale) if inverse else (-centre / scale, 1 / scale)
            for k in range(0 if centre else term.power, term.power + 1):
                value = math.comb(term.power, k) * shift ** (term.power - k) * stretch**k
                yield position[term.feature, k] if k else 0, j, value

    def _map(self, *, inverse: bool) -> Matrix:
        matrix = np.zeros((len(self.terms), len(self.terms)))
        for i, j, value in self.expansion(float, inverse=inverse):
            matrix[i, j] = value
        return matrix

    @lazy
    def to_original(self) -> Matrix:
        return self._map(inverse=False)

    @lazy
    def from_original(self) -> Matrix:
        """The inverse of `to_original`. The raw terms are X = Z·from_original."""
        return self._map(inverse=True)
