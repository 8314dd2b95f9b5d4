"""The target against each feature. With one feature, the exact line follows the points."""

from functools import partial

import streamlit as st

from linreg import InputError
from linreg.digits import figure
from pages.ui import charts, figures, points, text
from pages.ui.figures.data import against
from pages.ui.text import _, markdown, say
from pages.ui.workspace import Workspace

PER_PAGE, PER_ROW, MOST_NOTES = 6, 3, 3


def show(space: Workspace) -> None:
    if points.available(space):
        _with_line(space)
        return
    with st.container():
        _describe_fit(space)
    if space.model.target and space.model.features:
        _each_feature(space, space.model.target)


def _describe_fit(space: Workspace) -> bool:
    """Write the exact fit or why there is none. Tell whether there is one."""
    try:
        with st.spinner(_("Fitting…")):
            fit = space.fit()
    except InputError as error:
        st.error(markdown(say(error.note)))
        return False
    line = text.equation(fit.design, fit.solution.coefficients)
    share = "" if fit.r_squared is None else f" · R² = {figure(fit.r_squared)}"
    # The receipt has already accounted for rows with missing values.
    dropped = fit.design.notes[fit.rows_used < len(space.dataset.frame) :]
    notes = " ".join(map(say, dropped[:MOST_NOTES])) + (" …" if dropped[MOST_NOTES:] else "")
    st.markdown(f"**{markdown(line)}**{share}  \n{markdown(notes)}")
    return True


@st.fragment
def _with_line(space: Workspace) -> None:
    traces = []
    with st.container(key="exact-line"):
        if _describe_fit(space):
            name = text.loss_names()[space.settings.loss]
            line = points.curve(space, space.fit())
            traces.append(figures.line(*line, figures.EXACT, name, hoverinfo="skip"))
    alt = _alt(space, space.model.features[0])
    points.chart(space, traces, key="points", alt=alt, height=400)


def _alt(space: Workspace, feature: str) -> str:
    return _("{y} against {x}.", y=space.label(str(space.model.target)), x=space.label(feature))


@st.fragment
def _each_feature(space: Workspace, target: str) -> None:
    frame, features = space.dataset.frame, space.model.features
    grid, pages = st.container(), -(-len(features) // PER_PAGE)
    page = st.pagination(pages, key=f"plots-{pages}") if pages > 1 else 1
    shown = features[(page - 1) * PER_PAGE : page * PER_PAGE]
    y, across = frame[target].rename(space.label(target)), min(len(features), PER_ROW)
    height, note = 340 if len(features) <= PER_ROW else 215, ""
    with grid, st.spinner(_("Drawing…")):
        for at, name in enumerate(shown):
            if at % across == 0:
                places = st.columns(across)
            x = frame[name].rename(space.label(name))
            drawn, *counts = space.derived(
                ("plot", at), (name, text.language()), partial(against, x, y)
            )
            note = note or figures.sample_note(*counts)
            with places[at % across]:
                charts.show(drawn, key=f"plot-{at}", alt=_alt(space, name), height=height)
    if note:
        st.caption(note)
