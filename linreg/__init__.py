"""Linear regression by gradient descent, judged against the exact fit."""

from linreg.descent import Run, descend, explain, find_mistakes, remedies, suggest
from linreg.errors import InputError, Note
from linreg.fitting import Fit, fit
from linreg.reading import Table, read_table

__all__ = [
    "Fit",
    "InputError",
    "Note",
    "Run",
    "Table",
    "descend",
    "explain",
    "find_mistakes",
    "fit",
    "read_table",
    "remedies",
    "suggest",
]
