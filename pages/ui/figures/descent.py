"""The charts of a descent: the data, the loss curve and the bowl."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg.arrays import Matrix, Positions, Vector
from linreg.descent import Problem, Run
from linreg.descent.surface import REACH_RING, Surface, sheared
from linreg.design import Design
from linreg.digits import figure as digits
from pages.ui import figures
from pages.ui.figures import EXACT, QUIET, Figure, Trace, axis, figure, line, points, span
from pages.ui.text import _

CURVE_POINTS = 81
SHADED_RINGS = [REACH_RING, 5, 3]
# A diverging run is drawn until its loss has grown this much. Past that, nothing else would show.
GROWTH_SHOWN, FEWEST_SHOWN = 200, 4


def curve_terms(design: Design) -> tuple[Vector, Matrix]:
    """Return chart positions across the one feature's range, and the working terms at each."""
    [feature] = design.features
    low, high = span([feature.low, feature.high])
    values = np.linspace(low, high, CURVE_POINTS)
    return figures.on_axis(feature, values), design.encode([values])


def exact_curve(problem: Problem) -> Trace:
    x, terms = curve_terms(problem.design)
    y = problem.design.offset + terms @ problem.solution.working
    return line(x, y, EXACT, _("exact fit"), dash="dash")


def data_figure(design: Design, rows: Positions, traces: Sequence[Trace]) -> Figure:
    """Return the rows of a one-feature model, with the given curves over them."""
    [feature] = design.features
    x, y = figures.on_axis(feature, design.values[0][rows]), design.y[rows]
    x_axis, y_axis = figures.feature_axis(feature, range=span(x)), span(y, 0.12)
    return figure([points(x, y), *traces], x_axis, axis(design.target, range=y_axis))


def agreement_figure(problem: Problem, rows: Positions) -> Figure:
    """Return predicted against actual, for the exact fit. A perfect fit lies on the diagonal."""
    design = problem.design
    actual, exact = design.y[rows], design.offset + design.take(rows) @ problem.solution.working
    ends = span([actual, exact], 0.1)
    traces = [
        line(ends, ends, QUIET, dash="dot", width=1, hoverinfo="skip"),
        points([np.nan], [np.nan], figures.DESCENT, _("descent")),
        points(actual, exact, EXACT, _("exact fit"), symbol="circle-open", size=9),
    ]
    x_axis = axis(_("Actual {column}", column=design.target), range=span(actual))
    return figure(traces, x_axis, axis(_("Predicted"), range=ends))


def readable_steps(run: Run) -> int:
    """Return how many recorded steps make a readable picture."""
    losses = run.loss_values
    far = losses > GROWTH_SHOWN * run.problem.ordinary_loss(losses[0])
    if run.outcome != "diverging" or not far.any():
        return len(losses)
    return min(max(int(far.argmax()) + 1, FEWEST_SHOWN), len(losses))


def thinned(count: int, most: int) -> Positions:
    """Return at most so many positions below `count`: all the early ones, fewer later, the last."""
    if count <= most:
        return np.arange(count)
    early = most * 3 // 4
    later = np.geomspace(early, count - 1, most - early).round().astype(np.intp)
    return np.union1d(np.arange(early), later)


def _round_above(value: float) -> float:
    unit = 10.0 ** math.floor(math.log10(value)) / 2
    return math.ceil(value / unit) * unit


def loss_figure(iterations: Positions, losses: Vector, best: float, scale: str) -> Figure:
    """Return a loss curve. `scale` is "linear", "log" for the loss, or "log-log"."""
    last, top = max(int(iterations[-1]), 1), _round_above(1.02 * max(losses.max(), best) or 1)
    x_axis = axis(_("Iteration"), range=span([0, last], 0.03))
    y_axis = axis(_("Loss"), range=[-0.04 * top, top])
    if scale != "linear":
        floor = math.log10(max(best, top * 1e-15))
        y_axis |= {"type": "log", "range": span([floor, math.log10(top)])}
    if scale == "log-log":
        x_axis |= {"type": "log", "range": span([0, math.log10(last)], 0.03)}
    name = _("best possible: {loss}", loss=digits(best))
    floor_line = line(
        [int(scale == "log-log"), last], [best, best], EXACT, name, dash="dash", width=1.5
    )
    return figure([line(iterations, losses, figures.DESCENT), floor_line], x_axis, y_axis)


def parameter_title(design: Design, at: int) -> str:
    term = design.terms[at]
    return _("b (intercept)") if term.feature is None else f"w ({term.name})"


