"""An optimum, and the ways to it and from it that lose no digits."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from linreg.arrays import Matrix, Positions, Vector
from linreg.design import Design
from linreg.exact.doubled import Doubled, exact_sum, matmul, times

# A coefficient this small beside the others is what remains of an exact zero.
DUST = 1e-26


@dataclass(frozen=True)
class Solution:
    """The optimum, in working units (ŷ = offset + Z·working) and in the data's own.

    `unique` is False where other coefficients are just as good.
    """

    working: Vector
    coefficients: Vector
    unique: bool = True


def solution_at(design: Design, working: Doubled, *, unique: bool = True) -> Solution:
    """Map coefficients to the data's own units in fractions, since the terms may nearly cancel."""
    exact = [Fraction(high) + Fraction(low) for high, low in zip(*working, strict=True)]
    totals = [Fraction(design.offset)] + [Fraction(0)] * (len(exact) - 1)
    for i, j, value in design.expansion(Fraction):
        totals[i] += value * exact[j]
    coefficients = np.array(totals, dtype=float)
    dust = DUST * np.abs(design.to_original).sum(axis=1) * np.abs(working.high).max()
    coefficients[np.abs(coefficients) < dust] = 0
    return Solution(working.high, coefficients, unique)


def exact_rows(design: Design, rows: slice | Positions) -> Doubled:
    """Return [Z, y - offset] for some rows, with the digits that centring and powers round off."""
    y = design.y[rows]
    high, low = np.zeros((2, len(design.terms) + 1, len(y)))
    high[:-1] = design.take(rows).T
    powers: list[Doubled] = []
    for at, term in enumerate(design.terms):
        if term.feature is not None and term.power:
            if not at or design.terms[at - 1].feature != term.feature:
                feature = design.features[term.feature]
                centred = exact_sum(design.values[term.feature][rows], -feature.centre)
                powers = [Doubled(centred.high / feature.scale, centred.low / feature.scale)]
            while len(powers) < term.power:
                powers.append(times(powers[-1], powers[0]))
            high[at], low[at] = powers[-1]
    high[-1], low[-1] = exact_sum(y, -design.offset)
    return Doubled(high.T, low.T)


def exact_blocks(design: Design) -> Iterator[Doubled]:
    return (exact_rows(design, rows) for rows in design.slices())


def exact_residuals(rows: Doubled, working: Doubled) -> Doubled:
    """Return y - ŷ as a column, for rows of [Z, y - offset]."""
    high, low = np.append(-working.high, 1), np.append(-working.low, 0)
    return matmul(rows, Doubled(high[:, None], low[:, None]))


def exact_map(design: Design) -> Doubled:
    """Return `design.to_original` in doubled precision."""
    high: Matrix = design.to_original
    low = np.zeros_like(high)
    for i, j, value in design.expansion(Fraction):
        low[i, j] = value - Fraction(high[i, j])
    return Doubled(high, low)
