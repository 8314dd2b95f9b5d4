"""A brute-force grid, descent and the normal equations, by work done and error left."""

from dataclasses import replace

import numpy as np

from linreg import limits
from linreg.comparison import Effort, descent_effort, grid_effort, normal_equations_work
from linreg.descent import run_descent
from linreg.descent.theory import iterations_needed
from linreg.digits import figure
from pages.ui import figures
from pages.ui.compare.result import Result
from pages.ui.compare.runs import scaling_settings
from pages.ui.figures import comparison, descent
from pages.ui.tables import Table
from pages.ui.text import _
from pages.ui.workspace import Workspace


def _efforts(space: Workspace) -> dict[str, Effort]:
    chosen, efforts = scaling_settings(space), {}
    for name, settings in chosen.items():
        problem = space.problem(settings)
        count = min(iterations_needed(problem, settings) or limits.ITERATIONS, limits.ITERATIONS)
        run = run_descent(problem, replace(settings, iterations=count))
        efforts[_("Descent: {kind}", kind=name)] = descent_effort(run)
    grid = grid_effort(space.problem(next(iter(chosen.values()))))
    return efforts | ({_("Brute-force grid"): grid} if len(grid.work) else {})


def view(space: Workspace) -> Result:
    design, efforts = space.design(), _efforts(space)
    direct = normal_equations_work(len(design.y), len(design.terms))
    answer = _(
        "The normal equations give the exact line in {count:,} multiplications.", count=direct
    )
    lesson = _(
        "Their work grows with the square of the terms, and a grid's exponentially. A step of "
        "descent grows only in proportion, which is why huge models use it."
    )

    floor = space.problem().y_spread * 1e-6
    series = {}
    for name, effort in efforts.items():
        at = descent.thinned(len(effort.work), comparison.MOST_STEPS)
        series[name] = effort.work[at], np.maximum(effort.gap[at], floor)
    work, gap, exact = (
        _("Multiplications"),
        _("Distance from the exact line"),
        _("Normal equations"),
    )
    axes = figures.axis(work, type="log", dtick=1), figures.axis(gap, type="log")
    drawn = comparison.series_figure(series, *axes)
    drawn["data"].append(
        figures.points([direct], [floor], figures.EXACT, exact, symbol="star", size=14)
    )

    rows = [[name, figure(e.work[-1]), figure(e.gap[-1])] for name, e in efforts.items()]
    rows.append([exact, figure(direct), _("none, apart from rounding")])
    table = Table([_("Method"), work, gap], rows, _("Work done and error left"))
    alt = _("Each method's error by the work done. The table gives where it ends.")
    return Result(answer, lesson, [(drawn, alt)], table)
