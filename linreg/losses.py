"""The three criteria. Errors are ŷ - y, with the rows along the last axis."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg.arrays import Matrix, Vector
from linreg.errors import one_of


@dataclass(frozen=True)
class Loss:
    """A criterion J, and its slope ∂J/∂ŷ at each row."""

    value: Callable[[Matrix], Any]
    slope: Callable[[Vector], Vector]


def _worst_row_slope(errors: Vector) -> Vector:
    slope = np.zeros_like(errors)
    worst = np.abs(errors).argmax()
    slope[worst] = np.sign(errors[worst])
    return slope


LOSSES = {
    # J = (1/2m) Σ e²
    "squared": Loss(lambda e: np.vecdot(e, e) / (2 * e.shape[-1]), lambda e: e / len(e)),
    # J = (1/m) Σ |e|
    "absolute": Loss(lambda e: np.abs(e).mean(axis=-1), lambda e: np.sign(e) / len(e)),
    # J = max |e|
    "minimax": Loss(lambda e: np.abs(e).max(axis=-1), _worst_row_slope),
}


def loss_named(name: str) -> Loss:
    """Return a criterion by its name.

    >>> float(loss_named("absolute").value(np.array([1.0, -3.0])))
    2.0
    """
    return LOSSES[one_of("loss", name, LOSSES)]
