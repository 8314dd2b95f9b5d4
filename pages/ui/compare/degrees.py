"""Training error against leave-one-out error, as the degree grows."""

from dataclasses import replace

import numpy as np
import streamlit as st

from linreg import limits
from linreg.arrays import Matrix
from linreg.comparison import fits_by_degree
from linreg.digits import figure
from pages.ui import charts, figures, shell, tables
from pages.ui.figures import comparison
from pages.ui.text import _
from pages.ui.workspace import Workspace

# A higher degree must beat a lower one by this share, or the simpler model wins.
CLEARLY = 0.01


def _errors(space: Workspace) -> Matrix:
    errors = []
    with shell.progress() as progress:
        for fit in fits_by_degree(*space.columns(), intercept=space.model.intercept):
            errors.append([fit.rmse, np.nan if fit.loo_rmse is None else fit.loo_rmse])
            progress(len(errors) / limits.DEGREE)
    return np.array(errors).T


def show(space: Workspace) -> None:
    training, unseen = space.derived("degrees", None, lambda: _errors(space))
    degrees = np.arange(1.0, len(training) + 1)
    best = None
    if np.isfinite(unseen).any():
        best = int(degrees[unseen <= (1 + CLEARLY) * np.nanmin(unseen)][0])
        answer = _("Degree {degree} is the simplest that predicts new rows best.", degree=best)
    else:
        answer = _("There are too few different rows to test a fit on rows that it has not seen.")
    lesson = _(
        "Training error can only fall as the degree grows. Leave-one-out error predicts each row "
        "from the others, so it rises again once the curve follows noise."
    )
    shell.answer(answer, lesson)

    names = _("Training error"), _("Leave-one-out error")
    series = {names[0]: (degrees, training), names[1]: (degrees, unseen)}
    y_axis = figures.axis(_("Root mean square error"), type="log" if training.all() else "linear")
    x_axis = figures.axis(_("Degree"), dtick=1)
    chart, table = st.columns([3, 2], gap="large")
    with chart:
        drawn = comparison.series_figure(series, x_axis, y_axis, mode="lines+markers")
        charts.show(drawn, key="degrees", alt=answer, height=380)
    with table:
        rows = [list(map(figure, row)) for row in zip(degrees, training, unseen, strict=True)]
        tables.show([_("Degree"), *names], rows, _("Errors by degree"))
    if best not in (None, space.model.degree):
        model = replace(space.model, degree=best or 1)
        st.button(_("Use degree {degree}", degree=best), on_click=space.choose, args=(model,))
