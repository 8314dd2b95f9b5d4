"""Data: what is in my table, and how was it read?"""

import streamlit as st

from pages.ui import shell, toolbar
from pages.ui.data import editor, overrides, plots, receipt, sources
from pages.ui.exports.sheets import csv_bytes
from pages.ui.text import _

space = shell.open_page()
data, may_choose = space.dataset, "data" not in space.hidden
st.html(shell.HERE / "data" / "page.css")

with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="counts"):
    receipt.show_counts(space)
    with st.container(horizontal=True, gap="xsmall", width="content"):
        if may_choose:
            sources.paste_box()
        editor.history_buttons(space)
        shell.download_button(_("Download"), "cleaned.csv", lambda: csv_bytes(space.dataset.frame))

with st.container():
    receipt.show_about(space)
    if data.raw:
        overrides.show_undecided(space)
        overrides.show_suspected_code(space)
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
    receipt.show_excluded(space)
with middle:
    plots.show(space)
with below:
    editor.show(space)
