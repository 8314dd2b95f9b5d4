"""Tables that do not come from a file: pasted ones, and generated ones."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from linreg import InputError, samples
from pages.ui import dataset as datasets
from pages.ui import session
from pages.ui.data import opening
from pages.ui.text import _
from pages.ui.workspace import Workspace


def paste_box() -> None:
    menu = st.popover(_("Paste"), icon=":material/content_paste:", key="paste", on_change="rerun")
    with menu, st.form("paste-form", clear_on_submit=True, border=False, width=420):
        st.text_area(
            _("Cells from a spreadsheet, or Python lists"),
            placeholder="x = [1, 2, 3, 4]\ny = [3, 5, 7, 10]",
            height=180,
            key="pasted",
        )
        use = partial(session.attempt, _open_pasted)
        st.form_submit_button(_("Use this table"), type="primary", key="use-pasted", on_click=use)


def _open_pasted() -> None:
    st.session_state["paste"] = False
    raw = st.session_state["pasted"].encode(errors="replace")
    limit = st.get_option("server.maxUploadSize")
    if not raw.strip():
        raise InputError("Nothing was pasted. Copy some cells, and paste them into the box.")
    if len(raw) > limit * 2**20:
        raise InputError("Pasted text is limited to {limit:,} MB. Paste fewer rows.", limit=limit)
    opening.read(opening.Request(_("Pasted table"), raw, {"encoding": "utf-8"}))


def generator(space: Workspace, recipe: samples.Recipe) -> None:
    is_edited = bool(space.dataset.standing_edits)

    def change(name: str, value: Any) -> None:
        data = datasets.generated(replace(recipe, **{name: value}))
        features = data.first_model() if name == "features" else space.model
        space.open(data, replace(space.model, target=features.target, features=features.features))

    def options(name: str) -> dict[str, Any]:
        low, high = samples.RANGES[name]
        bound = session.bind(f"recipe-{name}", getattr(recipe, name), partial(change, name))
        return bound | {"min_value": low, "max_value": high, "disabled": is_edited, "width": 140}

    with st.container(horizontal=True):
        st.slider(_("Noise"), step=0.1, format="%.1f", **options("noise"))
        st.slider(_("Curvature"), step=0.05, **options("curve"))
        st.slider(_("Outliers"), **options("outliers"))
        st.slider(_("Number of features"), **options("features"))
        st.number_input(_("Rows"), step=10, **options("size"))
        scales = _("Each feature is this many times larger than the one before.")
        st.number_input(_("Feature scale"), help=scales, **options("scale"))
        st.number_input(_("Seed"), **options("draw"))
    if is_edited:
        st.caption(_("A new recipe makes new rows. Reset your edits to change it."))
