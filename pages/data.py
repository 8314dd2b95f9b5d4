"""Data: what is in my table, and how was it read?"""

import streamlit as st

from pages.ui import shell, toolbar
from pages.ui.data import editor, overrides, plots, receipt, sources
from pages.ui.text import _

space = shell.open_page()
data, may_choose = space.dataset, "data" not in space.hidden
st.html(shell.HERE / "data" / "page.css")

with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
    receipt.show_counts(space)
    with st.container(horizontal=True, gap="xsmall", width="content"):
        if may_choose:
            sources.paste_box()
        editor.history_buttons(space)
        shell.download_button(_("Download"), "cleaned.csv", lambda: data.frame.to_csv(index=False))

with st.container():
    receipt.show_about(space)
    overrides.show_undecided(space)
    if data.raw:
        receipt.show_notes(space)
        overrides.show(space)

# A narrow table fits beside its chart.
if len(data.table.frame.columns) <= 2:
    left, middle, below = st.columns([2.5, 4.6, 2.9], gap="medium")
else:
    (left, middle), below = st.columns([2.5, 7.5], gap="medium"), st.container()

with left:
    if data.recipe and may_choose:
        sources.generator(space, data.recipe)
    if may_choose:
        toolbar.model_controls(space, "page")
    if not data.raw:
        overrides.show(space)
        receipt.show_notes(space)
with middle, st.container(key="plots"):
    plots.show(space)
with below:
    editor.show(space)
