"""Training error against leave-one-out error, as the degree grows."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from linreg import limits
from linreg.arrays import Matrix
from linreg.comparison import fits_by_degree
from linreg.descent.loop import Progress
from linreg.digits import figure
from pages.ui import figures
from pages.ui.compare.result import Result, finished
from pages.ui.figures import comparison
from pages.ui.tables import Table
from pages.ui.text import _
from pages.ui.workspace import Workspace

# A higher degree must beat a lower one by this share, or the simpler model wins.
CLEARLY = 0.01


def _errors(x: pd.DataFrame, y: pd.Series, intercept: bool, progress: Progress) -> Matrix:
    errors = []
    for fit in fits_by_degree(x, y, intercept=intercept):
        errors.append([fit.rmse, np.nan if fit.loo_rmse is None else fit.loo_rmse])
        progress(len(errors) / limits.DEGREE)
    return np.array(errors).T


def view(space: Workspace) -> Result:
    work = partial(_errors, *space.columns(), space.model.intercept)
    training, unseen = finished(space, "degrees", None, work)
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

    names = _("Training error"), _("Leave-one-out error")
    series = {names[0]: (degrees, training), names[1]: (degrees, unseen)}
    y_axis = figures.axis(_("Root mean square error"), type="log" if training.all() else "linear")
    x_axis = figures.axis(_("Degree"), dtick=1)
    drawn = comparison.series_figure(series, x_axis, y_axis, mode="lines+markers")
    rows = [list(map(figure, row)) for row in zip(degrees, training, unseen, strict=True)]
    table = Table([_("Degree"), *names], rows, _("Errors by degree"))
    alt = _("Both errors by degree. The table gives their values.")
    return Result(answer, lesson, [(drawn, alt)], table, partial(_offer, space, best))


def _offer(space: Workspace, degree: int | None) -> None:
    if degree is not None and degree != space.model.degree:
        model = replace(space.model, degree=degree)
        st.button(_("Use degree {degree}", degree=degree), on_click=space.choose, args=(model,))
