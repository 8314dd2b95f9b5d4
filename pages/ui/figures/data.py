"""Columns of a table against each other. Nothing here needs a model that can be fitted."""

from typing import Any

import numpy as np
import pandas as pd

from linreg.arrays import Vector
from linreg.reading import kind_of
from pages.ui.figures import Figure, axis, figure, points, sample_rows
from pages.ui.text import _, chart_text

MOST_POINTS, MOST_TICKS, LONGEST_TICK, JITTER = 800, 12, 14, 0.18


def positions(column: pd.Series) -> Vector:
    """Return numbers or dates as chart positions, with NaN for what is missing."""
    if kind_of(column) != "date":
        return column.to_numpy(float, na_value=np.nan)
    return np.asarray((column.to_numpy() - np.datetime64(0, "s")) / np.timedelta64(1, "ms"))


def column_axis(title: str, column: pd.Series, **options: Any) -> dict[str, Any]:
    return axis(title, type="date" if kind_of(column) == "date" else "linear", **options)


def against(x: pd.Series, y: pd.Series) -> tuple[Figure, int, int]:
    """Plot y against any column. Also return how many rows are drawn, and how many could be."""
    has_levels = kind_of(x) in ("category", "text")
    levels = x.astype("category").cat if has_levels else None
    across = positions(x if levels is None else levels.codes.where(x.notna()))
    up = positions(y)
    complete = np.flatnonzero(np.isfinite(across) & np.isfinite(up))
    rows = complete[sample_rows([across[complete], up[complete]], MOST_POINTS)]
    across, up = across[rows], up[rows]
    ticks = {}
    if levels is not None:
        across = across + np.random.default_rng(0).uniform(-JITTER, JITTER, len(rows))
        ticks = _level_ticks(levels.categories)
    hover = chart_text(_("Row {row}", row="%{customdata}")) + "<extra></extra>"
    trace = points(across, up, customdata=x.index[rows].to_numpy(), hovertemplate=hover)
    drawn = figure([trace], column_axis(str(x.name), x, **ticks), column_axis(str(y.name), y))
    return drawn, len(rows), len(complete)


def _level_ticks(levels: pd.Index) -> dict[str, Any]:
    places = range(0, len(levels), max(-(-len(levels) // MOST_TICKS), 1))
    names = [str(levels[at]) for at in places]
    short = [name if len(name) <= LONGEST_TICK else f"{name[:LONGEST_TICK]}…" for name in names]
    return {"tickvals": list(places), "ticktext": [chart_text(name) for name in short]}