def plotted(
    problem: Problem, rings: Surface, pair: tuple[int, int], shear: float
) -> tuple[Surface, list[str]]:
    """Return the rings as they are plotted, and the titles of their axes."""
    across, up = (parameter_title(problem.design, at) for at in pair)
    if problem.standardize:
        across, up = (_("{parameter}, standardized", parameter=title) for title in (across, up))
    if shear:
        up = f"{up} {'+' if shear > 0 else '−'} {digits(abs(shear), 1)} × {across}"
    return replace(rings, rings=sheared(rings.rings, shear)), [across, up]


def _optimum(x: float, y: float) -> Trace:
    return points([x], [y], EXACT, _("optimum"), symbol="star", size=13)


def contour_figure(
    surface: Surface, titles: Sequence[str], start: Vector, shades: int = len(SHADED_RINGS)
) -> Figure:
    """Return the rings of equal loss, darker toward the bottom of the bowl."""
    # Plotly's time goes by the number of traces, so one draws every ring and a few add the shade.
    gaps = np.full((len(surface.rings), 1, 2), np.nan)
    x, y = np.hstack([surface.rings, gaps])[1:].reshape(-1, 2).T
    rings = [line(x, y, "rgba(133,139,150,0.65)", width=1, hoverinfo="skip")]
    shade = {"mode": "none", "fill": "toself", "fillcolor": "rgba(133,139,150,0.13)"}
    shaded = surface.rings[SHADED_RINGS[:shades]]
    rings += [rings[0] | shade | {"x": ring[:, 0], "y": ring[:, 1]} for ring in shaded]
    named = slice(REACH_RING - 2, REACH_RING + 1)
    tips = surface.rings[named, surface.rings[REACH_RING, :, 1].argmax()]
    levels = [
        f"{level:.3g}" if level > 1e7 else digits(float(f"{level:.3g}"))
        for level in surface.levels[named]
    ]
    labels = points(*tips.T, mode="text", text=levels, hoverinfo="skip", textfont={"size": 10})
    seen = np.vstack([surface.rings[REACH_RING], start])
    x_axis, y_axis = (axis(titles[at], range=span(seen[:, at]), showgrid=False) for at in (0, 1))
    return figure([*rings, labels, _optimum(*surface.rings[0, 0])], x_axis, y_axis)


def bowl_figure(surface: Surface, titles: Sequence[str]) -> Figure:
    """Return the bowl in 3D. Its last trace is left empty for a path."""
    rings, levels = surface.rings[: REACH_RING + 1], surface.levels[: REACH_RING + 1]
    bowl = {
        "type": "surface",
        "x": rings[..., 0],
        "y": rings[..., 1],
        "z": np.broadcast_to(levels[:, None], rings.shape[:2]),
        "colorscale": [[0, EXACT], [0.25, QUIET], [1, QUIET]],
        "opacity": 0.45,
        "showscale": False,
        "hoverinfo": "skip",
        "contours": {"z": {"show": True, "color": QUIET}},
    }
    path = line([], [], figures.DESCENT, width=6, type="scatter3d", z=[], mode="lines+markers")
    scene = {
        "xaxis": axis(titles[0], range=span(rings[..., 0])),
        "yaxis": axis(titles[1], range=span(rings[..., 1])),
        "zaxis": axis(_("Loss"), range=span(levels)),
        "aspectratio": {"x": 1.25, "y": 1.25, "z": 0.8},
        "dragmode": "turntable",
        "camera": {"eye": {"x": 0.75, "y": -1.85, "z": 1.25}, "center": {"z": -0.2}},
    }
    layout = {"scene": scene, "margin": dict.fromkeys("lrtb", 0), "showlegend": False}
    return {"data": [bowl, path | {"marker": {"size": 2.5}}], "layout": layout}


def profile_figure(problem: Problem, start: float, scale: int) -> Figure:
    """Return the loss against the only parameter of a model that has just one."""
    [best] = problem.optimum
    reach = max(abs(start - best), abs(best), problem.y_spread / problem.term_spreads[0])
    values = np.linspace(best - 1.2 * reach, best + 1.2 * reach, CURVE_POINTS)
    losses = scale * problem.losses(values[:, None])
    traces = [line(values, losses, QUIET), _optimum(best, scale * problem.best_loss)]
    x_axis = axis(parameter_title(problem.design, 0), range=span(values, 0))
    return figure(traces, x_axis, axis(_("Loss"), range=span(losses)))
