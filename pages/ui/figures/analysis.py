"""The exact fit, and the plots that check it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg import Fit
from linreg.arrays import Matrix, Positions, Vector
from linreg.design import Feature
from linreg.digits import figure as digits
from linreg.errors import LISTED
from linreg.prediction import evaluate
from pages.ui.figures import (
    ALERT,
    DATA,
    EXACT,
    MOST_POINTS,
    QUIET,
    Figure,
    Trace,
    axis,
    curve_feature,
    feature_axis,
    figure,
    line,
    on_axis,
    points,
    sample_rows,
    span,
)
from pages.ui.text import _, chart_text, level

CURVE_POINTS, MOST_BARS, LONGEST_NAME = 160, 12, 20
# Above the chart, a phone's tool buttons would cover it.
BELOW = {"y": 0, "yref": "container", "yanchor": "bottom"}


@dataclass(frozen=True)
class Rows:
    """The positions of the rows to draw, and of those among them that a finding names."""

    fit: Fit
    drawn: Positions
    named: Positions

    @classmethod
    def of(cls, fit: Fit) -> "Rows":
        labels = [row for finding in fit.findings for row in finding.rows[:LISTED]]
        named = np.flatnonzero(fit.design.rows.isin(labels))
        columns = [fit.fitted.to_numpy(), fit.residuals.to_numpy(), fit.diagnostics.leverage]
        return cls(fit, np.union1d(sample_rows(columns), named), named)

    def scatter(self, x: Vector, y: Vector) -> list[Trace]:
        """Plot values by row. Named rows get another symbol, and their number."""
        labels = self.fit.design.rows.to_numpy()
        hover = chart_text(_("Row {row}", row="%{customdata}")) + "<br>%{x}, %{y}<extra></extra>"
        usual, named = np.setdiff1d(self.drawn, self.named), self.named
        marked = points(x[named], y[named], ALERT, symbol="diamond", size=10, cliponaxis=False)
        marked |= {"mode": "markers+text", "text": labels[named], "textposition": "middle left"}
        return [
            points(x[usual], y[usual], customdata=labels[usual], hovertemplate=hover),
            marked | {"customdata": labels[named], "hovertemplate": hover},
        ]


def fit_chart(fit: Fit, rows: Rows, reach: float | None = None) -> Figure:
    """Draw the fit over its one feature, as far as `reach`; or else actual against predicted."""
    design, feature = fit.design, curve_feature(fit.design)
    if feature is None:
        fitted = fit.fitted.to_numpy()
        ends = [fitted.min(), fitted.max()]
        traces = [line(ends, ends, EXACT, hoverinfo="skip"), *rows.scatter(fitted, design.y)]
        return figure(traces, _predicted_axis(fit), axis(design.target), legend=BELOW)
    x, (middle, narrow, wide) = curve(fit, feature, reach)
    bands = []
    if wide.any():
        bands = [
            _band(x, middle, wide, 0.12, _("{level} prediction", level=level(fit))),
            _band(x, middle, narrow, 0.32, _("{level} confidence", level=level(fit))),
        ]
    exact = line(x, middle, EXACT, None if bands else _("Exact fit"), hoverinfo="x+y")
    data = rows.scatter(on_axis(feature, design.values[0]), design.y)
    return figure([*bands, *data, exact], feature_axis(feature), axis(design.target), legend=BELOW)


def grid(feature: Feature, reach: float | None) -> Vector:
    ends = [feature.low, feature.high, feature.low if reach is None else reach]
    return np.linspace(min(ends), max(ends), CURVE_POINTS)


def curve(fit: Fit, feature: Feature, reach: float | None) -> tuple[Vector, Matrix]:
    """Return chart positions, and there the fit and the half-widths of its two intervals."""
    x = grid(feature, reach)
    return on_axis(feature, x), evaluate(fit.design, fit.solution.working, fit.inference, [x])[:3]


def _band(x: Vector, middle: Vector, margin: Vector, opacity: float, name: str) -> Trace:
    outline = np.append(x, x[::-1]), np.append(middle - margin, (middle + margin)[::-1])
    fill = {"fill": "toself", "fillcolor": f"{EXACT}{round(255 * opacity):02x}"}
    return line(*outline, EXACT, name, width=0, hoverinfo="skip") | fill


def _predicted_axis(fit: Fit) -> dict[str, Any]:
    return axis(_("Predicted {target}", target=fit.design.target))


def residuals(fit: Fit, rows: Rows) -> Figure:
    fitted = fit.fitted.to_numpy()
    zero = line([fitted.min(), fitted.max()], [0, 0], EXACT, hoverinfo="skip")
    traces = [zero, *rows.scatter(fitted, fit.residuals.to_numpy())]
    return figure(traces, _predicted_axis(fit), axis(_("Residual")))


def quantiles(fit: Fit) -> Figure:
    """Plot the ordered residuals against those expected of normal noise (Blom's positions)."""
    from scipy.special import ndtri

    scaled = fit.diagnostics.standardized
    if fit.loss != "squared":
        scaled = fit.residuals.to_numpy() / fit.rmse
    ordered = np.sort(scaled[np.isfinite(scaled)])
    expected = ndtri((np.arange(len(ordered)) + 0.625) / (len(ordered) + 0.25))
    ends, shown = expected[[0, -1]], np.arange(len(ordered))
    if len(ordered) > MOST_POINTS:
        # Even steps along the axis keep every row of the tails, where the story is.
        shown = np.unique(
            expected[:-1].searchsorted(np.linspace(ends[0], ends[1], MOST_POINTS // 3))
        )
    traces = [
        line(ends, ends, QUIET, dash="dash", hoverinfo="skip"),
        points(expected[shown], ordered[shown], hoverinfo="x+y"),
    ]
    return figure(traces, axis(_("Expected if normal")), axis(_("Standardized residual")))


def influence(fit: Fit, rows: Rows) -> Figure:
    """Plot residuals against leverage. A row of leverage 1 is fitted exactly, so it sits at 0."""
    leverage, scaled = fit.diagnostics.leverage, np.nan_to_num(fit.diagnostics.standardized)
    right = 1.08 * leverage.max()
    h = np.linspace(right / CURVE_POINTS, min(right, 1), CURVE_POINTS)
    limit = np.sqrt(len(fit.design.terms) * (1 - h) / h)
    curves = [line(h, side * limit, QUIET, dash="dash", hoverinfo="skip") for side in (1, -1)]
    # The curves are brought into view unless every row is very far inside them.
    reach = max(np.abs(scaled).max(), min(1.1 * limit[-1], 6))
    return figure(
        [*curves, *rows.scatter(leverage, scaled)],
        axis(_("Leverage"), range=[0, right]),
        axis(_("Standardized residual"), range=span([-reach, reach])),
    )


def importance(fit: Fit) -> Figure:
    table = fit.importance.iloc[:MOST_BARS]
    names = [n if len(n) <= LONGEST_NAME else f"{n[:LONGEST_NAME]}…" for n in table.index]
    stripes = {"shape": np.where(table["reliable"], "", "/"), "solidity": 0.5}
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": table["importance"].to_numpy(),
        "y": np.arange(len(table)),
        "text": [digits(value) for value in table["importance"]],
        "textposition": "outside",
        "hoverinfo": "skip",
        "marker": {"color": DATA, "pattern": stripes},
    }
    ticks = {"tickvals": bars["y"], "ticktext": [f"{chart_text(name)} " for name in names]}
    across = axis(_("Importance"), range=[0, 1.25 * (table["importance"].max() or 1)])
    return figure([bars], across, axis("", autorange="reversed", showgrid=False, **ticks))
