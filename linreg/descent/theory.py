"""What is known exactly about plain and momentum descent on squared loss.

Along each axis of the bowl, the gradient is the curvature λ times the distance from the optimum.
So the axes do not affect each other, and each step is the same linear map.
"""

from itertools import islice

import numpy as np

from linreg.arrays import Matrix, Positions, Vector
from linreg.descent.distance import distances
from linreg.descent.doubling import doublings, leap
from linreg.descent.path import Path
from linreg.descent.problem import Problem
from linreg.descent.rules import OPTIMIZERS
from linreg.descent.settings import Settings
from linreg.digits import round_down

MOST_DOUBLINGS = 62
# In this many steps, the swings of momentum shrink a million times.
SWINGS = 256


def is_linear(problem: Problem, settings: Settings) -> bool:
    return (
        problem.loss == "squared"
        and OPTIMIZERS[settings.optimizer].stable_below is not None
        and not problem.is_batched(settings)
        and not settings.decay
    )


def stable_limit(problem: Problem, settings: Settings) -> float | None:
    """Return the learning rate above which the run diverges, where the theory gives one.

    Each plain step multiplies the distance along an axis by 1 - α·λ, so all of them shrink only
    while α < 2 / λ_max.
    """
    bound = OPTIMIZERS[settings.optimizer].stable_below
    if bound is None or not is_linear(problem, settings):
        return None
    return bound / (settings.scale * float(problem.curvatures[0]))


def good_rate(problem: Problem, settings: Settings) -> float:
    """Return 1 / λ_max rounded down: the largest rate at which no plain step overshoots."""
    return round_down(1 / (settings.scale * float(problem.curvatures[0])))


def _step_map(problem: Problem, settings: Settings) -> Matrix:
    """Return E for each axis's (distance, memory), by trying the rule on each unit state."""
    optimizer = OPTIMIZERS[settings.optimizer]
    curvatures = settings.scale * problem.curvatures
    size = 1 + optimizer.remembers
    change = np.empty((len(curvatures), size, size))
    for column, (away, *memory) in enumerate(np.eye(size)):
        step, remembered = optimizer.rule(curvatures * away, tuple(memory), settings.alpha, 1)
        change[:, 0, column] = step
        for row, (after, before) in enumerate(zip(remembered, memory, strict=True), 1):
            change[:, row, column] = after - before
    return change


def _first_state(problem: Problem, settings: Settings, start: Vector) -> Matrix:
    (x, y), (left, sizes, _) = problem.summary, problem.axes
    state = np.zeros((len(start), 1 + OPTIMIZERS[settings.optimizer].remembers))
    state[:, 0] = (x @ start - y) @ left / (sizes * np.sqrt(len(y)))
    return state


def linear_path(problem: Problem, settings: Settings, start: Vector, at: Positions) -> Path:
    """Return the run's path without taking its steps one by one."""
    states, moved = leap(_step_map(problem, settings), _first_state(problem, settings, start), at)
    left, gone, axes = states[:, 0].T, moved[:, 0].T, problem.axes[2]
    # Measuring from the nearer end keeps the digits of both the first steps and the last.
    arriving = np.vecdot(left, left) < 1e-6 * np.vecdot(gone, gone)
    parameters = np.where(arriving[:, None], problem.optimum + left @ axes, start + gone @ axes)
    return Path(at, parameters, states[:, 1:].T @ axes)


def iterations_needed(problem: Problem, settings: Settings, after: int = 0) -> int | None:
    """Return the iteration past `after` from which a linear run stays converged, if any."""
    first = _first_state(problem, settings, problem.parameters(problem.start(settings)))
    change = _step_map(problem, settings)
    with np.errstate(over="ignore", invalid="ignore"):
        jumps = np.array(list(islice(doublings(change), MOST_DOUBLINGS)))
        state = first[..., None]
        for digit in range(after.bit_length()):
            if after >> digit & 1:
                state = state + jumps[digit] @ state
        # Take the longest jump that still falls short, until even a single step arrives.
        while True:
            ahead = state + jumps @ state
            arrived = distances(problem, ahead[:, :, 0, 0] @ problem.axes[2]) <= 1
            if not arrived.any():
                return None
            digit = int(arrived.argmax()) - 1
            if digit < 0:
                return after + 1 + _last_miss(problem, change, state[..., 0])
            state, after, jumps = ahead[digit], after + (1 << digit), jumps[: digit + 1]


def _last_miss(problem: Problem, change: Matrix, state: Matrix) -> int:
    """Momentum may only be passing through the optimum. Return the steps until it last misses."""
    if state.shape[1] == 1:
        return 0
    away = leap(change, state, np.arange(SWINGS))[0][:, 0].T @ problem.axes[2]
    return int(np.flatnonzero(distances(problem, away) > 1).max(initial=0))
