"""Charts that set runs against each other."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Matrix
from linreg.descent import Problem, Run
from linreg.descent.surface import reach_of, shear_of, sheared, surface
from pages.ui import figures
from pages.ui.figures import Figure, Trace, axis, descent, figure, line, span
from pages.ui.text import _

MOST_STEPS, FIRST_STEPS = 240, 11


class Dot(NamedTuple):
    x: float
    y: float
    colour: str
    size: int
    symbol: str = "circle"
    words: str = ""
    side: str = "top center"


def _styles(first: int = 0) -> Iterator[tuple[str, str]]:
    return islice(cycle(zip(figures.SERIES, figures.DASHES, strict=True)), first, None)


def excess_figure(runs: Mapping[str, Run]) -> Figure:
    """Return how far each loss is above its best, on a log axis: steady progress is straight."""
    top = max(*(run.loss_values[0] - run.best_loss for run in runs.values()), 1e-300)
    top = max(top, *(run.best_loss * 1e-6 for run in runs.values()))
    traces = []
    for (name, run), (colour, dash) in zip(runs.items(), _styles(), strict=False):
        at = descent.thinned(descent.readable_steps(run), MOST_STEPS)
        excess = np.maximum(run.loss_values[at] - run.best_loss, top * 1e-12)
        traces.append(line(run.steps.iterations[at], excess, colour, name, dash=dash))
    lengths = [max(run.settings.iterations, 1) for run in runs.values()]
    x_axis = axis(_("Iteration"), type="log" if max(lengths) > 10 * min(lengths) else "linear")
    decade = math.log10(top)
    lowest = math.log10(min(trace["y"].min() for trace in traces))
    low = np.clip(lowest - 0.3, decade - 9, decade - 1)
    y_axis = axis(_("Loss above the best possible"), type="log", range=[low, decade + 1.5])
    return figure(traces, x_axis, y_axis)


def weight_figure(runs: Mapping[str, Run]) -> Figure:
    """Return the first weight over the first steps, where creeping and overshooting show."""
    first = next(iter(runs.values()))
    at = int(first.design.intercept)
    start, best = first.coefficient_values[0, at], first.problem.solution.coefficients[at]
    series = {
        name: (run.steps.iterations[:FIRST_STEPS], run.coefficient_values[:FIRST_STEPS, at])
        for name, run in runs.items()
    }
    stable = [series[name][1] for name, run in runs.items() if run.outcome != "diverging"]
    farthest = max((np.abs(weights - best).max() for weights in stable), default=0)
    reach = max(1.6 * abs(start - best), 1.1 * farthest) or abs(best) or 1
    y_axis = axis(descent.parameter_title(first.design, at), range=[best - reach, best + reach])
    drawn = series_figure(series, axis(_("Iteration")), y_axis, showlegend=False)
    ends = [0, first.steps.iterations[:FIRST_STEPS][-1]]
    drawn["data"].append(line(ends, [best, best], figures.EXACT, _("exact fit"), dash="dash"))
    drawn["layout"]["showlegend"] = True
    return drawn


def paths_figure(
    problem: Problem,
    paths: Mapping[str, Matrix],
    pair: tuple[int, int],
    scale: int,
    *,
    true_shape: bool = False,
    first_style: int = 0,
) -> Figure:
    """Return paths over the contours of squared loss, in the parameters of that problem."""
    starts = np.array([path[0] for path in paths.values()])
    farthest = max(starts, key=lambda start: reach_of(problem, pair, start))
    rings = surface(problem, pair, reach_of(problem, pair, farthest), scale)
    shear = 0 if true_shape else shear_of(problem, pair)
    places = sheared(starts[:, pair], shear)
    drawn = descent.contour_figure(*descent.plotted(problem, rings, pair, shear), places, shades=1)
    ends = np.array([drawn["layout"][name]["range"] for name in ("xaxis", "yaxis")])
    *contours, optimum = drawn["data"]
    lines, dots = [], []
    for (name, path), (colour, dash) in zip(paths.items(), _styles(first_style), strict=False):
        shown = path[descent.thinned(len(path), MOST_STEPS)][:, pair]
        with np.errstate(over="ignore", invalid="ignore"):
            steps = _until_lost(sheared(shown, shear), ends)
        lines.append(
            line(steps[:, 0], steps[:, 1], colour, name, dash=dash, width=1.8, showlegend=False)
        )
        dots += [Dot(x, y, colour, 4) for x, y in steps[1:FIRST_STEPS]]
        dots.append(Dot(steps[-1, 0], steps[-1, 1], colour, 9))
    [x], [y] = optimum["x"], optimum["y"]
    sides = ["top center", "bottom center"][:: 1 if y >= places[0, 1] else -1]
    dots.append(Dot(x, y, figures.EXACT, 13, "star", _("optimum"), sides[0]))
    for x, y in np.unique(places, axis=0):
        dots.append(Dot(x, y, figures.START, 11, "circle", _("start"), sides[1]))
    return {
        "data": [*contours, *lines, _as_one_trace(dots)],
        "layout": drawn["layout"] | {"showlegend": False},
    }


def _as_one_trace(dots: Sequence[Dot]) -> Trace:
    """Plotly's time goes by the number of traces, and a legend costs more than labels do."""
    x, y, colours, sizes, symbols, words, sides = zip(*dots, strict=True)
    marker = {
        "color": colours,
        "size": sizes,
        "symbol": symbols,
        "opacity": 1,
        "line": {"width": 0},
    }
    labels = {"mode": "markers+text", "text": words, "textposition": sides}
    return figures.points(x, y, hoverinfo="x+y", marker=marker) | labels


