"""The iterations that each learning rate needs."""

from dataclasses import replace
from functools import partial

import streamlit as st

from linreg import limits
from linreg.comparison import rate_sweep
from linreg.descent.theory import stable_limit
from linreg.digits import figure, round_up
from pages.ui import charts, session
from pages.ui.compare.result import Result
from pages.ui.compare.runs import chosen_scaling
from pages.ui.figures import comparison
from pages.ui.text import _
from pages.ui.workspace import Workspace


def view(space: Workspace) -> Result:
    if st.session_state.pop("open-in-train", False):
        st.switch_page("pages/train.py")
    base = chosen_scaling(space)
    problem = space.problem(base)
    needed = space.derived("sweep", (problem, base), lambda: rate_sweep(problem, base))
    if not needed:
        hint = _("No learning rate can finish on this bowl. Try standardizing.")
        return Result(below=partial(st.info, hint))

    def open_in_train(alpha: object) -> None:
        if isinstance(alpha, int | float) and alpha in needed:
            count = min(round_up(needed[alpha]), limits.ITERATIONS)
            space.settings = replace(base, alpha=alpha, iterations=count)
            st.session_state["open-in-train"] = True

    best, limit = min(needed, key=needed.__getitem__), stable_limit(problem, base) or 0
    answer = _(
        "{name} needs the fewest iterations: {count:,}.", name=f"α = {best:g}", count=needed[best]
    )
    lesson = _("Past α = {limit}, it diverges.", limit=figure(limit))
    labels = {a: _("α = {alpha:g}, needs {count:,}", alpha=a, count=n) for a, n in needed.items()}

    def choices() -> None:
        charts.show(
            comparison.sweep_figure(needed, limit),
            key="sweep",
            alt=f"{answer} {lesson}",
            height=400,
            receive=lambda message: open_in_train(message.get("pick")),
        )
        st.selectbox(
            _("Open in Train"),
            labels,
            format_func=labels.__getitem__,
            placeholder=_("Choose a learning rate"),
            width=320,
            **session.bind("swept", None, open_in_train),
        )

    return Result(answer, f"{lesson} {_('Choose a point to open it in Train.')}", below=choices)
