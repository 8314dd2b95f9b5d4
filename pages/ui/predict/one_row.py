"""The typed row on Predict. It lives in the link key `at`: numbers, days and level positions."""

import math
from datetime import date, datetime
from functools import partial

import pandas as pd
import streamlit as st

from linreg import Note
from linreg.design import Design, Feature
from linreg.design.features import DAY
from pages.ui import links, session
from pages.ui.text import _, markdown
from pages.ui.workspace import Workspace

IN_VIEW, WIDTH = 8, 172
EARLIEST, LATEST = pd.Timestamp("1700-01-01"), pd.Timestamp("2250-01-01")


def values(space: Workspace, design: Design) -> list[float]:
    """Return the typed value of each feature, or typical ones until any is typed."""
    # Days and level positions mean something else once the first date or the levels change.
    meaning = (
        space.model.features,
        [(feature.origin, feature.levels) for feature in design.features],
    )
    if st.session_state.setdefault("typed-for", meaning) != meaning:
        st.session_state["typed-for"] = meaning
        space.view.pop("at", None)
    if "at" in space.view:
        try:
            typed = [float(part) for part in space.view["at"].split(",")]
            if all(_allows(*pair) for pair in zip(design.features, typed, strict=True)):
                return typed
        except ValueError:
            pass
        del space.view["at"]
        why = Note("It needs one value for each feature.")
        session.warn(links.unused("at", why))
    return space.derived("typical", design, partial(_typical_row, design))


def as_row(design: Design, typed: list[float]) -> pd.DataFrame:
    cells = zip(design.features, typed, strict=True)
    return pd.DataFrame([{feature.name: _cell(feature, value) for feature, value in cells}])


def inputs(space: Workspace, design: Design, typed: list[float]) -> None:
    """Draw a box for each feature that the fit uses."""
    used = list(design.groups)
    rows = [(st.container(horizontal=True), used[:IN_VIEW])]
    if len(used) > IN_VIEW:
        more = st.expander(_("More features"), key="more-features", on_change="rerun")
        rows.append((more.container(horizontal=True), used[IN_VIEW:] if more.open else []))
    for row, positions in rows:
        with row:
            for at in positions:
                _input(space, design, typed, at)


def _input(space: Workspace, design: Design, typed: list[float], at: int) -> None:
    feature, value = design.features[at], typed[at]
    label, key = markdown(feature.name), f"at-{feature.kind}-{at}"

    def change(new: float | date | None) -> None:
        if isinstance(new, date):
            new = (pd.Timestamp(new) - feature.date(0)) / DAY
        if new is not None:
            space.view["at"] = links.written((*typed[:at], float(new), *typed[at + 1 :]))

    if feature.levels:
        levels = range(len(feature.levels))
        bound = session.bind(key, int(value), change)
        st.selectbox(label, levels, format_func=feature.levels.__getitem__, width=WIDTH, **bound)
    elif feature.origin is None:
        bound = session.bind(key, value, change)
        st.number_input(label, step=_step(feature), format="%.15g", width=WIDTH, **bound)
    else:
        moment: datetime = feature.date(value).round("s").to_pydatetime()
        first, last = (end.to_pydatetime() for end in _date_limits(feature))
        if _has_times(design, at):
            bound = session.bind(f"{key}-time", moment, change)
            st.datetime_input(label, min_value=first, max_value=last, width=WIDTH + 40, **bound)
        else:
            bound = session.bind(key, moment.date(), change)
            st.date_input(label, min_value=first, max_value=last, width=WIDTH, **bound)


def _has_times(design: Design, at: int) -> bool:
    start = design.features[at].date(0)
    return start != start.normalize() or bool((design.values[at] % 1).any())


def _date_limits(feature: Feature) -> tuple[pd.Timestamp, pd.Timestamp]:
    return min(EARLIEST, feature.date(0)), max(LATEST, feature.date(feature.high))


def _allows(feature: Feature, value: float) -> bool:
    if feature.levels:
        return value in range(len(feature.levels))
    if feature.origin is None:
        return math.isfinite(value)
    first, last = feature.values(pd.Series(_date_limits(feature)))
    return bool(first <= value <= last)


def _cell(feature: Feature, value: float) -> object:
    if feature.levels:
        return feature.levels[int(value)]
    return value if feature.origin is None else feature.date(value)


def _step(feature: Feature) -> float:
    """Return a power of ten that crosses the feature's range in 10 to 100 steps."""
    return float(10 ** (math.floor(math.log10(feature.high - feature.low or 10)) - 1))


def _typical_row(design: Design) -> list[float]:
    """Return each category's commonest level and each number's median, to a readable precision."""
    row = []
    for feature, column in zip(design.features, map(pd.Series, design.values), strict=True):
        if feature.levels:
            row.append(float(column.mode()[0]))
            continue
        middle = float(column.quantile(0.5, interpolation="lower"))
        rounded = round(middle, 1 - round(math.log10(_step(feature))))
        usable = feature.origin is None and feature.low <= rounded <= feature.high
        row.append(rounded if usable else middle)
    return row
