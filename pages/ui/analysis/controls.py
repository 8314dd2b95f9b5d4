"""The choices that Analyze and Predict share, and the actions that findings offer."""

from dataclasses import replace
from functools import partial
from operator import setitem

import streamlit as st

from linreg import Fit, Note
from linreg.findings import Action
from linreg.fitting import fit_design
from pages.ui import links, session
from pages.ui.dataset import Edit
from pages.ui.text import _, loss_names, markdown
from pages.ui.workspace import Workspace

# The values of the link keys `level` and `errors`. The first of each is the usual one.
CHOICES = {"level": ("95", "80", "90", "99"), "errors": ("classical", "hc3")}


def chosen(space: Workspace, key: str) -> str:
    value = space.view.get(key, CHOICES[key][0])
    if value not in CHOICES[key]:
        del space.view[key]
        why = Note("Choose one of: {choices}.", choices=sorted(CHOICES[key]))
        session.warn(links.unused(key, why))
        return CHOICES[key][0]
    return value


def exact_fit(space: Workspace) -> Fit:
    """Return the exact fit, with the chosen kind of interval."""
    plain, robust = space.fit(), chosen(space, "errors") == "hc3"
    confidence = int(chosen(space, "level")) / 100
    if (robust, confidence) == (plain.robust, plain.confidence):
        return plain
    make = partial(fit_design, plain.design, plain.loss, robust=robust, confidence=confidence)
    return space.derived("intervals", (plain, robust, confidence), make)


def fit_options(space: Workspace) -> None:
    names = loss_names()
    st.segmented_control(
        _("Criterion"),
        names,
        format_func=names.__getitem__,
        required=True,
        label_visibility="collapsed",
        **session.bind("criterion", space.settings.loss, lambda loss: space.adjust(loss=loss)),
    )
    level, errors = chosen(space, "level"), chosen(space, "errors")
    with st.popover(_("Intervals"), disabled=space.settings.loss != "squared"):
        st.segmented_control(
            _("Confidence"),
            sorted(CHOICES["level"]),
            format_func="{}%".format,
            required=True,
            **session.bind("level", level, partial(setitem, space.view, "level")),
        )
        kinds = {"classical": _("Classical"), "hc3": _("Robust (HC3), for uneven scatter")}
        st.radio(
            _("Standard errors"),
            kinds,
            format_func=kinds.__getitem__,
            **session.bind("errors", errors, partial(setitem, space.view, "errors")),
        )


def exclusions(space: Workspace) -> None:
    """Name the rows that were excluded by hand, and offer them back."""
    if rows := space.dataset.excluded:
        st.caption(
            markdown(_("Excluded by hand, by row number: {rows}.", rows=sorted(rows))),
            width="content",
        )
        st.button(
            _("Put them back"), type="tertiary", on_click=space.edit, args=[Edit(include=rows)]
        )


def act(space: Workspace, action: Action) -> None:
    model = space.model
    if action.exclude:
        space.edit(Edit(exclude=frozenset(int(str(row)) for row in action.exclude)))
    elif action.loss:
        space.adjust(loss=action.loss)
    elif action.robust:
        space.view["errors"] = "hc3"
    else:
        features = tuple(name for name in model.features if space.label(name) != action.drop)
        degree, intercept = action.degree or model.degree, action.intercept or model.intercept
        space.choose(replace(model, features=features, degree=degree, intercept=intercept))
