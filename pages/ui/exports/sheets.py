"""CSV files that Excel opens with every name intact, and in which no text becomes a formula."""

import codecs
import io

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from linreg import Fit, Run
from linreg.reading import kind_of
from pages.ui.analysis.tables import column_titles
from pages.ui.text import _, term_names

# Where lists are separated by semicolons, Excel may start a new cell after one.
FORMULA = r"(^|;)(\s*[=+\-@＝＋－＠]|[\t\r\n])"


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """Write the columns, with every digit, as UTF-8 behind the mark by which Excel knows it."""
    columns = [pa.array(_cells(column), from_pandas=True) for _name, column in frame.items()]
    file = io.BytesIO()
    file.write(codecs.BOM_UTF8)
    csv.write_csv(pa.table(columns, names=list(_as_text(frame.columns.to_series()))), file)
    return file.getvalue()


def _cells(column: pd.Series) -> pd.Series:
    return column if kind_of(column) == "number" else _as_text(column)


def _as_text(column: pd.Series) -> pd.Series:
    """Put an apostrophe before whatever a spreadsheet would calculate."""
    return column.astype("str").str.replace(FORMULA, r"\1'\2", regex=True)


def coefficients(fit: Fit) -> bytes:
    table = fit.table.rename(columns=column_titles(fit)).set_axis(term_names(fit.design))
    return csv_bytes(table.reset_index(names=_("Term")))


def fitted_rows(fit: Fit, x: pd.DataFrame) -> bytes:
    """Write each row used with its prediction and, for least squares, its diagnostics."""
    design, diagnostics = fit.design, fit.diagnostics
    added = [
        (design.target, design.y),
        (_("Prediction"), fit.fitted),
        (_("Residual"), fit.residuals),
    ]
    if fit.loss == "squared":
        added += [
            (_("Leverage"), diagnostics.leverage),
            (_("Studentized residual"), diagnostics.studentized),
            (_("Cook's distance"), diagnostics.cooks_distance),
        ]
    columns = [pd.Series(np.asarray(values), design.rows, name=name) for name, values in added]
    numbers = design.rows.to_series(name=_("Row"))
    return csv_bytes(pd.concat([numbers, x.loc[design.rows], *columns], axis=1))


def history(run: Run) -> bytes:
    table = np.column_stack([run.steps.iterations, run.loss_values, run.coefficient_values])
    names = [_("Iteration"), _("Loss"), *term_names(run.design)]
    return csv_bytes(pd.DataFrame(table, columns=names))
