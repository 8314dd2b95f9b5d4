"""Find which common mistakes explain the result of someone's own gradient descent."""

import math
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from itertools import combinations

import numpy as np
import pandas as pd

from linreg.arrays import Matrix, Vector
from linreg.descent.doubling import leap
from linreg.descent.path import recorded
from linreg.descent.problem import Problem
from linreg.descent.run import LARGEST
from linreg.descent.settings import Settings
from linreg.design import Design
from linreg.errors import InputError

MISTAKES = (
    "swapped_gradients",
    "sequential_update",
    "added_gradient",
    "sum_not_mean",
    "other_convention",
    "missing_x_factor",
    "frozen_intercept",
    "broadcast_shapes",
    "standardized_units",
)
CANDIDATES = [frozenset(names) for size in range(3) for names in combinations(MISTAKES, size)]
# NumPy's standard deviation divides by m, and pandas' by m - 1.
REPLAYS = [
    (names, ddof) for names in CANDIDATES for ddof in range(1 + ("standardized_units" in names))
]


@dataclass(frozen=True, eq=False)
class Match:
    """Mistakes that give the reported result. None at all means that the code is right.

    `path` holds the b and w that such code has at each iteration, until they overflow.
    """

    mistakes: frozenset[str]
    path: pd.DataFrame

    def __repr__(self) -> str:
        return f"Match({sorted(self.mistakes)})"


def _step_map(
    mistakes: frozenset[str], ddof: int, raw: Problem, scaled: Problem, settings: Settings
) -> Matrix:
    """Return one update as the map E of (b, w, 1), by taking it from each unit state at once."""
    terms, y = (scaled if "standardized_units" in mistakes else raw).summary
    one, x = terms[:, 0], terms[:, 1] * math.sqrt(1 - ddof / len(raw.design.y))
    b, w, unit = np.eye(3)[:, :, None]
    rate = settings.alpha * settings.scale
    if "broadcast_shapes" in mistakes:
        # A column minus a row compares each prediction with every y, and so with their mean.
        y = raw.design.offset * one
    if "other_convention" in mistakes:
        rate = settings.alpha * 2 / settings.scale
    if "sum_not_mean" in mistakes:
        rate *= len(raw.design.y)
    if "added_gradient" in mistakes:
        rate = -rate

    def steps(w: Matrix) -> tuple[Vector, Vector]:
        errors = w * x + b * one - unit * y
        dw = errors @ (one if "missing_x_factor" in mistakes else x) / len(y)
        db = errors @ one / len(y)
        if "swapped_gradients" in mistakes:
            dw, db = db, dw
        return -rate * dw, -rate * db

    w_step, b_step = steps(w)
    if "sequential_update" in mistakes:
        _, b_step = steps(w + w_step[:, None])
    if "frozen_intercept" in mistakes:
        b_step = np.zeros(3)
    return np.array([b_step, w_step, np.zeros(3)])


def typed_number(name: str, typed: str | float) -> tuple[float, float]:
    """Return a reported number, and how far rounding to its last decimal may have moved it.

    >>> typed_number("w", "2.40")
    (2.4, 0.005)
    """
    try:
        number = Decimal(str(typed).strip("[] ").replace("−", "-"))
        value = float(number)
    except (InvalidOperation, ValueError):
        raise InputError(
            "The {name} you got must be a number such as 2.40, or nan, not {typed}.",
            name=name,
            typed=str(typed),
        ) from None
    return value, float(f"0.5e{number.as_tuple().exponent}") if math.isfinite(value) else 0.0


def is_a_line(design: Design) -> bool:
    return len(design.terms) == 2 and design.intercept


def matches(
    design: Design, settings: Settings, got_w: str | float, got_b: str | float
) -> list[Match]:
    """Replay no mistake, each one and each pair, and return those that end at the given w and b.

    A result of NaN or infinity matches the replays that overflow.
    """
    if not is_a_line(design):
        raise InputError(
            "Checking code needs a line y = w·x + b: one feature, degree 1 and an intercept."
        )
    got, rounding = np.array([typed_number("b", got_b), typed_number("w", got_w)]).T
    raw, scaled = Problem(design), Problem(design, standardize=True)
    start = np.tile(np.append(raw.start(settings), 1), (len(REPLAYS), 1))
    at = recorded(settings.iterations)
    with np.errstate(over="ignore", invalid="ignore"):
        changes = np.array([_step_map(*replay, raw, scaled, settings) for replay in REPLAYS])
        paths = leap(changes, start, at)[0][:, :2]
        usable = np.logical_and.accumulate((np.abs(paths) < LARGEST).all(axis=1), axis=1)
        # Their own rounding errors grow with each step, so the last digits need not agree.
        near = np.abs(paths[..., -1] - got) <= rounding + 1e-9 * np.abs(got)
    found = near.all(axis=1) & usable[:, -1] if np.isfinite(got).all() else ~usable[:, -1]
    iterations = pd.Index(at, name="iteration")
    chosen = {REPLAYS[i][0]: i for i in np.flatnonzero(found)}
    return [
        Match(names, pd.DataFrame(paths[i].T, iterations, design.names)[usable[i]])
        for names, i in chosen.items()
    ]
