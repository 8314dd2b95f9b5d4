"""Analyze: what is the best fit, and can I trust it?"""

import streamlit as st

from pages.ui import exports, shell
from pages.ui.analysis import controls, panels, sections, tables, words
from pages.ui.text import _, equation, language, markdown

space = shell.open_page()
options = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
with options:
    controls.fit_options(space)
    downloads = st.popover(_("Download"), icon=":material/download:")
    controls.exclusions(space)

shell.show_warnings()
fit = controls.exact_fit(space)
summary, statistics, coefficients, (fit_panel, *check_panels) = space.derived(
    "analysis",
    (fit, language()),
    lambda: (
        words.summary(fit),
        tables.statistics(fit),
        tables.coefficients(fit),
        panels.all_panels(fit),
    ),
)

st.subheader(markdown(equation(fit.design, fit.solution.coefficients, most=12)), anchor=False)
sections.summary(*summary)
sections.findings(space, fit)

left, right = st.columns([9, 10], gap="medium")
with left:
    sections.chart(fit_panel, 360)
with right:
    sections.numbers(fit, statistics, coefficients)
sections.checks(check_panels)
if fit.loss == "squared":
    sections.normal_equations(fit)

with downloads:
    exports.fit_downloads(space, fit)
