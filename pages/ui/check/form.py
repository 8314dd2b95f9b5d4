"""What the learner ran, and what they got."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from linreg.descent import Settings, run_descent
from linreg.descent.mistakes import typed_number
from linreg.descent.theory import good_rate
from pages.ui import dataset, links, session
from pages.ui.experiments import EXPERIMENTS
from pages.ui.text import CONVENTIONS, _, markdown
from pages.ui.workspace import Workspace


@dataclass(frozen=True)
class Report:
    settings: Settings
    got: dict[str, str]


def _is_entered(space: Workspace) -> bool:
    return "got_w" in space.view and "got_b" in space.view


def invitation(space: Workspace) -> str:
    ask = _("Wrote your own descent for this data? Enter what you ran and what it printed.")
    if _is_entered(space):
        return ask
    if space.is_tutorial:
        return f"{ask} {_('Until then, these are the numbers that the tutorial published.')}"
    return f"{ask} {_('Until then, this is an example from correct code.')}"


def current(space: Workspace) -> Report:
    """Return what was entered or, before that, an example."""
    settings = space.settings.plain(standardize=False)
    if _is_entered(space):
        return Report(settings, {key: space.view[key] for key in ("got_w", "got_b")})
    if space.is_tutorial:
        return Report(EXPERIMENTS["tutorial"].settings, {"got_w": "2.40", "got_b": "36.96"})
    problem = space.problem(settings)
    settings = replace(settings, alpha=good_rate(problem, settings), iterations=1_000)
    b, w = run_descent(problem, settings).coefficient_values[-1]
    return Report(settings, {"got_w": f"{w:.6g}", "got_b": f"{b:.6g}"})


def show(space: Workspace, report: Report) -> None:
    def change(key: str, text: str) -> None:
        settings, got = report.settings, dict(report.got)
        if key in got:
            typed_number(key[-1], text)
            got[key] = text
        else:
            settings = links.with_setting(space, settings, key, text)
        space.settings = settings
        space.view |= got

    values = links.settings_keys(report.settings) | report.got

    def bound(key: str) -> dict[str, Any]:
        return session.bind(f"check-{key}", values[key], partial(change, key))

    ran = {
        "alpha": _("Learning rate"),
        "iterations": _("Iterations"),
        "w": _("Initial w"),
        "b": _("Initial b"),
    }
    with st.container(horizontal=True, gap="xsmall"):
        for key, label in ran.items():
            st.text_input(label, width=115, **bound(key))
        st.selectbox(
            _("Loss convention"),
            CONVENTIONS,
            format_func=CONVENTIONS.__getitem__,
            width=235,
            **bound("convention"),
        )
        for key, label in {"got_w": _("The w you got"), "got_b": _("The b you got")}.items():
            st.text_input(label, width=175, **bound(key))


def offer_a_line(space: Workspace) -> None:
    st.info(_("Checking code needs a line y = w·x + b: one feature, degree 1 and an intercept."))
    design = space.design()
    numeric = [feature.kind != "category" for feature in design.features]
    with st.container(horizontal=True):
        if any(numeric):
            name = space.model.features[numeric.index(True)]
            line = dataset.Model(space.model.target, (name,))
            label = _("Use a line on {column}", column=space.label(name))
            st.button(markdown(label), on_click=space.choose, args=(line,))
        tutorial = dataset.sample("step-bonus")
        st.button(_("Use the tutorial's data"), on_click=space.open, args=(tutorial,))
