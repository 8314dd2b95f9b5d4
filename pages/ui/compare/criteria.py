"""The exact lines of the three criteria, each scored by all three measures."""

from functools import partial

import numpy as np
import streamlit as st

from linreg.digits import figure
from linreg.fitting import Fit, fit_design
from linreg.losses import LOSSES
from pages.ui import charts, figures, points, shell, tables
from pages.ui.compare.result import Result
from pages.ui.text import _, equation, loss_names
from pages.ui.workspace import Workspace

STYLES = {
    "squared": (figures.EXACT, "solid"),
    "absolute": (figures.SERIES[2], "dash"),
    "minimax": (figures.SERIES[3], "dashdot"),
}


def view(space: Workspace) -> Result:
    return Result(
        _("Each line is the best by its own measure."),
        _("An outlier hardly moves least absolute, pulls least squares, and rules minimax."),
        below=partial(_editable, space),
    )


def _editable(space: Workspace) -> None:
    with shell.refusals():
        _lines(space)
    if space.dataset.edits:
        st.button(_("Undo the last edit"), on_click=_undo, args=(space,))


def _undo(space: Workspace) -> None:
    space.revise(space.dataset.undone())
    # The toolbar, outside this fragment, says whether the table is edited.
    st.rerun()


def _error_sizes(fits: dict[str, Fit]) -> None:
    shares = np.linspace(0, 1, 101)
    traces = []
    for loss, (colour, dash) in STYLES.items():
        sizes = np.quantile(fits[loss].residuals.abs(), shares)
        traces.append(figures.line(shares, sizes, colour, loss_names()[loss], dash=dash))
    axes = figures.axis(_("Share of rows"), tickformat=".0%"), figures.axis(_("Error at most"))
    alt = _("Each fit's errors, from the smallest to the largest. The table scores them.")
    charts.show(figures.figure(traces, *axes), key="error-sizes", alt=alt)


def _lines(space: Workspace) -> None:
    design, names = space.design(), loss_names()
    with st.spinner(_("Running…")):
        fits = {loss: fit_design(design, loss) for loss in LOSSES}
    if points.available(space):
        traces = [
            figures.line(*points.curve(space, fits[loss]), colour, names[loss], dash=dash)
            for loss, (colour, dash) in STYLES.items()
        ]
        alt = _("The three exact lines through the data. The table scores them.")
        points.chart(space, traces, key="criteria", alt=alt)
    else:
        _error_sizes(fits)
    rows = []
    for loss, fit in fits.items():
        errors = fit.residuals.to_numpy()
        scores = {name: float(measure.value(errors)) for name, measure in LOSSES.items()}
        scores["squared"] *= 2
        best = _("best")
        cells = [figure(s) + f" ({best})" * (name == loss) for name, s in scores.items()]
        rows.append([names[loss], *cells, equation(design, fit.solution.coefficients)])
    head = [_("Criterion"), _("Mean squared error"), _("Mean absolute error"), _("Largest error")]
    caption = _("Each line scored by all three measures")
    tables.show(tables.Table([*head, _("Exact fit")], rows, caption))