def _until_lost(path: Matrix, ends: Matrix) -> Matrix:
    """Stop a diverging path once it is far outside the picture."""
    lost = (np.abs(path - ends.mean(axis=1)) > 3 * np.ptp(ends, axis=1)).any(axis=1)
    return path[: lost.argmax() + 1] if lost.any() else path


def as_descent_sees_it(run: Run, pair: tuple[int, int], style: int) -> Figure:
    """Return a run's own bowl, with equal units on both axes so that its shape is true."""
    path, scale = {"": run.steps.parameters}, run.settings.scale
    drawn = paths_figure(run.problem, path, pair, scale, true_shape=True, first_style=style)
    drawn["layout"]["yaxis"] |= {"scaleanchor": "x"}
    drawn["data"] = [trace for trace in drawn["data"] if trace["mode"] != "text"]
    return drawn


def sweep_figure(needed: Mapping[float, int], limit: float) -> Figure:
    rates, counts = np.array(list(needed)), np.array(list(needed.values()))
    y_range = span(np.log10([1, *counts]), 0.08)
    hover = "α = %{x}<br>%{y:,}<extra></extra>"
    traces = [
        line(rates, counts, figures.DESCENT, hoverinfo="skip"),
        figures.points(
            rates, counts, figures.DESCENT, size=11, customdata=rates, hovertemplate=hover
        ),
        line(
            [limit, limit], 10 ** np.array(y_range), figures.ALERT, _("stable limit"), dash="dash"
        ),
    ]
    x_axis = axis(_("Learning rate"), type="log", dtick=1, range=span(np.log10([rates[0], limit])))
    return figure(
        traces, x_axis, axis(_("Iterations to converge"), type="log", dtick=1, range=y_range)
    )


def series_figure(
    series: Mapping[str, Sequence[ArrayLike]], x_axis: Figure, y_axis: Figure, **options: object
) -> Figure:
    traces = [
        line(x, y, colour, name, dash=dash, mode="lines" if np.size(x) > 1 else "markers") | options
        for (name, (x, y)), (colour, dash) in zip(series.items(), _styles(), strict=False)
    ]
    return figure(traces, x_axis, y_axis)
