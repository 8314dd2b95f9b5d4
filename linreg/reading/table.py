"""What reading gives back."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from linreg.errors import Note

Kind = Literal["number", "date", "category", "text"]
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The overrides of `read_table` as they were in effect. None where one does not apply."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: int | None = None
    date_order: str | None = None


@dataclass(frozen=True)
class Undecided:
    """A column that stays text until `option` is given."""

    note: Note
    column: str
    option: Literal["decimal", "date_order"]


@dataclass(frozen=True, eq=False)
class Table:
    """A typed frame, and the receipt of how it was read.

    `lines` holds the source line or sheet row of each row, counted from 1. `skipped` counts the
    rows that were not blank and were left out. `row_numbers` names the counter and ID columns.
    """

    frame: pd.DataFrame
    notes: tuple[Note, ...] = ()
    lines: Integers = field(default_factory=lambda: np.empty(0, np.int64))
    skipped: int = 0
    options: ReadOptions = field(default_factory=ReadOptions)
    sheets: tuple[str, ...] = ()
    row_numbers: tuple[str, ...] = ()
    undecided: tuple[Undecided, ...] = ()

    def __post_init__(self) -> None:
        if not len(self.lines):
            object.__setattr__(self, "lines", np.arange(1, len(self.frame) + 1))


def kind_of(column: pd.Series) -> Kind:
    """Return what a column holds, going by its dtype.

    >>> kind_of(pd.Series([1, 2])), kind_of(pd.Series(["a", "b"], dtype="category"))
    ('number', 'category')
    """
    if isinstance(column.dtype, pd.CategoricalDtype):
        return "category"
    if pd.api.types.is_datetime64_any_dtype(column.dtype):
        return "date"
    return "number" if pd.api.types.is_numeric_dtype(column.dtype) else "text"
