"""The parts of the Analyze page."""

import pandas as pd
import streamlit as st

from linreg import Fit
from pages.ui import charts, session
from pages.ui.analysis import controls, normal, tables, words
from pages.ui.analysis.panels import Panel
from pages.ui.text import _, markdown, say, term_names
from pages.ui.workspace import Workspace

ROWS_IN_VIEW = 7


def summary(paragraph: str, effects: list[str]) -> None:
    st.markdown("\n- ".join(map(markdown, [paragraph, *effects])))


def findings(space: Workspace, fit: Fit) -> None:
    if all_clear := words.all_clear(fit):
        st.caption(markdown(all_clear))
    for finding in fit.findings:
        row = st.container(border=True, horizontal=True, vertical_alignment="center", gap="xsmall")
        headline, detail = markdown(say(finding.headline)), markdown(say(finding.detail))
        row.markdown(f":red[:material/warning:] **{headline}** {detail}", width="content")
        for at, action in enumerate(finding.actions):
            row.button(
                markdown(say(action.label)),
                key=f"{finding.kind}-{at}",
                on_click=session.attempt,
                args=(controls.act, space, action),
            )


def chart(panel: Panel, height: int) -> None:
    charts.show(panel.figure, key=panel.key, alt=f"{panel.title}. {panel.caption}", height=height)
    st.caption(markdown(panel.caption))


def checks(panels: list[Panel]) -> None:
    """Lay the panels out in rows of three, or two by two."""
    across = 2 if len(panels) % 2 == 0 else 3
    for start in range(0, len(panels), across):
        for place, panel in zip(st.columns(across), panels[start:], strict=False):
            with place:
                st.markdown(f"**{markdown(panel.title)}**")
                chart(panel, 280)


def numbers(fit: Fit, statistics: list[tables.Statistic], coefficients: pd.DataFrame) -> None:
    with st.container(horizontal=True, gap="small", key="statistics"):
        for name, value, meaning in statistics:
            st.metric(markdown(name), markdown(value), help=markdown(meaning), width="content")
    right = dict.fromkeys(coefficients.columns, st.column_config.TextColumn(alignment="right"))
    st.dataframe(
        coefficients,
        hide_index=True,
        width="stretch" if fit.inference else "content",
        height="content" if len(coefficients) <= ROWS_IN_VIEW else 35 * (ROWS_IN_VIEW + 1) + 18,
        column_config=right | {coefficients.columns[0]: st.column_config.TextColumn(pinned=True)},
    )
    if remarks := [*words.conventions(fit), *map(say, fit.notes)]:
        st.caption(markdown(" ".join(remarks)))


def normal_equations(fit: Fit) -> None:
    with st.expander(_("The normal equations")):
        st.markdown(
            markdown(
                _(
                    "At the bottom of the bowl the gradient is zero, which gives XᵀX·β = Xᵀy. It "
                    "has one solution as long as no column of X repeats the others (full rank)."
                )
            )
        )
        if len(fit.design.terms) > normal.MOST_TERMS:
            count = len(fit.design.terms)
            st.caption(_("With {count} terms, the numbers are too many to read.", count=count))
            return
        st.caption(markdown(_("The columns of X: {terms}.", terms=term_names(fit.design))))
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            for formula in normal.normal_equations(fit.design):
                st.latex(formula, width="content")
