"""One step of a run, laid out so that it can be followed by hand."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from linreg.arrays import Matrix, Vector
from linreg.descent.loop import batch_rows, gradient
from linreg.descent.rules import OPTIMIZERS, Memory
from linreg.descent.run import Run

SHOWN_ROWS = 5


@dataclass(frozen=True, kw_only=True)
class Step:
    """The step from `iteration` to the next, in the units that descent sees.

    `rows`, `terms`, `predictions` and `targets` describe the first of the `count` rows that the
    gradient is taken over. `loss` is over all rows.
    """

    iteration: int
    parameters: Vector
    loss: float
    count: int
    rows: pd.Index
    terms: Matrix
    predictions: Vector
    targets: Vector
    gradient: Vector
    rate: float
    memory_before: Memory
    memory: Memory
    change: Vector
    next_coefficients: Vector


def step_at(run: Run, iteration: int) -> Step:
    """Work out the step that leaves the last recorded iteration up to the given one."""
    problem, settings, design = run.problem, run.settings, run.design
    at = int(run.steps.iterations.searchsorted(max(iteration, 0), side="right")) - 1
    iteration, parameters = int(run.steps.iterations[at]), run.steps.parameters[at]
    count, (x, y) = len(design.y), problem.whole_batch
    shown = np.arange(min(count, SHOWN_ROWS))
    if settings.batch_size is not None and problem.is_batched(settings):
        rows = next(islice(batch_rows(count, settings.batch_size, settings.seed), iteration, None))
        count, shown, x, y = len(rows), rows[:SHOWN_ROWS], problem.rows[0][rows], design.y[rows]
    terms, before = design.take(shown) @ problem.basis, tuple(run.steps.memories[at])
    rate = settings.rate(iteration)
    with np.errstate(over="ignore", invalid="ignore"):
        slope = gradient(x, y, parameters, settings)
        change, memory = OPTIMIZERS[settings.optimizer].rule(slope, before, rate, iteration + 1)
        return Step(
            iteration=iteration,
            parameters=parameters,
            loss=float(run.loss_values[at]),
            count=count,
            rows=design.rows[shown],
            terms=terms,
            predictions=terms @ parameters,
            targets=design.y[shown],
            gradient=slope,
            rate=rate,
            memory_before=before,
            memory=memory,
            change=change,
            next_coefficients=problem.to_original @ (parameters + change),
        )
