"""Arithmetic in about twice the usual precision, on pairs of arrays whose sum is the value."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from linreg.arrays import Matrix


class Doubled(NamedTuple):
    """The value high + low, where low holds what rounding took from high."""

    high: Matrix
    low: Matrix

    @classmethod
    def of(cls, value: Matrix) -> "Doubled":
        return cls(value, np.zeros_like(value))

    def transposed(self) -> "Doubled":
        return Doubled(self.high.T, self.low.T)

    def plus(self, other: Matrix) -> "Doubled":
        total = exact_sum(self.high, other)
        return exact_sum(total.high, total.low + self.low)


def exact_sum(a: Matrix, b: Matrix | float) -> Doubled:
    """Return a + b with nothing lost (Knuth's two-sum).

    >>> exact_sum(np.array([1.0]), 1e-20)
    Doubled(high=array([1.]), low=array([1.e-20]))
    """
    total = a + b
    from_b = total - a
    return Doubled(total, (a - (total - from_b)) + (b - from_b))


def times(a: Doubled, b: Doubled) -> Doubled:
    """Multiply element by element. Halves of 26 bits multiply without rounding (Dekker)."""
    (a1, a2), (b1, b2) = _halves(a.high), _halves(b.high)
    high = a.high * b.high
    lost = ((a1 * b1 - high) + a1 * b2 + a2 * b1) + a2 * b2
    return Doubled(high, lost + a.high * b.low + a.low * b.high)


def matmul(a: Doubled, b: Doubled) -> Doubled:
    """Multiply matrices to about 30 digits, at the speed of a few ordinary products.

    Each is cut into slices of so few bits that their products and sums are exact (Ozaki).
    """
    bits = (51 - len(b.high).bit_length()) // 2
    a1, a2, a3, a4 = _slices(a, bits, axis=1)
    b1, b2, b3, b4 = _slices(b, bits, axis=0)
    rest = a1 @ b4 + a2 @ (b3 + b4) + a3 @ (b2 + b3 + b4) + a4 @ b.high
    return exact_sum(a1 @ b1, a1 @ b2 + a2 @ b1).plus(a1 @ b3 + a2 @ b2 + a3 @ b1).plus(rest)


def _halves(value: Matrix) -> tuple[Matrix, Matrix]:
    spread = value * (2**27 + 1)
    upper = spread - (spread - value)
    return upper, value - upper


def _slices(value: Doubled, bits: int, axis: int) -> Iterator[Matrix]:
    """Yield three slices of `bits` places, down from the largest entry on an axis, and the rest."""
    _, exponent = np.frexp(np.abs(value.high).max(axis=axis, keepdims=True))
    rest = value.high
    for places in (bits, 2 * bits, 3 * bits):
        rounder = np.ldexp(1.5, exponent + 52 - places)
        part = (rest + rounder) - rounder
        yield part
        rest = rest - part
    yield rest + value.low
