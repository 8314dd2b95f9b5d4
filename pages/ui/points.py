"""A one-feature chart whose points can be added, dragged and removed. Each gesture is an edit."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from linreg.arrays import Vector
from linreg.digits import figure
from linreg.fitting import Fit
from linreg.reading import kind_of
from pages.ui import charts, figures
from pages.ui.dataset import Edit
from pages.ui.figures import Trace
from pages.ui.figures.data import column_axis, positions
from pages.ui.text import _
from pages.ui.workspace import Workspace

FEW_HANDLES, MOST_HANDLES, CURVE_POINTS, ROOM = 150, 600, 120, 0.12
# Beyond this, the length of an axis overflows.
FARTHEST = 1e307
# The years 1 to 9999, in milliseconds since 1970.
FIRST_DATE, LAST_DATE = -62_135_596_800_000, 253_402_214_400_000


@dataclass(frozen=True)
class View:
    """The axes' ranges and the rows on show. Gestures leave it as it is, so that nothing jumps."""

    x: list[float]
    y: list[float]
    rows: frozenset[int]
    complete: int
    last_row: int


def available(space: Workspace) -> bool:
    """Tell whether the model is a target against one number or date."""
    features, frame = space.model.features, space.dataset.table.frame
    is_single = space.model.target is not None and len(features) == 1
    return is_single and kind_of(frame[features[0]]) in ("number", "date")


def chart(
    space: Workspace, traces: Sequence[Trace], *, key: str, alt: str, height: int = 340
) -> None:
    """Draw the points over `traces`. Call it in an `st.fragment` that also computes the traces.

    A drag reruns only that fragment, and the end of any gesture reruns the page.
    """
    view, data = _view(space), space.dataset
    x, y = (data.all_rows[name] for name in _pair(space))
    rows = view.rows.union(range(view.last_row + 1, len(x) + 1)) - data.excluded
    shown = _placed(x, y, sorted(rows)).sort_values("x", kind="stable")
    gone = _placed(x, y, sorted(data.excluded)[:MOST_HANDLES])
    crosses = figures.points(gone["x"], gone["y"], figures.QUIET, _("Excluded"), symbol="x")
    drawn = figures.figure(
        # Plotly draws no axes without a trace.
        [*traces, crosses | {"showlegend": not gone.empty}],
        column_axis(space.label(str(x.name)), x, range=view.x),
        column_axis(space.label(str(y.name)), y, range=view.y),
    )
    keys = _(
        "Arrow keys move a point, Page Up and Page Down go to its neighbours, Enter adds one "
        "beside it, and Delete removes it."
    )
    receive = partial(_receive, space)
    handles = _handles(shown, x)
    charts.show(
        drawn, key=key, alt=f"{alt} {keys}", height=height, handles=handles, receive=receive
    )
    hint = _("Drag a point, click to add one, or double-click one to remove it.")
    st.caption(f"{hint} {figures.sample_note(len(view.rows), view.complete)}", help=keys)
    charts.keep_address(space, f"address-{key}")


def curve(space: Workspace, fit: Fit) -> tuple[Vector, Vector]:
    """Return a fit's line from one side of the chart to the other, as x and y for a trace."""
    [feature] = fit.design.features
    low, high = (figures.from_axis(feature, end) for end in _view(space).x)
    x = np.linspace(low, high, CURVE_POINTS)
    y = fit.design.offset + fit.design.encode([x]) @ fit.solution.working
    return figures.on_axis(feature, x), y


def _pair(space: Workspace) -> tuple[str, str]:
    return space.model.features[0], str(space.model.target)


def _placed(x: pd.Series, y: pd.Series, rows: list[int]) -> pd.DataFrame:
    return pd.DataFrame({"x": positions(x[rows]), "y": positions(y[rows])}, rows).dropna()


def _view(space: Workspace) -> View:
    def frame_the_points() -> View:
        frame = space.dataset.frame
        x, y = (positions(frame[name]) for name in _pair(space))
        complete = (np.abs(x) < FARTHEST) & (np.abs(y) < FARTHEST)
        x, y, rows = x[complete], y[complete], frame.index[complete]
        x_range, y_range = (figures.span(v if len(v) else [0, 10], ROOM) for v in (x, y))
        shown = frozenset(rows[figures.sample_rows([x, y], MOST_HANDLES)].tolist())
        return View(x_range, y_range, shown, len(rows), len(space.dataset.all_rows))

    return space.derived("points", None, frame_the_points)


def _handles(shown: pd.DataFrame, column: pd.Series) -> list[dict[str, Any]]:
    def written(x: float) -> str:
        return str(np.datetime64(round(x), "ms"))[:10] if is_date else figure(x)

    is_date = kind_of(column) == "date"
    # Handles lie over the line, which must show through a crowd of them.
    radius, opacity = (6, 0.85) if len(shown) <= FEW_HANDLES else (3, 0.45)
    look = {"colour": f"{figures.DATA}{round(255 * opacity):02x}", "radius": radius}
    return [
        {"id": row, "x": x, "y": y, **look}
        | {"label": _("Row {row}: {x}, {y}", row=row, x=written(x), y=figure(y))}
        for row, x, y in shown.itertuples()
    ]


def _receive(space: Workspace, message: charts.Message) -> None:
    if not available(space):
        return
    view, gestures = _view(space), list(message.get("set", {}).values())
    for gesture in gestures:
        if edit := _edit(space, view, gesture):
            space.edit(edit)
    space.derived("points", None, lambda: view)
    if gestures and "move" not in gestures[-1]:
        st.rerun()


def _edit(space: Workspace, view: View, gesture: charts.Message) -> Edit | None:
    frame = space.dataset.all_rows
    feature, target = _pair(space)
    cell: Callable[[float], Any] = float
    if kind_of(frame[feature]) == "date":
        cell = partial(_date, days=(view.x[1] - view.x[0]) / figures.DAY_MS)
    match gesture:
        case {"remove": int(row)} if row in frame.index:
            return Edit(exclude=frozenset({row}))
        case {"move": {"id": int(row), "x": x, "y": y, "gesture": str(name)}} if row in frame.index:
            pass
        case {"click": {"x": x, "y": y}}:
            row, name = len(frame) + 1, ""
        case _:
            return None
    if not all(isinstance(value, int | float) and math.isfinite(value) for value in (x, y)):
        return None
    return Edit({(row, feature): cell(x), (row, target): float(y)}, gesture=name)


def _date(position: float, days: float) -> pd.Timestamp:
    """On a chart of months or years, the time of day is noise."""
    within = min(max(round(position), FIRST_DATE), LAST_DATE)
    return pd.Timestamp(np.datetime64(within, "ms")).round("D" if days > 30 else "s")
