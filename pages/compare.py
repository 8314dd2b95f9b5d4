"""Compare: which rate, optimizer, criterion or method is better here?"""

import streamlit as st

from pages.ui import charts, session, shell
from pages.ui.compare import criteria, degrees, methods, runs, sweep
from pages.ui.text import _

space = shell.open_page()
views = {
    "rates": (_("Rates"), runs.rates),
    "sweep": (_("Sweep of α"), sweep.show),
    "scaling": (_("Raw or standardized"), runs.scaling),
    "optimizers": (_("Optimizers"), runs.optimizers),
    "batches": (_("Batch sizes"), runs.batches),
    "pinned": (_("Pinned runs"), runs.pinned),
    "criteria": (_("Three criteria"), criteria.show),
    "methods": (_("Ways to find the line"), methods.show),
    "degrees": (_("Degree"), degrees.show),
}


@st.fragment
@shell.refusals()
def chosen_view() -> None:
    name = space.view.get("view", "")
    name = name if name in views else "pinned" if space.pinned else "rates"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.pills(
            _("What to compare"),
            views,
            format_func=lambda key: views[key][0],
            required=True,
            wrap=True,
            label_visibility="collapsed",
            **session.bind("compare-view", name, lambda key: space.view.update(view=key)),
        )
        if name in ("rates", "sweep", "optimizers", "batches"):
            runs.scaling_switch(space)
    charts.keep_address(space, "address-compare")
    views[name][1](space)


chosen_view()
