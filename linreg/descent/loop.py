"""The one loop that serves every optimizer, batch size and loss."""

from collections.abc import Callable, Iterator
from itertools import repeat

import numpy as np

from linreg import limits
from linreg.arrays import Matrix, Positions, Vector
from linreg.descent.path import Path, recorded
from linreg.descent.problem import Problem
from linreg.descent.rules import OPTIMIZERS, Memory
from linreg.descent.settings import Settings
from linreg.errors import InputError
from linreg.losses import loss_named

Progress = Callable[[float], None]

# What a step and a row cost beyond their multiplications, in multiplications.
STEP_COST, ROW_COST = 5_000, 4
WORK_BETWEEN_REPORTS = 20_000_000


def batch_rows(count: int, size: int, seed: int) -> Iterator[Positions]:
    """Yield each step's rows. Every pass shuffles them anew, and its last batch may be short."""
    random = np.random.default_rng(seed)
    while True:
        order = random.permutation(count)
        for start in range(0, count, size):
            yield order[start : start + size]


def batches(problem: Problem, settings: Settings) -> Iterator[tuple[Matrix, Vector]]:
    if settings.batch_size is None or not problem.is_batched(settings):
        return repeat(problem.whole_batch)
    x, y = problem.rows
    chosen = batch_rows(len(y), settings.batch_size, settings.seed)
    return ((x.take(rows, axis=0), y.take(rows)) for rows in chosen)


def gradient(x: Matrix, y: Vector, parameters: Vector, settings: Settings) -> Vector:
    """Return ∂J/∂θ over the given rows."""
    slope: Vector = loss_named(settings.loss).slope(x.dot(parameters) - y).dot(x)
    return slope if settings.scale == 1 else settings.scale * slope


def work(problem: Problem, settings: Settings) -> int:
    """Return about how many multiplications the loop and its loss curve take."""
    terms = len(problem.design.terms)
    whole = terms if problem.loss == "squared" else len(problem.design.y)
    rows = (settings.batch_size or 0) if problem.is_batched(settings) else whole
    steps = settings.iterations * (STEP_COST + rows * (terms + ROW_COST))
    return steps + len(recorded(settings.iterations)) * whole * (terms + ROW_COST) // 2


def loop_path(
    problem: Problem, settings: Settings, start: Vector, progress: Progress | None
) -> Path:
    """Take the steps one by one, and stop early if the parameters overflow."""
    cost = work(problem, settings)
    if cost > limits.WORK:
        raise InputError(
            "This run is {times:.2g} times the budget of work. Use fewer iterations or a smaller "
            "batch, or plain descent on squared loss with all rows, which has no such budget.",
            times=cost / limits.WORK,
        )
    report_every = max(settings.iterations * WORK_BETWEEN_REPORTS // cost, 1)
    optimizer, data = OPTIMIZERS[settings.optimizer], batches(problem, settings)
    at = recorded(settings.iterations)
    wanted = set(at.tolist())
    parameters = start
    memory: Memory = (np.zeros_like(start),) * optimizer.remembers
    visited, memories = [parameters], [memory]
    for count in range(1, settings.iterations + 1):
        slope = gradient(*next(data), parameters, settings)
        step, memory = optimizer.rule(slope, memory, settings.rate(count - 1), count)
        parameters = parameters + step
        if count in wanted:
            visited.append(parameters)
            memories.append(memory)
        if count % report_every == 0:
            if not np.isfinite(parameters).all():
                break
            if progress:
                progress(count / settings.iterations)
    return Path(at[: len(visited)], np.array(visited), np.array(memories))
