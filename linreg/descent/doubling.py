"""Many steps at once, for update rules that are linear maps s ← s + E·s.

Two such steps are one step with E ← 2E + E², so n steps cost log n. Keeping E apart from the
identity keeps the digits of steps that are tiny. Arrays hold one small map for each first index.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from linreg.arrays import Matrix, Positions


def doublings(change: Matrix) -> Iterator[Matrix]:
    """Yield the E of 1, 2, 4, 8… steps."""
    while True:
        yield change
        change = 2 * change + change @ change


def leap(change: Matrix, start: Matrix, iterations: Positions) -> tuple[Matrix, Matrix]:
    """Return the states after the given iterations, along the last axis, and how far they moved.

    Taking the leading binary digit off any iteration but the last must give another of them.

    >>> leap(np.array([[[-0.5]]]), np.array([[8.0]]), np.array([0, 1, 3]))[0].ravel().tolist()
    [8.0, 4.0, 1.0]
    """
    last = int(iterations[-1])
    sizes = 1 << np.arange(last.bit_length() + 1)
    # Repeats do no harm, and dropping them would cost more than the leaps.
    needed = np.sort(np.concatenate([iterations, last % sizes]))
    states = np.empty((*start.shape, len(needed)))
    moved = np.zeros_like(states)
    states[..., 0] = start
    edges = needed.searchsorted(sizes).tolist()
    for digit, jump in enumerate(islice(doublings(change), last.bit_length())):
        new = slice(edges[digit], edges[digit + 1])
        old = needed.searchsorted(needed[new] - sizes[digit])
        before = states.take(old, axis=-1)
        step = jump @ before
        states[..., new] = before + step
        moved[..., new] = moved.take(old, axis=-1) + step
    wanted = needed.searchsorted(iterations)
    return states.take(wanted, axis=-1), moved.take(wanted, axis=-1)
