"""One prediction, marked on the chart of the fit."""

import numpy as np
import pandas as pd

from linreg import Fit, Run
from linreg.arrays import Vector
from linreg.prediction import evaluate
from pages.ui.figures import DESCENT, EXACT, Figure, analysis, curve_feature, line, on_axis, points
from pages.ui.text import _


def by_descent(run: Run, values: list[Vector]) -> Vector:
    """Return what the end of a descent predicts at these values of the features."""
    with np.errstate(over="ignore", invalid="ignore"):
        working = run.problem.basis @ run.steps.parameters[-1]
    working[0] -= run.design.offset
    predictions: Vector = evaluate(run.design, working, None, values)[0]
    return predictions


def marked(
    fit: Fit, rows: analysis.Rows, typed: list[float], result: pd.Series, run: Run | None
) -> Figure:
    """Draw the fit with the prediction and its interval, and beside them the descent's."""
    feature, value = curve_feature(fit.design), result["prediction"]
    chart = analysis.fit_chart(fit, rows, typed[0])
    x = np.array([value]) if feature is None else on_axis(feature, np.array(typed))
    mark = points(x, [value], EXACT, symbol="star", size=17, hoverinfo="x+y")
    mark["marker"] |= {"opacity": 1, "line": {"color": "white", "width": 1}}
    if fit.inference:
        mark["error_y"] = {"array": [result["upper"] - value], "color": EXACT, "width": 7}
    if run is not None and run.outcome != "diverging":
        if feature is not None:
            grid = analysis.grid(feature, typed[0])
            curve = on_axis(feature, grid), by_descent(run, [grid])
            chart["data"].append(line(*curve, DESCENT, dash="dash", hoverinfo="skip"))
        reached = by_descent(run, list(np.array(typed)[:, None]))
        chart["data"].append(points(x, reached, DESCENT, _("Descent"), symbol="square", size=11))
    chart["data"].append(mark)
    return chart
