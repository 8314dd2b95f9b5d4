"""Predict: apply the exact fit to new values."""

import streamlit as st

from pages.ui import charts, shell
from pages.ui.analysis import controls
from pages.ui.figures import analysis, prediction, sample_note
from pages.ui.predict import one_row, predicting
from pages.ui.text import markdown, say

space = shell.open_page()
with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    controls.fit_options(space)
    controls.exclusions(space)
fit = controls.exact_fit(space)

left, right = st.columns([6, 5], gap="large")
with left:
    typed = one_row.values(space, fit.design)
    shell.show_warnings()
    one_row.inputs(space, fit.design, typed)
    result = fit.predict(one_row.as_row(fit.design, typed), words=say).iloc[0]
    if result["note"]:
        st.warning(markdown(result["note"]))
    else:
        headline = predicting.answer(fit, typed, result)
        run = predicting.descent(space, typed)
        rows = space.derived("drawn-rows", fit, lambda: analysis.Rows.of(fit))
        chart = prediction.marked(fit, rows, typed, result, run)
        charts.show(chart, key="prediction", alt=headline, height=350)
        if sampled := sample_note(len(rows.drawn), fit.rows_used):
            st.caption(sampled)
with right:
    predicting.many_rows(space, fit)
