"""Core values as Plotly figures. They are plain dicts, far cheaper than Plotly's classes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Positions, Vector
from linreg.design import Design, Feature
from pages.ui.text import _, chart_text

Figure = dict[str, Any]
Trace = dict[str, Any]

# One colour means one thing on every page. Each is legible on the light and the dark theme.
DATA, DESCENT, EXACT, START, ALERT, QUIET = (
    "#4c86c6",
    "#e06c1a",
    "#12957a",
    "#9a63d6",
    "#dc3f57",
    "#858b96",
)
# Runs that are compared with each other.
SERIES = (DESCENT, "#2f9bbf", "#c257a8", "#9c8a12", "#7476e0", "#a8705a", QUIET)
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot", "solid")
MOST_POINTS = 1_500
DAY_MS = 86_400_000


def figure(traces: Sequence[Trace], x: dict[str, Any], y: dict[str, Any], **layout: Any) -> Figure:
    """Return a figure. The zoom is kept for as long as the axes' titles stay the same."""
    if x.get("type") == "date":
        # Plotly would read numbers as times in the viewer's own zone.
        traces = [trace | {"x": _as_dates(trace["x"])} for trace in traces]
        x = x | ({"range": _as_dates(x["range"])} if x.get("range") else {})
    revision = f"{x.get('title')}{y.get('title')}"
    named = any(trace.get("showlegend") for trace in traces)
    base = {"xaxis": x, "yaxis": y, "uirevision": revision, "showlegend": named}
    return {"data": list(traces), "layout": base | layout}


def _as_dates(positions: ArrayLike) -> list[str | None]:
    dates = np.datetime_as_string(np.asarray(positions, float).round().astype("datetime64[ms]"))
    return [None if date == "NaT" else date.replace("T", " ") for date in dates.tolist()]


def axis(title: str, **options: Any) -> dict[str, Any]:
    return {"title": {"text": chart_text(title)}, "zeroline": False} | options


def span(values: ArrayLike, margin: float = 0.06) -> list[float]:
    """Return an axis range with some room around the values."""
    low, high = float(np.min(values)), float(np.max(values))
    room = margin * (high - low or abs(high) or 1)
    return [low - room, high + room]


def _trace(x: ArrayLike, y: ArrayLike, name: str | None) -> Trace:
    named = {"name": chart_text(name or ""), "showlegend": bool(name)}
    return {"type": "scatter", "x": np.asarray(x), "y": np.asarray(y)} | named


def line(
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    name: str | None = None,
    *,
    dash: str = "solid",
    width: float = 2,
    **options: Any,
) -> Trace:
    style = {"color": colour, "dash": dash, "width": width}
    return _trace(x, y, name) | {"mode": "lines", "line": style} | options


def points(
    x: ArrayLike,
    y: ArrayLike,
    colour: str = DATA,
    name: str | None = None,
    *,
    symbol: str = "circle",
    size: float | None = None,
    **options: Any,
) -> Trace:
    few = np.size(x) <= 300
    marker = {"color": colour, "symbol": symbol, "size": size or (7 if few else 4)}
    marker["opacity"] = 0.85 if few else 0.5
    return _trace(x, y, name) | {"mode": "markers", "marker": marker} | options


def sample_rows(columns: Sequence[Vector], most: int = MOST_POINTS) -> Positions:
    """Return the positions of the rows to draw: all, or a sample with each column's extremes."""
    count = len(columns[0])
    if count <= most:
        return np.arange(count)
    tail = max(most // (20 * len(columns)), 1)
    ends = [np.argpartition(column, (tail, -tail - 1)) for column in columns]
    extremes = np.concatenate([np.r_[order[:tail], order[-tail:]] for order in ends])
    others = np.random.default_rng(0).choice(count, max(most - len(extremes), 0), replace=False)
    return np.union1d(extremes, others)


def sample_note(shown: int, count: int) -> str:
    if shown >= count:
        return ""
    return _(
        "The chart shows {shown:,} of {count:,} rows, with the extremes. Fits use every row.",
        shown=shown,
        count=count,
    )


def curve_feature(design: Design) -> Feature | None:
    """Return the model's one number or date, where the fit can be drawn as a curve over it."""
    [first, *others] = design.features
    return None if others or first.kind == "category" else first


def on_axis(feature: Feature, values: Vector) -> Vector:
    """Return a feature's values as chart positions: dates are milliseconds since 1970."""
    return values if feature.origin is None else values * DAY_MS + feature.origin.timestamp() * 1e3


def from_axis(feature: Feature, position: float) -> float:
    if feature.origin is None:
        return position
    return (position - feature.origin.timestamp() * 1e3) / DAY_MS


def feature_axis(feature: Feature, **options: Any) -> dict[str, Any]:
    return axis(feature.name, type="linear" if feature.origin is None else "date", **options)
