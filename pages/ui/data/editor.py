"""A window on the table, in which cells are edited and rows are added or excluded."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from weakref import ReferenceType, ref

import numpy as np
import pandas as pd
import streamlit as st

from linreg.reading import Table, kind_of
from pages.ui import session
from pages.ui.data import receipt
from pages.ui.data.overrides import kind_names
from pages.ui.dataset import Dataset, Edit
from pages.ui.text import _
from pages.ui.workspace import Workspace

ROWS, COLUMNS, SPARE_ROWS, CONTEXT_ROWS = 500, 40, 10, 4


@dataclass(frozen=True)
class Window:
    """Where the visitor is looking in one table."""

    table: ReferenceType[Table]
    row: int = 1
    column: int = 0
    only_unused: bool = False


def history_buttons(space: Workspace) -> None:
    def undo() -> None:
        space.revise(space.dataset.undone())

    data, reset = space.dataset, partial(space.edit, Edit(resets=True))
    st.button(_("Undo"), icon=":material/undo:", key="undo", on_click=undo, disabled=not data.edits)
    st.button(_("Reset"), key="reset-edits", on_click=reset, disabled=not data.standing_edits)


def show(space: Workspace) -> None:
    data = space.dataset
    window = st.session_state.get("window")
    if window is None or window.table() is not data.table:
        window = Window(ref(data.table))
    window = replace(window, row=min(window.row, len(data.all_rows)))
    names = list(data.all_rows.columns[window.column : window.column + COLUMNS])
    rows = _rows(space, window)
    _grid(space, rows, names)
    _navigation(space, window, rows)


def _rows(space: Workspace, window: Window) -> pd.Index:
    """Return the rows on show. Blank ones follow the last, and typing in one adds it."""
    if window.only_unused:
        unused = np.flatnonzero(receipt.account(space).unused) + 1
        return pd.Index(unused[unused >= window.row][:ROWS])
    count = len(space.dataset.all_rows)
    # The grid loses its place when its length changes, so it grows only when it is full.
    end = count + SPARE_ROWS - (count - len(space.dataset.table.frame)) % SPARE_ROWS
    return pd.RangeIndex(window.row, min(window.row + ROWS, end + 1))


def _navigation(space: Workspace, window: Window, rows: pd.Index) -> None:
    def move(**changes: Any) -> None:
        st.session_state["window"] = replace(window, **changes)

    count, width = space.dataset.all_rows.shape
    with st.container(horizontal=True, vertical_alignment="bottom"):
        to_end = partial(move, row=max(count - CONTEXT_ROWS + 1, 1), only_unused=False)
        st.button(_("Add rows"), icon=":material/add:", key="add-rows", on_click=to_end)
        if count > ROWS or window.row > 1:
            bound = session.bind("first-row", window.row, lambda row: move(row=row))
            st.number_input(_("From row"), 1, count, step=min(ROWS, count), width=150, **bound)
        if window.row > 1:
            st.button(_("Top"), key="to-top", on_click=partial(move, row=1))
        if width > COLUMNS:
            st.selectbox(
                _("Columns"),
                range(0, width, COLUMNS),
                format_func=lambda at: f"{at + 1}–{min(at + COLUMNS, width)}",
                width=150,
                **session.bind("first-column", window.column, lambda at: move(column=at)),
            )
        if window.only_unused or receipt.account(space).unused.any():
            bound = session.bind(
                "unused", window.only_unused, lambda on: move(only_unused=on, row=1)
            )
            st.toggle(_("Only rows left out"), **bound)
    hint = _(
        "Type in a cell to change it, or in a blank row to add one. Untick a row to exclude it."
    )
    if len(rows) == ROWS:
        hint += " " + _("The table shows {count:,} rows at a time.", count=ROWS)
    st.caption(hint)


def _grid(space: Workspace, rows: pd.Index, names: list[str]) -> None:
    data = space.dataset
    cells = data.all_rows[names].reindex(rows)
    # Columns go by position, because a name may clash with ours or with one that Streamlit keeps.
    shown = {"use": pd.Series((rows <= len(data.all_rows)) & ~rows.isin(data.excluded), rows)}
    config = {
        "_index": st.column_config.NumberColumn(_("Row"), disabled=True, format="%d"),
        "use": st.column_config.CheckboxColumn(_("Use"), width=55),
    }
    if data.has_lines:
        lines = data.table.lines
        shown["line"] = pd.Series(
            {row: lines[row - 1] for row in rows[rows <= len(lines)]}, rows, float
        )
        config["line"] = st.column_config.NumberColumn(_("Line"), disabled=True, format="%d")
    for at, name in enumerate(names):
        shown[f"c{at}"], config[f"c{at}"] = _column(space.label(name), cells[name])

    # The grid lays what was typed in it over the table. After an undo it must start afresh.
    count = st.session_state.get("grid-count", 0)
    if _typed(data, rows, names, f"grid-{count}") != Edit():
        count = st.session_state["grid-count"] = count + 1
    key = f"grid-{count}"

    def take() -> None:
        if (edit := _typed(space.dataset, rows, names, key)) != Edit():
            space.edit(edit)

    st.data_editor(
        pd.DataFrame(shown),
        column_config=config,
        hide_index=False,
        height=400,
        row_height=28,
        placeholder="",
        alt=_("The table"),
        key=key,
        on_change=take,
    )


def _column(label: str, cells: pd.Series) -> tuple[pd.Series, Any]:
    kind, columns = kind_of(cells), st.column_config
    about = kind_names()[kind]
    if kind == "number":
        return cells.astype(float), columns.NumberColumn(label, help=about, format="%.15g")
    if kind != "date":
        return cells.astype("str"), columns.TextColumn(label, help=about)
    has_times = (cells.dropna().dt.normalize() != cells.dropna()).any()
    return cells, (columns.DatetimeColumn if has_times else columns.DateColumn)(label, help=about)


def _typed(data: Dataset, rows: pd.Index, names: list[str], key: str) -> Edit:
    """Return how the grid differs from the table."""
    frame, cells, ticks = data.all_rows, {}, {}
    columns = {f"c{at}": name for at, name in enumerate(names)}
    for at, changes in st.session_state.get(key, {}).get("edited_rows", {}).items():
        if int(at) >= len(rows):
            continue
        row = int(rows[int(at)])
        for column, typed in changes.items():
            if column in columns:
                name = columns[column]
                value = _value(typed, kind_of(frame[name]))
                old = frame.at[row, name] if row in frame.index else None
                if value != (None if pd.isna(old) else old):
                    cells[row, name] = value
            elif column == "use" and row in frame.index:
                ticks[row] = bool(typed)
    exclude = frozenset(row for row, used in ticks.items() if not used) - data.excluded
    include = frozenset(row for row, used in ticks.items() if used) & data.excluded
    return Edit(cells, exclude, include)


def _value(typed: Any, kind: str) -> Any:
    """Return a typed cell in its column's type. Whatever does not fit is missing, as in a file."""
    if typed is None:
        return None
    if kind == "number":
        number = float(pd.to_numeric(typed, errors="coerce"))
        return number if math.isfinite(number) else None
    if kind == "date":
        moment = pd.to_datetime(str(typed), errors="coerce", utc=True, format="ISO8601")
        return None if pd.isna(moment) else moment.tz_localize(None)
    return str(typed).strip() or None
