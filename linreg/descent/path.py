"""Where a run went."""

from dataclasses import dataclass

import numpy as np

from linreg.arrays import Matrix, Positions

EVERY_STEP_UNTIL = 2048
PER_DOUBLING = 128


@dataclass(frozen=True)
class Path:
    """The parameters at some iterations, and what the optimizer remembered there."""

    iterations: Positions
    parameters: Matrix
    memories: Matrix

    def first(self, count: int) -> "Path":
        return Path(self.iterations[:count], self.parameters[:count], self.memories[:count])


def recorded(iterations: int) -> Positions:
    """Return the iterations that a run keeps: all early ones, ever fewer after, and the last.

    >>> recorded(2100)[-6:].tolist()
    [2047, 2048, 2064, 2080, 2096, 2100]
    """
    parts = [np.arange(min(iterations, EVERY_STEP_UNTIL))]
    start = EVERY_STEP_UNTIL
    while start < iterations:
        parts.append(np.arange(start, min(2 * start, iterations), start // PER_DOUBLING))
        start *= 2
    return np.concatenate([*parts, [iterations]])
