"""Compare: which rate, optimizer, criterion or method is better here?"""

import streamlit as st

from pages.ui import shell
from pages.ui.compare import board, criteria, degrees, methods, runs, sweep
from pages.ui.text import _

space = shell.open_page()
views = {
    "rates": (_("Rates"), runs.rates),
    "sweep": (_("Sweep of α"), sweep.view),
    "scaling": (_("Raw or standardized"), runs.scaling),
    "optimizers": (_("Optimizers"), runs.optimizers),
    "batches": (_("Batch sizes"), runs.batches),
    "pinned": (_("Pinned runs"), runs.pinned),
    "criteria": (_("Three criteria"), criteria.view),
    "methods": (_("Ways to find the line"), methods.view),
    "degrees": (_("Degree"), degrees.view),
}
st.fragment(board.show)(space, views)
